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
  readonly read: UserTables;

  constructor(
    readonly radar: Radar,
    readonly userId: string,
  ) {
    this.read = radar.store.read(userId);
  }

  get now(): Instant {
    return this.radar.clock();
  }

  async connector(): Promise<Connector> {
    return this.radar.connect(await this.read.account.get());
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
    const result = await store.write(this.userId, async (tables) => {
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
      const outcome = await change(tx);
      await runner.noteWork(this.userId, tables);
      return outcome;
    });
    store.cluster.announce(this.userId);
    changes.emit('commit', this.userId);
    for (const event of recorded) this.radar.recorded.emit('event', event);
    return result;
  }
}
