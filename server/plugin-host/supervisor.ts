import type { PlugInHealth } from '../../core/api/plug-ins.ts';
import type { Clock } from '../../core/time/instant.ts';
import { PlugInFault } from './fault.ts';
import { type Answerer, type Limits, PlugInProcess } from './process.ts';
import type { Method } from './wire.ts';

/** In ticks. The pause before a restart doubles up to this, and a run of this length wipes the slate. */
const LONGEST_PAUSE = 60;

/** Keeps one plug-in's process alive. It starts when first needed. */
export class Supervisor {
  health: PlugInHealth = { state: 'stopped', restarts: 0 };
  private process?: PlugInProcess;
  private timer?: NodeJS.Timeout;
  private pause = 1;
  private stopped = false;
  private readonly inHand = new Set<Promise<unknown>>();

  constructor(
    private readonly folder: string,
    private readonly limits: Limits,
    private readonly clock: Clock,
    /** `moved` says that it went down or came back. */
    private readonly onChange: (moved: boolean, fault?: PlugInFault) => void,
  ) {}

  start(): void {
    if (this.process || this.stopped || this.health.state === 'down') return;
    this.launch();
  }

  /** `check` is the edge: it turns what came back into a value, or throws a fault. */
  call<Value>(
    method: Method,
    input: object,
    check: (value: unknown) => Value | Promise<Value>,
    answerer?: Answerer,
  ): Promise<Value> {
    this.start();
    const call = (this.process?.call(method, input, answerer) ?? Promise.reject(new Error('The plug-in is away.')))
      .then(check)
      .catch((error) => {
        if (error instanceof PlugInFault && !this.stopped && this.health.state !== 'down') this.note({}, error);
        throw error;
      })
      .finally(() => this.inHand.delete(call));
    this.inHand.add(call);
    return call;
  }

  /** Lets the calls in hand finish, so that an upgrade fails none. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await Promise.allSettled(this.inHand);
    await this.process?.stop();
  }

  private launch(): void {
    try {
      const process = new PlugInProcess(this.folder, this.limits, (cause) => this.fall(cause));
      this.process = process;
      process.call('ping').then(
        () => this.rise(process),
        () => process.stop('Its code could not be loaded.'),
      );
    } catch {
      this.fall(new PlugInFault('Its files are missing or cannot be used. Install it again.'));
    }
  }

  private rise({ pid }: PlugInProcess): void {
    if (this.stopped || !this.process) return;
    this.note({ state: 'running', pid });
    this.timer = setTimeout(() => {
      this.pause = 1;
    }, LONGEST_PAUSE * this.limits.tick).unref();
  }

  private fall(cause: PlugInFault): void {
    if (this.stopped) return;
    this.process = undefined;
    clearTimeout(this.timer);
    this.note({ state: 'down', pid: undefined, restarts: this.health.restarts + 1 }, cause);
    this.timer = setTimeout(() => this.launch(), this.pause * this.limits.tick).unref();
    this.pause = Math.min(this.pause * 2, LONGEST_PAUSE);
  }

  private note(changes: Partial<PlugInHealth>, fault?: PlugInFault): void {
    const wasDown = this.health.state === 'down';
    this.health = { ...this.health, ...changes, ...(fault && { fault: { at: this.clock(), text: fault.message } }) };
    this.onChange(wasDown !== (this.health.state === 'down'), fault);
  }
}
