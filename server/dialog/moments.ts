import type { WorkingHours } from '../../core/calendar.ts';
import { DAY, elapsed, HOUR, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { instantOf, inZone, type Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { AFTER_MEETING, BEFORE_MEETING, traitsOfTime } from './habits.ts';

/** How the user's next days look. */
export interface Diary {
  /** Meetings, focus time and absences. */
  engaged: (Span & { meeting: boolean })[];
  hours: WorkingHours;
  /** As `18:00-08:00`. Absent means outside working hours. */
  quietHours?: string;
  zone: Zone;
}

export interface Moment {
  at: Instant;
  /** Neither engaged nor in quiet hours. */
  free: boolean;
  traits: string[];
}

/** Far enough to see past a weekend. */
export const LOOK_AHEAD = 4 * DAY;
export const NEAR_MEETING = 20 * MINUTE;
const STEP = 15 * MINUTE;

const sinceMidnight = (time: string): number => Number(time.slice(0, 2)) * HOUR + Number(time.slice(3, 5)) * MINUTE;

function isWithin(hours: string, time: number): boolean {
  const [from, until] = [sinceMidnight(hours), sinceMidnight(hours.slice(6))];
  return from <= until ? from <= time && time < until : from <= time || time < until;
}

/** From the day before, since a night shift ends on the next one. */
function workingSpans({ weekdays, from, until, zone }: WorkingHours, now: Instant): Span[] {
  const today = inZone(now, zone).toPlainDate();
  return Array.from({ length: LOOK_AHEAD / DAY + 1 }, (_, index) => today.add({ days: index - 1 }))
    .filter(({ dayOfWeek }) => weekdays.includes(dayOfWeek))
    .map((day) => ({
      start: instantOf(day.toZonedDateTime({ timeZone: zone, plainTime: from })),
      end: instantOf((until > from ? day : day.add({ days: 1 })).toZonedDateTime({ timeZone: zone, plainTime: until })),
    }))
    .filter(({ end }) => end > now);
}

/** Describes moments that share the clock offset of `anchor`, which spares a zone look-up for each. */
function describer({ engaged, quietHours, zone }: Diary, anchor: Instant, working: boolean): (at: Instant) => Moment {
  const { dayOfWeek, hour, minute } = inZone(anchor, zone);
  return (at) => {
    const time = hour * HOUR + minute * MINUTE + elapsed(anchor, at);
    const [ago, soon] = [later(at, -NEAR_MEETING), later(at, NEAR_MEETING)];
    const quiet = quietHours === undefined ? !working : isWithin(quietHours, time % DAY);
    const traits = traitsOfTime(((dayOfWeek - 1 + Math.floor(time / DAY)) % 7) + 1, Math.floor((time % DAY) / HOUR));
    if (engaged.some(({ meeting, end }) => meeting && ago < end && end <= at)) traits.push(AFTER_MEETING);
    if (engaged.some(({ meeting, start }) => meeting && at < start && start < soon)) traits.push(BEFORE_MEETING);
    return { at, traits, free: !quiet && !engaged.some(({ start, end }) => start <= at && at < end) };
  };
}

/** This moment, and then each quarter of an hour at which the user is expected at work. */
export function momentsFrom(now: Instant, diary: Diary): [Moment, ...Moment[]] {
  const spans = workingSpans(diary.hours, now);
  const ahead = spans.flatMap(({ start, end }) =>
    Array.from({ length: Math.ceil(elapsed(start, end) / STEP) }, (_, index) => later(start, index * STEP))
      .filter((at) => at > now)
      .map(describer(diary, start, true)),
  );
  const working = spans.some(({ start }) => start <= now);
  return [describer(diary, now, working)(now), ...ahead];
}
