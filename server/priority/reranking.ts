import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { LogEvent } from '../../core/event.ts';
import { PUT_OFF } from '../../core/knowledge.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Instant } from '../../core/time/instant.ts';
import { instantOf, inZone } from '../../core/time/local-time.ts';
import { World } from '../knowledge/world.ts';
import { byRadar, type Commit, type Space, type Subscriber, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { mailboxAsOf } from '../tasks/context.ts';
import type { Lane } from '../work/job.ts';
import { HABITS, keepHabits, studyHabits, wordsFor } from './habits.ts';
import type { Habits } from './learning.ts';
import { type Rank, rankOf } from './rank.ts';
import { standingOf } from './standing.ts';

/** The ranks are true to the log up to this event, and until this midnight. */
const RANKED: Slot<{ event: number; until: Instant }> = { key: 'priority.ranked', initial: { event: 0, until: '' } };

/** After more events than this it is quicker to rank every task than to read which of them changed. */
const MOST_EVENTS = 500;
/** Tasks in one transaction, during which no request is answered. */
const AT_ONCE = 100;
/** Habits are learned each night, and by day only when the mailbox has grown by this much, as in an import. */
const GROWTH = 1.2;
const FACTS_THAT_COUNT: unknown[] = ['manager', 'addresses', PUT_OFF];

const bearsOnItsTask = ({ type }: LogEvent): boolean =>
  type === 'task.created' || type === 'task.changed' || type === 'task.absorbed';

const bearsOnAll = ({ type, details }: LogEvent): boolean =>
  type === 'fact.learned'
    ? FACTS_THAT_COUNT.includes(details.property)
    : ['fact.removed', 'settings.changed', 'profile.changed', 'habit.forgotten'].includes(type);

export const requestRanking = (tx: Transaction, lane: Lane = 'backlog'): Promise<void> =>
  tx.work.add({ key: `rank:${lane}`, job: { kind: 'rank' }, lane, runAt: tx.now });

/** Ranking comes after all other work, so an import is ranked once. What the user does cannot wait for that. */
export const rankAfterChange: Subscriber = async (tx, event) => {
  if (bearsOnItsTask(event) || bearsOnAll(event) || event.type === 'mail.read')
    await requestRanking(tx, event.actor === 'user' ? 'mail' : 'backlog');
};

const changedBy = (events: LogEvent[]): string[] => [
  ...new Set(events.filter(bearsOnItsTask).flatMap(({ taskId }) => taskId ?? [])),
];

async function openAmong(space: Space, ids: string[]): Promise<Task[]> {
  const tasks = await Promise.all(ids.map((id) => space.read.tasks.get(id)));
  return tasks.flatMap((task) => (task && isOpen(task.state) ? task : []));
}

/** The ranks that differ from the stored ones, by task. */
async function newRanks(space: Space, tasks: Task[], habits: Habits, asOf: Instant): Promise<Map<string, Rank>> {
  const ranks = new Map<string, Rank>();
  if (tasks.length === 0) return ranks;
  const people = tasks.map(({ originator }) => originator);
  const world = await World.of(space, people);
  for (const task of tasks) {
    const thread = task.sourceId ? await space.read.mail.thread(task.sourceId) : [];
    const rank = rankOf(standingOf(task, thread, world, { now: space.now, asOf }), habits, wordsFor(world));
    if (rank.priority !== task.priority || rank.rankedFor !== task.rankedFor) ranks.set(task.id, rank);
    await yieldToRequests();
  }
  return ranks;
}

/** Brings the ranks up to date with the log and the day. It changes no task's version. */
export async function rerank(space: Space): Promise<Commit> {
  const { read, now } = space;
  const [{ settings, timeZone }, asOf] = [await read.account.get(), await mailboxAsOf(space)];
  const [ranked, known, mails] = [
    await read.memory.get(RANKED),
    await read.memory.get(HABITS),
    await read.mail.count({}),
  ];
  const event = await read.events.lastNumber();
  const until = instantOf(inZone(now, timeZone).add({ days: 1 }).startOfDay());
  const isNewDay = until !== ranked.until;

  const learns = settings.learning && (isNewDay || mails > known.mails * GROWTH);
  const habits = learns ? await studyHabits(space, asOf) : known.habits;
  const events = event - ranked.event > MOST_EVENTS ? undefined : await read.events.after(ranked.event);
  const isPartial = events && !isNewDay && !learns && !events.some(bearsOnAll);
  const ids = isPartial ? changedBy(events) : await read.tasks.openIds();
  let changed = 0;
  const rankNext = async (): Promise<Commit> => {
    const tasks = await openAmong(space, ids.splice(0, AT_ONCE));
    const ranks = await newRanks(space, tasks, settings.learning ? habits : {}, asOf);
    changed += ranks.size;
    return async (tx) => {
      for (const [id, rank] of ranks) await tx.tasks.setRank(id, rank);
    };
  };
  // Ranks are only derived, so all but the last part can be stored ahead of the job's own commit.
  while (ids.length > AT_ONCE) await space.write(await rankNext());
  const storeLast = await rankNext();

  return async (tx) => {
    await storeLast(tx);
    if (learns) await keepHabits(tx, habits, mails, now);
    await tx.memory.set(RANKED, { event, until });
    // One event for them all, which also tells open pages to look again.
    if (changed > 0) await tx.record('tasks.ranked', byRadar({ event }), null, { tasks: changed });
    if ((await tx.tasks.count({ show: 'open' })) === 0) await tx.work.drop('rank:midnight');
    else await tx.work.add({ key: 'rank:midnight', job: { kind: 'rank' }, lane: 'backlog', runAt: until });
  };
}
