import { join } from 'node:path';
import pLimit from 'p-limit';
import { Refusal } from '../../core/errors.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
import type { Installed } from '../store/plug-ins.ts';
import { requestReassignment } from '../tasks/reassign.ts';
import type { Registered } from '../tasks/registry.ts';
import type { PlugInFault } from './fault.ts';
import { LIMITS, type Limits } from './process.ts';
import { remoteSpecialist } from './remote.ts';
import { Supervisor } from './supervisor.ts';

export interface HostOptions extends Partial<Limits> {
  /** Where the plug-ins' files are kept. */
  folder: string;
  onFault?(name: string, fault: PlugInFault): void;
}

interface Hosted {
  supervisor: Supervisor;
  specialist: Registered;
}

/** Keeps the registry, and a process for each plug-in, true to the table of installed ones. */
export class PlugInHost {
  readonly limits: Limits;
  /** By folder, which is new for each version. */
  private hosted = new Map<string, Hosted>();
  private readonly inTurn = pLimit(1);
  private watcher?: NodeJS.Timeout;
  private serving = false;
  private closed = false;

  constructor(
    private readonly radar: Radar,
    private readonly options?: HostOptions,
  ) {
    this.limits = { ...LIMITS, ...options };
  }

  pathOf(folder: string): string {
    if (!this.options) throw new Refusal('unavailable', 'This server has no folder for plug-ins.');
    return join(this.options.folder, folder);
  }

  /** From now on it sees what is installed, by this process or by another. */
  async open(): Promise<void> {
    if (!this.options) return;
    await this.sync();
    this.watcher = setInterval(() => this.sync().catch(this.report), this.limits.tick).unref();
  }

  /** A server starts every plug-in, and reports its health. A command starts only those that it calls. */
  async serve(): Promise<void> {
    this.serving = true;
    await this.sync();
  }

  async sync(): Promise<void> {
    const retired = await this.inTurn(() => (this.closed || !this.options ? [] : this.follow()));
    await Promise.all(retired.map(({ supervisor }) => supervisor.stop()));
  }

  async close(): Promise<void> {
    clearInterval(this.watcher);
    await this.inTurn(() => {
      this.closed = true;
    });
    for (const [folder, { supervisor }] of this.hosted) {
      await supervisor.stop();
      const health = { ...supervisor.health, state: 'stopped', pid: undefined } as const;
      if (this.serving) await this.radar.store.plugIns.setHealth(folder, health);
    }
    // What a command has put to sleep, a running server can wake.
    const fell = [...this.hosted.values()].some(({ supervisor }) => supervisor.health.restarts > 0);
    if (fell && !this.serving) await this.reassignAll();
    this.hosted.clear();
  }

  private readonly report = (error: unknown): void =>
    this.radar.log.error(loggable(error), 'The plug-ins could not be brought up to date');

  /** Gives those that are no longer installed. */
  private async follow(): Promise<Hosted[]> {
    const before = this.hosted;
    const installed = await this.radar.store.plugIns.all();
    this.hosted = new Map(installed.map((one) => [one.folder, before.get(one.folder) ?? this.host(one)]));
    this.radar.specialists.plugIns = [...this.hosted.values()].map(({ specialist }) => specialist);
    const retired = [...before].flatMap(([folder, hosted]) => (this.hosted.has(folder) ? [] : hosted));
    if (!this.serving) return retired;
    for (const { supervisor } of this.hosted.values()) supervisor.start();
    if (retired.length > 0 || this.hosted.size !== before.size) await this.reassignAll();
    return retired;
  }

  private host(installed: Installed): Hosted {
    const { folder, manifest } = installed;
    const supervisor = new Supervisor(this.pathOf(folder), this.limits, this.radar.clock, (moved, fault) => {
      if (fault) this.radar.log.warn({ plugIn: manifest.name }, fault.message);
      if (fault) this.options?.onFault?.(manifest.name, fault);
      const { health } = supervisor;
      this.inTurn(async () => {
        if (this.closed) return;
        if (moved) await this.reassignAll();
        if (this.serving) await this.radar.store.plugIns.setHealth(folder, health);
      }).catch(this.report);
    });
    return { supervisor, specialist: remoteSpecialist(installed, supervisor, this.radar.specialists.builtIn) };
  }

  private async reassignAll(): Promise<void> {
    for (const { id } of await this.radar.store.users.all()) await this.radar.space(id).write(requestReassignment);
  }
}
