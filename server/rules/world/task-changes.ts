import type { Task } from '../../../core/task.ts';
import { meetingContentsSchema } from '../../../core/task-contents.ts';
import { toInstant } from '../../../core/time/instant.ts';
import type { TimePattern } from '../../../core/time/mention.ts';
import type { TaskChanges } from '../../tasks/manager.ts';
import type { Deed } from '../engine/deeds.ts';
import { MIDNIGHT } from '../engine/time.ts';
import { isA, listOf, numberOf, type Value } from '../engine/values.ts';
import { clockText } from '../language/print.ts';
import type { Facts } from './facts.ts';
import { addressesIn } from './people.ts';

/** The rest of a day, once these hours are taken out. */
export function outside(hours: [number, number][]): [number, number][] {
  let from = 0;
  return [...hours.toSorted((a, b) => a[0] - b[0]), [MIDNIGHT, MIDNIGHT] as const].flatMap(
    ([start, end]): [number, number][] => {
      const gap: [number, number] = [from, start];
      from = Math.max(from, end);
      return gap[0] < gap[1] ? [gap] : [];
    },
  );
}

/** "Only" is kept as what it rules out, so that the limits of several rules and of the mail all hold at once. */
export function withLimits(task: Task, { never, hours }: Extract<Deed, { do: 'schedule' }>, zone: string): TaskChanges {
  const days = new Map<string, TimePattern>();
  for (const [index, named] of hours.entries()) {
    for (const [from, until] of never ? named : outside(named)) {
      const weekdays = [...(days.get(`${from}-${until}`)?.weekdays ?? []), index + 1];
      days.set(`${from}-${until}`, { weekdays, from: clockText(from), until: clockText(until), zone });
    }
  }
  const barred = [...(meetingContentsSchema.safeParse(task.contents).data?.barred ?? []), ...days.values()];
  return { contents: { ...task.contents, barred } };
}

/** What setting one attribute changes in the task. */
export function withAttribute(task: Task, name: string, value: Value | undefined, facts: Facts): TaskChanges {
  const inContents = (field: string, given: unknown): TaskChanges => ({
    contents: { ...task.contents, [field]: given },
  });
  const time = isA('time', value) ? toInstant(value.at) : null;
  switch (name) {
    case 'due date':
      return { due: time, dueOptions: task.dueOptions && [] };
    case 'snooze':
      return { snoozedUntil: time };
    case 'priority':
      return { level: value === 'urgent' || value === 'high' || value === 'low' ? value : 'normal' };
    case 'pinned':
      return { pinned: value === true };
    case 'description':
    case 'type':
      return typeof value === 'string' && value !== task[name]
        ? { [name]: value, ...(name === 'type' && { contents: {}, contentsVersion: 0 }) }
        : {};
    case 'length':
      return inContents('minutes', numberOf(value));
    case 'blocked time':
      return inContents('blockMinutes', numberOf(value));
    case 'room':
      return inContents('room', value ? (task.contents.room ?? {}) : undefined);
    case 'attendees': {
      const before = meetingContentsSchema.safeParse(task.contents).data?.attendees ?? [];
      const attendees = listOf(value).flatMap((one) => {
        const emails = addressesIn([one], facts);
        return emails.length > 0
          ? emails.map((email) => before.find((known) => known.email === email) ?? { email })
          : typeof one === 'string'
            ? [{ name: one }]
            : [];
      });
      return inContents('attendees', attendees);
    }
    default:
      return inContents(name, value);
  }
}
