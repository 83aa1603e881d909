import type { Phrase } from './phrases.ts';
import type { ClockTime, DayPart } from './piece.ts';

/** Minutes from midnight; `until` may lie in the next day. */
export interface Hours {
  from: number;
  until?: number;
  /** Nothing said whether it is morning or afternoon. */
  guessed: boolean;
}

const HALF_DAY = 12 * 60;
/** A bare 7 is in the evening, and 7:30 or 8 in the morning. */
const EARLIEST_BUSINESS = 7 * 60 + 15;

const isSettled = ({ clock, part }: Phrase): boolean => clock?.settled === true || part !== undefined;

function minutesOf({ hour, minute, settled }: ClockTime, part: DayPart | undefined, evening: boolean): number {
  if (settled || hour > 12) return hour * 60 + minute;
  const morning = (hour % 12) * 60 + minute;
  if (!part) return morning < EARLIEST_BUSINESS || evening ? morning + HALF_DAY : morning;
  if (part.until === 24 * 60 && hour === 12) return 24 * 60 + minute;
  const distance = (time: number): number => Math.abs(time - (part.from + part.until) / 2);
  if (part.until <= HALF_DAY && hour !== 12) return morning;
  return distance(morning) < distance(morning + HALF_DAY) || (part.until === 24 * 60 && hour < 5)
    ? morning
    : morning + HALF_DAY;
}

/** The first time after `from` at which a clock face shows `time`. */
const nextShowing = (time: number, from: number, cycle: number): number =>
  from + ((((time - from) % cycle) + cycle) % cycle || cycle);

/** The time of day that a phrase names. `evening` is set where the sentence speaks of dinner or the like. */
export function hoursOf(phrase: Phrase, evening: boolean): Hours | undefined {
  const { clock, part, until: far } = phrase;
  const end = far?.clock ? minutesOf(far.clock, far.part, evening) : far?.part?.until;
  if (!clock)
    return (
      part && {
        from: part.from,
        until:
          end === undefined ? part.until : nextShowing(end, part.from, far && isSettled(far) ? 2 * HALF_DAY : HALF_DAY),
        guessed: false,
      }
    );
  const from = minutesOf(clock, part, evening);
  if (!far || end === undefined) return { from, guessed: !isSettled(phrase) };
  if (isSettled(far) && !isSettled(phrase)) {
    const start = nextShowing(from, end, HALF_DAY) - HALF_DAY;
    const before = start === end ? start - HALF_DAY : start;
    return {
      from: before < 0 ? before + HALF_DAY : before,
      until: before < 0 ? end + 2 * HALF_DAY * Number(end < before + HALF_DAY) : end,
      guessed: false,
    };
  }
  return { from, until: nextShowing(end, from, isSettled(far) ? 2 * HALF_DAY : HALF_DAY), guessed: !isSettled(phrase) };
}
