import type { Cause, LogEvent } from '../core/event.ts';
import type { Damaged } from '../core/message.ts';
import type { Connector } from '../core/ports/connector.ts';
import type { Instant } from '../core/time/instant.ts';
import type { ReadMail, ReadRequest } from './intake/read-mail.ts';
import type { Radar } from './radar.ts';
import type { UserTables } from './store/store.ts';
import type { User } from './store/users.ts';
import type { Roster } from './tasks/registry.ts';

/** Who does something, and what lies behind it. */
export interface Why {
  actor: string;
  cause: Cause;
}

export const BY_USER: Why = { actor: 'user', cause: {} };

export const byRadar = (cause: Cause = {}): Why => ({ actor: 'radar', cause });

/** One short transaction on a user's data. */
export interface Transaction extends UserTables {
  now: Instant;
  user: User;
  specialists: Roster;
  /** Appends to the user's log. Details are ids, states and numbers, never words from mail. */
  record(type: string, why: Why, taskId: string | null, details?: LogEvent['details']): Promise<LogEvent>;
}

/** Runs in the transaction that records the event, so it cannot miss one. Slow work goes on the work list. */
export type Subscriber = (tx: Transaction, event: LogEvent) => Promise<void>;

export type Commit = (tx: Transaction) => Promise<void>;

/** One user's part of Radar. Everything that is done for them goes through it. */
export class Space {
  read: UserTables;
  private connected?: Promise<Connector>;

  /** A space for one job reads the user's settings and policy once, and again after each of its own commits. */
  constructor(
    readonly radar: Radar,
    readonly userId: string,
    private readonly within?: 'job',
  ) {
    this.read = radar.store.read(userId, within);
  }

  get now(): Instant {
    return this.radar.clock();
  }

  connector(): Promise<Connector> {
    const connected = this.connected ?? this.read.account.get().then(this.radar.connect);
    if (this.within) this.connected = connected;
    return connected;
  }

  /** Has a message read, unless the policy says that it must not be. */
  async readMail(
    item: ReadRequest['item'],
    context: ReadRequest['context'],
    backlog = false,
  ): Promise<ReadMail | Damaged> {
    return this.radar.reader.read({ item, context, now: this.now, skips: await this.read.account.policy(), backlog });
  }

  async specialists(): Promise<Roster> {
    const { account } = this.read;
    return this.radar.specialists.for((await account.get()).settings, await account.policy());
  }

  async write<Result>(change: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const { store, specialists, subscribers, changes, runner } = this.radar;
    const recorded: LogEvent[] = [];
    const [result, waiting] = await store.write(this.userId, async (tables) => {
      const now = this.now;
      const user = await tables.account.get();
      const tx: Transaction = {
        ...tables,
        now,
        user,
        specialists: specialists.for(user.settings, await tables.account.policy()),
        record: async (type, { actor, cause }, taskId, details = {}) => {
          const event = await tables.events.append({ at: now, type, actor, taskId, cause, details });
          recorded.push(event);
          for (const subscriber of subscribers) await subscriber(tx, event);
          return event;
        },
      };
      return [await change(tx), await runner.noteWork(this.userId, tables)] as const;
    });
    if (this.within) this.read = store.read(this.userId, this.within);
    if (recorded.length > 0) store.cluster.announce(this.userId);
    if (waiting) store.cluster.call(waiting);
    changes.emit('commit', this.userId);
    for (const event of recorded) this.radar.recorded.emit('event', event);
    return result;
  }
}
