import type { MeetingContents, Window } from '../../core/task-contents.ts';
import { elapsed, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { instantOf, inZone } from '../../core/time/local-time.ts';
import { type Cast, type Role, SAYS_FREE } from './roles.ts';
import { dayAround, daysLater, isSeveralDays } from './stretches.ts';
import type { Talk, Time } from './talks.ts';
import { limitsOf, windowsOf } from './windows.ts';

export type Timing = Pick<
  MeetingContents,
  'windows' | 'minutes' | 'existing' | 'shift' | 'authorIsFree' | 'only' | 'never' | 'excluded'
>;

const LONGEST_SLOT = 180;
const DAY_IN_MINUTES = 24 * 60;

/** In "move the review on the 16th to Wednesday", Wednesday is in the meeting's own week. */
function inWeekOf(existing: Window, time: Time, now: Instant): Time {
  const { start, end, zone, said, text } = time;
  const edge = start ?? end;
  if (!edge || !said.weekday || said.day || /\b(?:this|next|coming|week)\b/i.test(text)) return time;
  const old = inZone(existing.start, zone).toPlainDate();
  const wanted = old.add({ days: said.weekday - old.dayOfWeek + (/following/i.test(text) ? 7 : 0) });
  const days = 7 * Math.round(inZone(edge, zone).toPlainDate().until(wanted).days / 7);
  if (days <= 0 || daysLater(edge, days, zone) < now) return time;
  return {
    ...time,
    ...(start && { start: daysLater(start, days, zone) }),
    ...(end && { end: daysLater(end, days, zone) }),
  };
}

/** "Push it back an hour", "bring it forward a day". */
const minutesOf = ({ time: { minutes = 0 }, line }: Cast): number =>
  Math.round(/\b(?:forward|earlier|up)\b/i.test(line.text) ? -minutes : minutes);

function shifted(existing: Window, shift: Cast): Window[] {
  const minutes = minutesOf(shift);
  if (Math.abs(minutes) < DAY_IN_MINUTES)
    return existing.exact ? [{ start: later(existing.start, minutes * MINUTE), exact: true }] : [];
  const move = (instant: Instant): Instant => daysLater(instant, Math.round(minutes / DAY_IN_MINUTES), shift.time.zone);
  return [{ ...existing, start: move(existing.start), ...(existing.end && { end: move(existing.end) }) }];
}

/** A single short range that is put forward as the meeting itself, as in "let's meet Thursday 3-4pm". */
function slotLength(offers: readonly Cast[], [window, ...others]: readonly Window[]): number | undefined {
  const range = offers.find(({ time }) => time.kind === 'range' && time.said.hour !== undefined);
  if (
    !range ||
    !window?.end ||
    others.length > 0 ||
    SAYS_FREE.test(range.line.text) ||
    /\b(?:between|sometime|some time)\b/i.test(range.line.text)
  )
    return undefined;
  const minutes = elapsed(window.start, window.end) / MINUTE;
  return minutes <= LONGEST_SLOT ? minutes : undefined;
}

/** All that the talk says of when the meeting is to be, and for how long. */
export function timingOf(talk: Talk, cast: readonly Cast[], now: Instant): Timing {
  const having = (role: Role): Cast[] => cast.filter((one) => one.role === role);
  // "I can't make Tuesday. Could we move it?" names the meeting by what rules it out.
  const named =
    having('existing').length > 0 || talk.action === 'arrange'
      ? having('existing')
      : having('ruled-out')
          .filter(({ time }) => time.kind === 'day' || time.kind === 'point')
          .slice(0, 1);
  const [existing] = windowsOf(
    named.map(({ time }) => time),
    undefined,
    now,
  );
  if (talk.action === 'cancel') return { windows: [], ...(existing && { existing }) };

  const offers = having('offered');
  const zone = named[0]?.time.zone ?? 'UTC';
  const usualDay = existing && !isSeveralDays(existing) ? dayAround(existing.start, zone) : undefined;
  const [shift] = having('shift');
  let windows = windowsOf(
    offers.map(({ time }) => (existing && usualDay ? inWeekOf(existing, time, now) : time)),
    usualDay,
    now,
  );
  if (existing && shift && windows.length === 0) windows = shifted(existing, shift);
  if (existing?.exact && talk.lines.some(({ text }) => /\bsame (?:time|slot|hour)\b/i.test(text))) {
    const clock = inZone(existing.start, zone);
    const dayIn = (window: Window): typeof clock =>
      inZone(window.start, zone).add({ days: isSeveralDays(window) ? clock.dayOfWeek - 1 : 0 });
    windows = windows.map((window) =>
      window.exact ? window : { start: instantOf(dayIn(window).withPlainTime(clock.toPlainTime())), exact: true },
    );
  }

  const stated = (having('length')[0] ?? offers.find(({ time }) => time.minutes && time.minutes < DAY_IN_MINUTES))?.time
    .minutes;
  const slot = stated ? undefined : slotLength(offers, windows);
  const minutes = stated ? Math.max(1, Math.round(stated)) : slot && Math.ceil(slot);
  const saysFree = ({ time, line }: Cast): boolean =>
    time.said.hour !== undefined ||
    (SAYS_FREE.test(line.text) && !/\b(?:you|your|(?:can|could) we)\b/i.test(line.text)) ||
    /\bI(?:['’]m| am) (?:free|available)/i.test(line.text);
  const limits = cast.filter(
    (one) =>
      !(
        named.includes(one) &&
        usualDay &&
        windows.some(({ start }) => start >= usualDay.start && start < usualDay.end)
      ),
  );
  return {
    windows: windows.map((window) =>
      slot
        ? { ...window, exact: true }
        : window.exact && minutes
          ? { ...window, end: later(window.start, minutes * MINUTE) }
          : window,
    ),
    ...(minutes && { minutes }),
    ...(existing && { existing }),
    ...(shift && offers.length === 0 && { shift: minutesOf(shift) }),
    ...(offers.some(saysFree) && { authorIsFree: true }),
    ...limitsOf(limits, now),
  };
}
