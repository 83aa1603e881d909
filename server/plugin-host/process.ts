import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { PlugInFault } from './fault.ts';
import { type Child, spawnPlugIn } from './sandbox.ts';
import { linesOf, type Method, type ToChild } from './wire.ts';

export interface Limits {
  /** Milliseconds between pings, and the unit in which all the host's waits are counted. */
  tick: number;
  /** How many ticks a call may take, not counting the time in which Radar answers its queries. */
  patience: number;
  /** For a plug-in's author: pass on what it prints. */
  showOutput: boolean;
}
export const LIMITS: Limits = { tick: 1000, patience: 30, showOutput: false };

const LONGEST_MESSAGE = 1024 * 1024;
const DEEPEST = 40;
const MOST_QUERIES = 1000;

export type Answerer = (name: string, args: unknown[]) => Promise<unknown>;

interface Call {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  answerer?: Answerer;
  ticks: number;
  asked: number;
  waiting: number;
  /** Why its last query failed, which is most likely why the call did. */
  failure?: unknown;
}

const messageSchema = z.union([
  z.object({ done: z.int(), value: z.unknown().optional() }),
  z.object({ failed: z.int(), message: z.string().max(500) }),
  z.object({ query: z.int(), call: z.int(), name: z.string().max(100), args: z.array(z.unknown()) }),
]);
type Message = z.infer<typeof messageSchema>;

const isDeeperThan = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1)));

/** One run of a plug-in's process, from its start to its end. */
export class PlugInProcess {
  /** Resolves, once the process is gone, with why it ended. */
  readonly ended: Promise<PlugInFault>;
  private readonly child: Child;
  private readonly calls = new Map<number, Call>();
  private numbered = 0;
  private cause?: PlugInFault;

  constructor(
    folder: string,
    private readonly limits: Limits,
    private readonly onEnd: (cause: PlugInFault) => void = () => {},
  ) {
    this.child = spawnPlugIn(folder, limits.showOutput);
    // Ticks are counted, so that the time in which a laptop sleeps is not held against the plug-in.
    const timer = setInterval(() => this.tick(), limits.tick).unref();
    this.child.stdin.on('error', () => {}); // It has died, which `exit` reports.
    this.ended = new Promise<PlugInFault>((resolve) => {
      this.child.on('error', () => resolve(this.end('Its process could not be started.')));
      this.child.on('exit', (code, signal) => resolve(this.end(`Its process ended (${signal ?? `status ${code}`}).`)));
    }).finally(() => clearInterval(timer));
    this.listen().catch((error) =>
      this.end(`It sent a message that is ${error instanceof RangeError ? 'too large or too deep' : 'malformed'}.`),
    );
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  call(method: Method, input: object = {}, answerer?: Answerer): Promise<unknown> {
    if (this.cause) return Promise.reject(this.cause);
    this.numbered += 1;
    const call = this.numbered;
    return new Promise((resolve, reject) => {
      this.calls.set(call, { resolve, reject, answerer, ticks: 0, asked: 0, waiting: 0 });
      this.send({ call, method, input });
    });
  }

  async stop(why = 'It was stopped.'): Promise<void> {
    this.end(why);
    await this.ended;
  }

  private end(why: string): PlugInFault {
    if (this.cause) return this.cause;
    this.cause = new PlugInFault(why);
    this.child.kill('SIGKILL');
    this.onEnd(this.cause);
    for (const { reject } of this.calls.values()) reject(this.cause);
    this.calls.clear();
    return this.cause;
  }

  private send(message: ToChild): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  private tick(): void {
    const owing = [...this.calls.values()].filter(({ waiting }) => waiting === 0);
    for (const call of owing) call.ticks += 1;
    if (owing.some(({ ticks }) => ticks > this.limits.patience)) this.end('It stopped answering.');
    else if (owing.length === 0) this.call('ping').catch(() => {}); // Only its silence matters.
  }

  private async listen(): Promise<void> {
    for await (const line of linesOf(this.child.stdout, LONGEST_MESSAGE)) {
      const message: unknown = JSON.parse(line);
      if (isDeeperThan(message, DEEPEST)) throw new RangeError('The message is too deep.');
      this.hear(messageSchema.parse(message));
    }
  }

  private hear(message: Message): void {
    if ('query' in message) return void this.answer(message);
    const id = 'done' in message ? message.done : message.failed;
    const call = this.calls.get(id);
    this.calls.delete(id);
    if ('done' in message) call?.resolve(message.value);
    else call?.reject(call.failure ?? new PlugInFault('It threw an error.', message.message));
  }

  /** A query is answered only while its call lasts, and only for that call's user. */
  private async answer({ query, call: id, name, args }: Extract<Message, { query: number }>): Promise<void> {
    const call = this.calls.get(id);
    if (!call?.answerer) return this.send({ answer: query, error: 'The turn is over.' });
    call.asked += 1;
    if (call.asked > MOST_QUERIES) return void this.end(`It made more than ${MOST_QUERIES} queries in one turn.`);
    call.waiting += 1;
    try {
      this.send({ answer: query, value: await call.answerer(name, args) });
    } catch (error) {
      call.failure = error;
      const isSafe = error instanceof PlugInFault || error instanceof Refusal;
      this.send({ answer: query, error: isSafe ? error.message : 'Radar could not answer.' });
    } finally {
      call.waiting -= 1;
    }
  }
}
