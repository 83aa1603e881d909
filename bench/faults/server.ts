import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import type { z } from 'zod';
import type { RouteName, routes } from '../../core/api/index.ts';
import { builtFile } from '../../server/package.ts';
import type { TestTenant } from '../../testing/stand-in/connected.ts';
import type { Time } from './time.ts';

const PRELOAD = new URL('./preload.js', import.meta.url).href;
const PATIENCE = 30_000;

export type Reply<Name extends RouteName> = z.infer<(typeof routes)[Name]['reply']>;

interface Call {
  id?: string;
  query?: string;
  body?: object;
}

/** A request that was refused or broke off. It may have taken effect all the same. */
export class Unanswered extends Error {}

/** The built `radar serve` as a child process, life after life on the same data. */
export class Server {
  log = '';
  /** How often it ended though nobody had killed it. */
  deaths = 0;
  /** How many of the user's requests are in hand. */
  open = 0;
  private child?: ChildProcess;
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly tenant: TestTenant,
    private readonly time: Time,
    private readonly token: string,
    private readonly databaseUrl = '',
  ) {
    time.on('change', () => this.child?.send(time.shift, () => {}));
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves once it serves, or has ended. */
  async start(): Promise<void> {
    const env = { ...this.tenant.env, DATABASE_URL: this.databaseUrl, CLOCK_SHIFT: String(this.time.shift) };
    const child = spawn(process.execPath, ['--import', PRELOAD, builtFile('server/cli/main.js'), 'serve'], {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.child = child;
    this.ended = once(child, 'close').then(() => {
      if (this.child !== child) return;
      this.deaths += 1;
      this.child = undefined;
    });
    child.stderr?.on('data', (chunk) => {
      this.log += chunk;
    });
    await Promise.race([child.stdout && once(child.stdout, 'data'), this.ended]);
  }

  async kill(): Promise<void> {
    this.child?.kill('SIGKILL');
    this.child = undefined;
    await this.ended;
  }

  async call<Name extends RouteName>(name: Name, { id = '', query = '', body }: Call = {}): Promise<Reply<Name>> {
    const [method, path = ''] = name.split(' ');
    const outgoing = request(`${this.tenant.url}/api/v1${path.replace(':id', id)}?${query}`, {
      method,
      headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' },
      ca: this.tenant.standIn.certificate.cert,
      signal: AbortSignal.timeout(PATIENCE),
    });
    this.open += 1;
    try {
      const [response] = await once(outgoing.on('error', () => {}).end(body && JSON.stringify(body)), 'response');
      const reply = await json(response);
      if (response.statusCode >= 400) throw new Error(`${response.statusCode} ${JSON.stringify(reply)}`);
      return reply as Reply<Name>;
    } catch (error) {
      throw new Unanswered(`${name}: ${error}`);
    } finally {
      this.open -= 1;
    }
  }
}
