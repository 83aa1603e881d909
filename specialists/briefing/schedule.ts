import { linesOf, type Section, type Wish } from '../../core/briefing.ts';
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

/** What Radar did is no reason to speak up. */
const isNews = ({ id }: Section): boolean => id !== DEEDS;

/** Nothing if the day has had this briefing, or if there is nothing to say. */
async function deliver(wish: Wish, date: string, context: SpecialistContext): Promise<Effect[]> {
  const { now, asOf, me, settings } = context;
  const id = `${wish.kind}-${date}`;
  // An export stands still, and one briefing of it is enough.
  const isSaid = (await context.briefings()).some(
    (earlier) => earlier.id === id || (earlier.kind === wish.kind && earlier.asOf === asOf && asOf < now),
  );
  if (isSaid) return [];
  const briefing = { ...(await compose(id, wish, context)), scheduled: true };
  if (linesOf({ sections: briefing.sections.filter(isNews) }).every(({ leftOut }) => leftOut)) return [];
  const made: Effect = { kind: 'brief', briefing };
  if (wish.kind === 'status') return [made, { kind: 'tell', text: 'Your weekly status is drafted, under Briefings.' }];
  return settings.briefingByMail ? [made, send(briefing, [me.email], context)] : [made];
}

/** The day's briefings. After a stop the timer can come on any day and at any hour, so both are checked. */
export async function onTime(context: SpecialistContext): Promise<Effect[]> {
  const { now, me } = context;
  const { briefingAt, statusOn } = context.settings;
  const today = inZone(now, me.timeZone);
  if (!briefingAt || !isWorkingDay(today) || instantOf(today.withPlainTime(briefingAt)) > now) return [];
  const date = today.toPlainDate().toString();
  if ((await context.knowledge.person(me.email)).holidays.includes(date)) return [];
  return [
    ...(await deliver({ kind: 'daily' }, date, context)),
    ...(statusOn === today.dayOfWeek ? await deliver({ kind: 'status', days: 7 }, date, context) : []),
  ];
}
