import { linesOf } from '../../core/briefing.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { addWorkingDays, instantOf, inZone, isWorkingDay } from '../../core/time/local-time.ts';
import { compose } from './compose.ts';
import { DEEDS } from './kinds/radar.ts';
import { send } from './letter.ts';

const TIMER = 'daily';

export function setTimer({ now, me, settings: { briefingAt } }: SpecialistContext): Effect {
  if (!briefingAt) return { kind: 'withdraw', key: TIMER };
  const today = inZone(now, me.timeZone);
  const isAhead = isWorkingDay(today) && instantOf(today.withPlainTime(briefingAt)) > now;
  const day = isAhead ? today : addWorkingDays(today, 1);
  return { kind: 'wake', key: TIMER, at: instantOf(day.withPlainTime(briefingAt)) };
}

/** The day's briefing. After a stop the timer can come on any day and at any hour, so both are checked. */
export async function onTime(context: SpecialistContext): Promise<Effect[]> {
  const { now, asOf, me, settings } = context;
  const today = inZone(now, me.timeZone);
  if (!settings.briefingAt || !isWorkingDay(today) || instantOf(today.withPlainTime(settings.briefingAt)) > now)
    return [];
  const date = today.toPlainDate().toString();
  if ((await context.knowledge.person(me.email)).holidays.includes(date)) return [];

  const id = `daily-${date}`;
  // An export stands still, and one briefing of it is enough.
  const isSaid = (await context.briefings()).some(
    (earlier) => earlier.id === id || (earlier.kind === 'daily' && earlier.asOf === asOf && asOf < now),
  );
  if (isSaid) return [];
  const briefing = await compose(id, { kind: 'daily' }, context);
  const news = linesOf({ sections: briefing.sections.filter((section) => section.id !== DEEDS) });
  if (news.every(({ leftOut }) => leftOut)) return [];
  return [{ kind: 'brief', briefing }, ...(settings.briefingByMail ? [send(briefing, [me.email], context)] : [])];
}
