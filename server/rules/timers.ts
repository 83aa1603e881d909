import { type Instant, toInstant } from '../../core/time/instant.ts';
import type { Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { Book, Entry } from './engine/book.ts';
import { atClock, dateIn, dayOf, local, shifted, timesNamed } from './engine/time.ts';
import type { Trigger } from './language/syntax.ts';

/** The version of each rule whose timer has been set, or which has been started. */
const ARMED: Slot<Record<string, string>> = { key: 'rules.armed', initial: {} };

const keyOf = (id: string): string => `rules:timer:${id}`;

/** When a rule that runs by the clock is next due. */
export function nextTime(trigger: Trigger | undefined, after: Instant, zone: string): Instant | undefined {
  const now = Date.parse(after);
  const times = (): (number | undefined)[] => {
    if (trigger?.on === 'date') return [atClock(dateIn(trigger.date, zone), trigger.at, zone).at];
    if (trigger?.on === 'interval')
      return [
        shifted({ kind: 'time', at: now }, { kind: 'length', amount: trigger.amount, unit: trigger.unit }, zone)?.at,
      ];
    if (trigger?.on !== 'days') return [];
    const weekdays = trigger.days.flatMap((name) => timesNamed(name)?.weekdays ?? []);
    const days = Array.from({ length: 8 }, (_, count) => dayOf(now, zone, count));
    return days
      .filter(({ at }) => weekdays.length === 0 || weekdays.includes(local(at, zone).dayOfWeek))
      .map((day) => atClock(day, trigger.at, zone).at);
  };
  const next = times().find((at) => at !== undefined && at > now);
  return next === undefined ? undefined : toInstant(next);
}

export async function setTimer(tx: Transaction, { id, rule }: Entry): Promise<void> {
  const runAt = nextTime(rule.trigger, tx.now, tx.user.timeZone);
  if (runAt) await tx.work.add({ key: keyOf(id), job: { kind: 'rules', occasion: 'timer', ruleIds: [id] }, runAt });
  else await tx.work.drop(keyOf(id));
}

/** Sets going the rules that are new or have changed, and leaves the others' timers as they are. */
export async function armRules(tx: Transaction, book: Book | undefined): Promise<void> {
  const before = await tx.memory.get(ARMED);
  const entries = book?.entries.filter(({ occasion }) => occasion === 'timer' || occasion === 'start') ?? [];
  const markOf = ({ occasion, version }: Entry): string =>
    occasion === 'start' ? `start ${version}` : `${version} ${tx.user.timeZone}`;
  const fresh = entries.filter((one) => before[one.id] !== markOf(one));
  for (const entry of fresh.filter(({ occasion }) => occasion === 'timer')) await setTimer(tx, entry);
  // In one run, so that no rule sees only some of the objects that they make.
  const ruleIds = fresh.filter(({ occasion }) => occasion === 'start').map(({ id }) => id);
  if (ruleIds.length > 0) await tx.work.add({ job: { kind: 'rules', occasion: 'start', ruleIds }, runAt: tx.now });
  // A rule that made an object does not make it again when it is switched off and on.
  const started = Object.entries(before).filter(([, mark]) => mark.startsWith('start'));
  const armed = Object.fromEntries([...started, ...entries.map((entry) => [entry.id, markOf(entry)])]);
  for (const id of Object.keys(before).filter((one) => !(one in armed))) await tx.work.drop(keyOf(id));
  await tx.memory.set(ARMED, armed);
}
