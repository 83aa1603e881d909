import { createHash } from 'node:crypto';
import type { RuleOffer } from '../../core/api/rules.ts';
import type { LogEvent } from '../../core/event.ts';
import { partyOf, type Task } from '../../core/task.ts';
import { askContentsSchema } from '../../core/task-contents.ts';
import { DAY, elapsed, MINUTE } from '../../core/time/instant.ts';
import { tell } from '../dialog/dialog.ts';
import { changedFields } from '../history/record.ts';
import { byRadar, type Commit, type Space, type Subscriber, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import { lengthText, quoted, readBack } from './language/print.ts';
import { EVENTS } from './language/syntax.ts';
import { occasionOf } from './occasions.ts';
import { parser, shelvedRules } from './shelf.ts';

// Radar only ever proposes a rule. Saving it is the user's act.

const OFFERS: Slot<{ told: string[]; refused: string[] }> = { key: 'rules.offers', initial: { told: [], refused: [] } };

const EVENTS_READ = 500;
/** How many times in a row make a habit. Agreeing with Radar is common, so that takes more. */
const IN_A_ROW = { dismissed: 4, confirmed: 8, followed: 4 };
const STRAIGHT_AFTER = 10 * MINUTE;

interface Act {
  event: LogEvent;
  task: Task;
}

const offer = (text: string, because: string): RuleOffer => ({
  id: createHash('sha256').update(text).digest('hex').slice(0, 16),
  text,
  because,
});

function grouped(acts: Act[], keyOf: (act: Act) => string): Act[][] {
  const groups = new Map<string, Act[]>();
  for (const act of acts) groups.set(keyOf(act), [...(groups.get(keyOf(act)) ?? []), act]);
  return [...groups.values()];
}

/** How many of the newest items are like the very newest. */
const runOf = <Item>(items: Item[]): number => [...items, Symbol()].findIndex((item) => item !== items[0]);

const fromOthers = ({ task }: Act): boolean =>
  task.sourceId !== null && task.type !== 'commitment' && task.type !== 'waiting';

/** The user's last word on each of a sender's tasks has been the same. */
function fromExamples(acts: Act[]): RuleOffer[] {
  const lastWords = grouped(acts.filter(fromOthers), ({ task }) => task.id).flatMap(
    (ofTask) => ofTask.find(({ event }) => event.details.from !== event.details.to) ?? [],
  );
  return grouped(lastWords, ({ task }) => task.originator).flatMap((ofSender) => {
    const words = ofSender.map(({ event }) => occasionOf(event));
    const [[word], count, task] = [words, runOf(words), ofSender[0]?.task];
    if (!task || (word !== 'dismissed' && word !== 'confirmed') || count < IN_A_ROW[word]) return [];
    const text = `If the sender of the message is ${quoted(task.originator)}, then ${word === 'dismissed' ? 'dismiss' : 'confirm'} the task.`;
    return offer(text, `You ${word} the last ${count} tasks from ${partyOf(task)}.`);
  });
}

/** An act of the user's as a rule's action, if a rule could do it. */
function asAction({ event, task }: Act): string | undefined {
  const fields = changedFields(event);
  const daysTo = (time: string): string => lengthText(Math.max(1, Math.round(elapsed(event.at, time) / DAY)), 'day');
  const blocked = askContentsSchema.safeParse(task.contents).data?.blockMinutes;
  if (event.type === 'task.created') return `create a task ${quoted(task.description)}`;
  if (fields.includes('pinned') && task.pinned) return 'pin the task';
  if (fields.includes('snoozedUntil') && task.snoozedUntil) return `snooze the task for ${daysTo(task.snoozedUntil)}`;
  if (fields.includes('due') && task.due) return `set the due date of the task to ${daysTo(task.due)} from now`;
  return fields.includes('contents') && blocked ? `block ${blocked} minutes for the task` : undefined;
}

/** The user keeps following one act with another: for every task, or else for one sender's. */
function fromSequences(acts: Act[]): RuleOffer[] {
  const following = (first: Act): string | undefined => {
    const next = acts[acts.indexOf(first) - 1];
    const isLinked =
      next &&
      elapsed(first.event.at, next.event.at) <= STRAIGHT_AFTER &&
      (next.task.id === first.task.id || next.event.type === 'task.created');
    return isLinked ? asAction(next) : undefined;
  };
  return (['confirmed', 'completed', 'snoozed'] as const).flatMap((occasion) => {
    const habitIn = (firsts: Act[], isOneSender: boolean): RuleOffer[] => {
      // The newest act may not have been followed yet.
      const sequels = firsts.filter((first) => first !== acts[0]).map(following);
      const [[action], count, task] = [sequels, runOf(sequels), firsts[0]?.task];
      if (!action || !task || count < IN_A_ROW.followed) return [];
      const condition = isOneSender ? ` if the originator of the task is ${quoted(task.originator)}, then` : '';
      const whose = isOneSender ? ` from ${partyOf(task)}` : '';
      return [
        offer(
          `When ${EVENTS[occasion]},${condition} ${action}.`,
          `The last ${count} times that you ${occasion} a task${whose}, you went on to ${action}.`,
        ),
      ];
    };
    const firsts = acts.filter(({ event }) => occasionOf(event) === occasion);
    const bySender = grouped(firsts, ({ task }) => task.originator);
    const general = bySender.length > 1 ? habitIn(firsts, false) : [];
    return general.length > 0 ? general : bySender.flatMap((ofSender) => habitIn(ofSender, true));
  });
}

/** Rules that would do what the user keeps doing by hand, less those that they have or have turned down. */
export async function proposedRules(read: UserTables): Promise<RuleOffer[]> {
  if (!(await read.account.get()).settings.learning) return [];
  const events = [
    ...(await read.events.newest('task.changed', EVENTS_READ)),
    ...(await read.events.newest('task.created', EVENTS_READ / 5)),
  ];
  const acts: Act[] = [];
  for (const event of events
    .filter(({ actor }) => actor === 'user')
    .sort((a, b) => b.number - a.number)
    .slice(0, 100)) {
    const { task } = await read.snapshots.at(event.number);
    // Making a task confirms it too, which is no act of its own.
    if (task && (task.sourceId !== null || occasionOf(event) !== 'confirmed')) acts.push({ event, task });
  }
  const offers = [...fromExamples(acts), ...fromSequences(acts)];
  if (offers.length === 0) return [];
  const { readRules } = await parser();
  const [{ refused }, held] = [
    await read.memory.get(OFFERS),
    (await shelvedRules(read)).flatMap(({ rule }) => (rule ? readBack(rule) : [])),
  ];
  return offers.filter(
    ({ id, text }) => !refused.includes(id) && readRules(text).rules.some(({ rule }) => !held.includes(readBack(rule))),
  );
}

export async function refuseProposal(tx: Transaction, id: string): Promise<void> {
  const offers = await tx.memory.get(OFFERS);
  await tx.memory.set(OFFERS, { ...offers, refused: [...offers.refused.slice(-1000), id.slice(0, 16)] });
}

export const watchForHabits: Subscriber = async (tx, { actor, type }) => {
  if (actor === 'user' && (type === 'task.changed' || type === 'task.created'))
    await tx.work.add({ key: 'rules:propose', job: { kind: 'rule-proposals' }, lane: 'backlog', runAt: tx.now });
};

/** Tells the user of each proposal once. */
export async function announceProposals(space: Space): Promise<Commit> {
  const proposed = await proposedRules(space.read);
  return async (tx) => {
    const offers = await tx.memory.get(OFFERS);
    const fresh = proposed.filter(({ id }) => !offers.told.includes(id));
    for (const { because } of fresh)
      await tell(
        tx,
        `${because} Radar has drafted a rule for that, on the Rules page. It stays off until you save it.`,
        null,
        byRadar(),
      );
    if (fresh.length > 0)
      await tx.memory.set(OFFERS, { ...offers, told: [...offers.told.slice(-1000), ...fresh.map(({ id }) => id)] });
  };
}
