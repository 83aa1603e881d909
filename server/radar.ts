import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import type { LogEvent } from '../core/event.ts';
import type { Connector } from '../core/ports/connector.ts';
import type { Solver } from '../core/ports/solver.ts';
import type { Storage } from '../core/ports/storage.ts';
import type { Specialist } from '../core/specialist.ts';
import { type Clock, MINUTE } from '../core/time/instant.ts';
import { Warnings } from './admin/warnings.ts';
import type { MailReader } from './intake/read-mail.ts';
import { type HostOptions, PlugInHost } from './plugin-host/host.ts';
import { solveHere } from './solver/solve.ts';
import { Space } from './space.ts';
import type { Location } from './store/dialects.ts';
import { Store } from './store/store.ts';
import type { User } from './store/users.ts';
import { SUBSCRIBERS } from './subscribers.ts';
import { Registry } from './tasks/registry.ts';
import { Runner } from './work/runner.ts';

/** The demo, the simulator and production differ only in these. */
export interface RadarOptions {
  location: Location;
  clock: Clock;
  reader: MailReader;
  /** By default it solves on the server's own thread. */
  solver?: Solver;
  specialists: readonly Specialist[];
  /** Without this, no plug-in can be installed. */
  plugIns?: HostOptions;
  connect(user: User): Connector | Promise<Connector>;
  log: Logger;
  /** Milliseconds in which an automatic action that reaches others can be called off. */
  grace?: number;
  /** The data folder. */
  storage?: Storage;
}

/** The running server, less its HTTP face. */
export class Radar {
  readonly clock: Clock;
  readonly reader: MailReader;
  readonly solver: Solver;
  readonly connect: RadarOptions['connect'];
  readonly log: Logger;
  readonly grace: number;
  readonly storage?: Storage;
  readonly warnings: Warnings;
  readonly specialists: Registry;
  readonly plugIns: PlugInHost;
  /** The events that this process has committed. */
  readonly recorded = new EventEmitter<{ event: [LogEvent] }>();
  readonly subscribers = SUBSCRIBERS;
  readonly changes = new EventEmitter<{ commit: [userId: string] }>().setMaxListeners(0);
  /** What has to end before the store closes. */
  readonly closers: (() => Promise<void>)[] = [];
  readonly runner = new Runner(this);

  private constructor(
    readonly store: Store,
    options: RadarOptions,
  ) {
    this.clock = options.clock;
    this.reader = options.reader;
    this.solver = options.solver ?? solveHere;
    this.connect = options.connect;
    this.log = options.log;
    this.storage = options.storage;
    this.warnings = new Warnings(options.storage);
    this.grace = options.grace ?? MINUTE;
    this.specialists = new Registry(options.specialists);
    this.plugIns = new PlugInHost(this, options.plugIns);
  }

  static async open(options: RadarOptions): Promise<Radar> {
    const radar = new Radar(await Store.open(options.location), options);
    await radar.plugIns.open();
    return radar;
  }

  space(userId: string): Space {
    return new Space(this, userId);
  }

  /** Picks up after a stop. Each user's share of that is a job, so a start is as quick for any number of them. */
  async resume(): Promise<void> {
    await this.plugIns.serve();
    await this.store.agenda.addForAll({ kind: 'resume' }, this.clock());
  }

  async close(): Promise<void> {
    for (const close of this.closers) await close();
    await this.runner.stop();
    await this.plugIns.close();
    await this.reader.close();
    await this.store.close();
  }
}
