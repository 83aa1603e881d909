import { ROUTINE_PROGRESS, type Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Instant } from '../../core/time/instant.ts';

/** The task states as the user thinks of them. */
export type Standing = 'unconfirmed' | 'open' | 'done' | 'dropped';

export function standingOf({ state }: Task): Standing {
  if (state === 'CREATED') return 'unconfirmed';
  if (isOpen(state)) return 'open';
  return state === 'COMPLETED' ? 'done' : 'dropped';
}

/** A meeting that Radar has put in the calendar. Reopening its task would leave it there. */
export const isBooked = ({ state, contents }: Task): boolean => state === 'COMPLETED' && contents.stage === 'booked';

export const isOverdue = ({ state, due }: Task, now: Instant): boolean => isOpen(state) && due !== null && due < now;

/** When the task comes back, if it is snoozed. */
export const wakesAt = ({ state, snoozedUntil }: Task, now: Instant): Instant | null =>
  isOpen(state) && snoozedUntil && snoozedUntil > now ? snoozedUntil : null;

/** The task's progress, less what its card shows anyway. */
export const newsOf = ({ progress }: Task): string =>
  progress
    .split('. ')
    .filter((sentence) => !Object.values(ROUTINE_PROGRESS).includes(sentence))
    .join('. ');
