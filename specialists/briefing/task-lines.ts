import type { SpecialistContext } from '../../core/specialist.ts';
import type { DraftLine, DraftSection } from './draft.ts';
import { type Item, isLate, isUnconfirmed } from './items.ts';
import { traitsOf } from './taste/traits.ts';
import { dayOf, deadlineOf, noteOf } from './wording.ts';

const PARTY: Record<string, string> = { waiting: 'from', commitment: 'promised to', meeting: 'with' };
const ENDINGS: Record<string, string> = { COMPLETED: 'done', CANCELLED: 'called off', FAILED: 'given up' };

/** How it stands, in words that are true whoever reads them. */
function standingOf(item: Item, { asOf, me: { timeZone } }: SpecialistContext): string {
  const { task, closed, postponed, openedAt } = item;
  const isReceived = task.type === 'waiting' && task.state === 'COMPLETED';
  if (closed) return `${isReceived ? 'came' : ENDINGS[task.state]} ${dayOf(closed.at, timeZone)}`;
  if (!task.due) return `since ${dayOf(openedAt, timeZone)}`;
  const due = `${isLate(item, asOf) ? 'was due' : 'due'} ${deadlineOf(task.due, timeZone)}`;
  return postponed ? `${due}, moved from ${dayOf(postponed.from, timeZone)}` : due;
}

/** The same ask from the same people, as a system's reminders are, is said once. */
function repeatsIn(items: Item[]): [Item, ...Item[]][] {
  const alike = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const { task, subject, people } = item;
    const key = JSON.stringify([task.description, task.state, task.due, subject, people, item.private]);
    if (!alike.get(key)?.push(item)) alike.set(key, [item]);
  }
  return [...alike.values()];
}

/** `more` adds to each line, and its `note` to the line's own. */
export function taskSection(
  heading: Omit<DraftSection, 'lines'>,
  items: Item[],
  context: SpecialistContext,
  more: (item: Item) => Partial<DraftLine> = () => ({}),
): DraftSection {
  const lineOf = ([item, ...repeats]: [Item, ...Item[]]): DraftLine => {
    const { task, who, thread, subject } = item;
    const { note, ...rest } = more(item);
    return {
      id: task.id,
      taskId: task.id,
      text: task.description,
      note: noteOf(
        who && `${PARTY[task.type] ?? 'for'} ${who}`,
        standingOf(item, context),
        repeats.length > 0 && `${repeats.length + 1} times`,
        note,
        isUnconfirmed(item) && 'not confirmed',
      ),
      source: { kind: 'task', id: task.id, label: subject },
      late: isLate(item, context.asOf),
      private: item.private,
      thread,
      traits: traitsOf(heading.id, item),
      ...rest,
    };
  };
  return { ...heading, lines: repeatsIn(items).map(lineOf) };
}

/** Hands out items, each to the first test that it passes. */
export function dealer(items: Item[]): (test?: (item: Item) => unknown) => Item[] {
  const left = new Set(items);
  return (test = () => true) => [...left].filter((item) => test(item) && left.delete(item));
}
