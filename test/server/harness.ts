import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { settingsSchema } from '../../core/settings.ts';
import { later } from '../../core/time/instant.ts';
import { loadSpecialists } from '../../server/built-ins.ts';
import { toMail } from '../../server/intake/envelope.ts';
import { takeIn } from '../../server/intake/intake.ts';
import { inlineReader } from '../../server/intake/read-mail.ts';
import { createLog } from '../../server/log.ts';
import { Radar } from '../../server/radar.ts';

export const START = '2027-03-04T14:00:00.000Z';
export const ME = { email: 'ada@corp.example', name: 'Ada Quill', aliases: [], timeZone: 'Europe/London' };

const POSTGRES = process.env.RADAR_TEST_POSTGRES;
export const DATABASES = POSTGRES ? ['SQLite', 'PostgreSQL'] : ['SQLite'];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'radar-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new file, or on PostgreSQL a new schema. */
export async function emptyLocation(database = 'SQLite') {
  if (database === 'SQLite') return { file: join(scratchFolder(), 'radar.sqlite'), throwAway: true };
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(POSTGRES);
  await client.connect();
  await client.query(`create schema ${schema}`);
  await client.end();
  return { url: POSTGRES, schema };
}

export const proposal = (fields = {}) => ({
  type: 'request',
  description: 'Send the floor plan',
  confidence: 0.95,
  due: null,
  originator: 'bo@corp.example',
  evidence: ['Could you send the floor plan?'],
  assumed: [],
  contents: {},
  ...fields,
});

export const message = (fields = {}) => ({
  messageId: `<${randomUUID()}@corp.example>`,
  references: [],
  subject: 'Floor plan',
  from: { email: 'bo@corp.example', name: 'Bo Tran' },
  to: [{ email: ME.email }],
  cc: [],
  replyTo: [],
  sentAt: START,
  utcOffset: 0,
  text: '',
  html: null,
  headers: [],
  attachments: [],
  encrypted: false,
  ...fields,
});

/** A mail with a reading that the test dictates, so that the server is tested apart from the extractors. */
export function readMail({ proposals = [], sentences = [], folder = 'inbox', reading = {}, ...fields } = {}) {
  const parts = [{ kind: 'own', text: fields.text ?? randomUUID() }];
  const read = { status: 'analysed', category: 'personal', parts, sentences, proposals, ...reading };
  return { mail: toMail({ message: message(fields), folder, source: 'test' }, read, START), body: parts };
}

/** The real server with one user and a clock that the test moves. */
export async function openRadar({ database = 'SQLite', settings = {}, ...overrides } = {}) {
  let now = START;
  const options = {
    location: await emptyLocation(database),
    clock: () => now,
    reader: inlineReader,
    specialists: await loadSpecialists(),
    connect: () => ({}),
    log: createLog('silent'),
    ...overrides,
  };
  let radar = await Radar.open(options);
  onTestFinished(() => radar.close());
  const user = await radar.store.users.enrol(ME, settingsSchema.parse(settings));

  const harness = {
    get radar() {
      return radar;
    },
    get space() {
      return radar.space(user.id);
    },
    get read() {
      return radar.space(user.id).read;
    },
    /** One transaction, and then all that follows from it. */
    async write(change) {
      const result = await harness.space.write(change);
      await radar.runner.settle();
      return result;
    },
    async receive(fields) {
      const read = readMail({ sentAt: now, ...fields });
      await harness.write((tx) => takeIn(tx, read, false));
      return read.mail;
    },
    tasks: (show = 'all') => harness.read.tasks.list({ show }),
    task: async () => (await harness.tasks())[0],
    /** Moves the clock from timer to timer. */
    async wait(milliseconds) {
      const end = later(now, milliseconds);
      for (
        let next = await radar.store.agenda.nextAt();
        next && next <= end;
        next = await radar.store.agenda.nextAt()
      ) {
        if (next > now) now = next;
        await radar.runner.settle();
      }
      now = end;
    },
    async restart(changes = {}) {
      await radar.close();
      radar = await Radar.open({ ...options, ...changes });
      await radar.resume();
      await radar.runner.settle();
    },
  };
  return harness;
}
