import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createApi, sender } from '../../../addin/api/client.ts';

const BINARY = fileURLToPath(new URL('../../../dist/server/cli/main.js', import.meta.url));

export const ME = 'maya@corp.example';
export const ZONE = 'America/New_York';

export interface Mail {
  subject: string;
  body: string;
  from?: string;
  type?: string;
}

const asEml = ({ subject, body, from = 'Dan Reyes <dan@corp.example>', type = 'text/plain' }: Mail) =>
  [
    `Message-ID: <${randomUUID()}@corp.example>`,
    `Date: ${new Date().toUTCString()}`,
    `From: ${from}`,
    `To: Maya Okafor <${ME}>`,
    `Subject: ${subject}`,
    `Content-Type: ${type}; charset=utf-8`,
    '',
    body,
  ].join('\r\n');

/** The built binary on a throw-away data folder. */
export class TestRadar {
  origin = '';
  token = '';
  private server?: ChildProcess;

  private constructor(private readonly folder: string) {}

  /** The sample mailbox, as a newcomer gets it. */
  static async withSample(...flags: string[]) {
    const radar = await TestRadar.create();
    await radar.start('start', ...flags);
    return radar;
  }

  /** A mailbox in which every task waits to be confirmed, so that no test rests on the model's exact confidence. */
  static async asking(mails: Mail[]) {
    const radar = await TestRadar.create();
    await radar.import([{ subject: 'Lunch', body: 'That was a lovely lunch.' }]);
    await radar.start();
    await radar.api('PUT /settings', { body: { threshold: 'always' } });
    await radar.import(mails);
    return radar;
  }

  private static async create() {
    return new TestRadar(await mkdtemp(join(tmpdir(), 'radar-browser-')));
  }

  get data() {
    return join(this.folder, 'data');
  }

  get api() {
    return createApi(sender(this.origin, async () => this.token));
  }

  /** The id of the message with this subject, and its tasks as they are now. */
  async message(subject: string) {
    const { messages } = await this.api('GET /messages', { query: { search: subject } });
    return this.api('GET /messages/:id', { id: messages[0].id });
  }

  async import(mails: Mail[]) {
    const inbox = await mkdtemp(join(this.folder, 'mail-'));
    await Promise.all(mails.map((mail, index) => writeFile(join(inbox, `${index}.eml`), asEml(mail))));
    const flags = ['--me', ME, '--tz', ZONE, '--all', '--data', join(this.folder, 'data')];
    await promisify(execFile)(process.execPath, [BINARY, 'import', inbox, ...flags]);
  }

  async importCalendar(ics: string) {
    const file = join(this.folder, 'calendar.ics');
    await writeFile(file, ics);
    await promisify(execFile)(process.execPath, [BINARY, 'import', file, '--data', join(this.folder, 'data')]);
  }

  /** Starts on the same port as before, so that open pages can reconnect. */
  async start(command = 'serve', ...flags: string[]) {
    const port = this.origin ? new URL(this.origin).port : '0';
    const server = spawn(process.execPath, [BINARY, command, ...flags, '--port', port, '--data', this.data]);
    this.server = server;
    let complaints = '';
    server.stderr.on('data', (text) => {
      complaints += text;
    });
    for await (const line of createInterface(server.stdout)) {
      const address = /(http:\S+)\/#token=(\S+)/.exec(line);
      if (!address) continue;
      [, this.origin, this.token] = address;
      server.stdout.resume();
      return;
    }
    throw new Error(`Radar printed no address: ${complaints}`);
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, 'exit');
  }

  async remove() {
    await this.stop();
    await rm(this.folder, { recursive: true, force: true });
  }
}
