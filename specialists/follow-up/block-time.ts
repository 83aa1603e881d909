import { blocks } from '../../core/calendar.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import { DAY, elapsed, later, MINUTE, toInstant } from '../../core/time/instant.ts';
import { instantOf, inZone, spokenTime } from '../../core/time/local-time.ts';
import { intersect, type Span, subtract } from '../../core/time/spans.ts';
import { KEYS, type Turn } from './followed.ts';

const LOOK_AHEAD = 14 * DAY;
const QUARTER = 15 * MINUTE;

/** The first stretch of the user's working hours that is free and long enough. */
async function freeStretch(
  minutes: number,
  range: Span,
  { me, freeBusy }: SpecialistContext,
): Promise<Span | undefined> {
  const [own] = await freeBusy([me.email], range);
  if (!own || !('busy' in own)) return undefined;
  const { weekdays, from, until, zone } = own.hours ?? {
    weekdays: [1, 2, 3, 4, 5],
    from: '09:00',
    until: '17:00',
    zone: me.timeZone,
  };
  const days = Array.from({ length: LOOK_AHEAD / DAY + 1 }, (_, days) => inZone(range.start, zone).add({ days }));
  const hours = days
    .filter(({ dayOfWeek }) => weekdays.includes(dayOfWeek))
    .map((day) => ({ start: instantOf(day.withPlainTime(from)), end: instantOf(day.withPlainTime(until)) }));
  const stretches = [own.busy, own.busy.filter(blocks)].flatMap((taken) => subtract(intersect([range], hours), taken));
  const start = stretches.find((span) => elapsed(span.start, span.end) >= minutes * MINUTE)?.start;
  return start === undefined ? undefined : { start, end: later(start, minutes * MINUTE) };
}

/** Keeps calendar time for the task before its deadline, when the user has asked for some. The hold goes when the task closes. */
export async function blockTime({ task, task: { contents }, trigger, context, effects }: Turn): Promise<void> {
  const [step] = trigger.kind === 'acted' && trigger.key === KEYS.block ? trigger.plan.steps : [];
  if (step?.action.do === 'hold') {
    const { start } = step.action.event;
    if (step.state !== 'done') Object.assign(contents, { blockMinutes: undefined, blocked: undefined });
    else if (contents.blocked)
      Object.assign(contents, {
        blocked: { ...contents.blocked, start, entryId: step.ref },
        news: `Time is set aside on ${spokenTime(start, context.me.timeZone)}`,
      });
  }
  const { blockMinutes: minutes, blocked } = contents;
  const wasDropped = trigger.kind === 'started' && blocked && !blocked.entryId;
  if (minutes === blocked?.minutes && !wasDropped) return;

  if (blocked?.entryId)
    effects.push({
      kind: 'act',
      key: `release:${blocked.entryId}`,
      actions: [{ do: 'release', entryId: blocked.entryId }],
    });
  Object.assign(contents, { blocked: undefined, news: undefined });
  if (!minutes) return;
  const start = toInstant(Math.ceil(Date.parse(context.now) / QUARTER + 1) * QUARTER);
  const time = await freeStretch(
    minutes,
    { start, end: task.due && task.due > start ? task.due : later(start, LOOK_AHEAD) },
    context,
  );
  if (!time) {
    contents.blockMinutes = undefined;
    effects.push({
      kind: 'tell',
      text: `Radar could not find ${minutes} free minutes in your calendar in time for “${task.description}”.`,
    });
    return;
  }
  contents.blocked = { minutes };
  const event = { ...time, subject: task.description.replace(/\s+/g, ' '), zone: context.me.timeZone, attendees: [] };
  effects.push({ kind: 'act', key: KEYS.block, actions: [{ do: 'hold', event }], expires: time.start });
}
