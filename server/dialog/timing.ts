import { DAY, earliest, elapsed, HOUR, type Instant, later, latest, MINUTE } from '../../core/time/instant.ts';
import { chanceOfAnswer, type Habits } from './habits.ts';
import { type Diary, type Moment, momentsFrom } from './moments.ts';

/** A question or a notice, as far as its timing goes. */
export interface Pending {
  id: string;
  raisedAt: Instant;
  /** When an answer would come too late. Null once that has passed. */
  deadline: Instant | null;
  urgent?: boolean;
  /** How often it has been in a prompt, and when last. */
  prompted?: { times: number; at: Instant };
}

export interface Situation {
  now: Instant;
  pending: Pending[];
  lastPromptAt: Instant | null;
  diary: Diary;
  habits: Habits;
}

export interface NextPrompt extends Moment {
  ids: string[];
  because: 'urgent' | 'deadline' | 'good-moment';
}

/** Time for others to join it, and for the user to answer beside the mail. */
const GATHER = 10 * MINUTE;
const BETWEEN_PROMPTS = 2 * HOUR;
const LONGEST_WAIT = 2 * DAY;
/** How long a prompt stays up, and the least pause before it comes again. */
export const TIME_TO_ANSWER = 15 * MINUTE;
/** A last chance leaves room for a second try. */
const LAST_CALL = 2 * TIME_TO_ANSWER;
/** How much likelier an answer must be to justify each hour of waiting. */
const COST_PER_HOUR = 0.01;
export const MOST_PROMPTS = 2;
const MOST_NEAR_DEADLINE = 5;

export const isPressing = ({ urgent, prompted }: Pending): boolean => Boolean(urgent) && !prompted;

/** Radar does not nag: what was prompted twice comes back only on the last day before its deadline. */
export function mayPrompt({ prompted, deadline }: Pending, now: Instant): boolean {
  const near = deadline !== null && elapsed(now, deadline) <= DAY;
  return (prompted?.times ?? 0) < (near ? MOST_NEAR_DEADLINE : MOST_PROMPTS);
}

/** When it should be put. At most half of the time to a deadline is used, which leaves room to try again. */
function windowOf({ raisedAt, prompted, deadline }: Pending, lastAt: Instant | null): { from: Instant; by: Instant } {
  const since = prompted?.at ?? raisedAt;
  const room = Math.min(deadline ? elapsed(since, deadline) / 2 : LONGEST_WAIT, LONGEST_WAIT);
  const calm = latest(later(since, GATHER), lastAt ? later(lastAt, BETWEEN_PROMPTS) : since);
  const hurried = later(since, (room - LAST_CALL) / 2);
  const from = latest(earliest(calm, hurried), later(since, prompted ? TIME_TO_ANSWER : 0));
  return { from, by: later(since, room) };
}

function likeliest(moments: Moment[], habits: Habits, now: Instant): Moment | undefined {
  const worth = ({ at, traits }: Moment): number =>
    chanceOfAnswer(habits, traits) - (COST_PER_HOUR * elapsed(now, at)) / HOUR;
  return moments.map((moment) => ({ moment, worth: worth(moment) })).sort((a, b) => b.worth - a.worth)[0]?.moment;
}

/** The one prompt to come, and all that it carries. Null when there is nothing to put, or no moment in sight. */
export function nextPrompt({ now, pending, lastPromptAt, diary, habits }: Situation): NextPrompt | null {
  if (pending.length === 0) return null;
  const moments = momentsFrom(now, diary);
  const [present] = moments;
  const all = pending.map((item) => ({ ...item, ...windowOf(item, lastPromptAt) }));
  // While the user is engaged, only what cannot wait gets through.
  const prompt = (moment: Moment, because: NextPrompt['because'], needed: Pending[] = []): NextPrompt => ({
    ...moment,
    because,
    ids: (moment.free ? all : needed).map(({ id }) => id),
  });
  if (all.some(isPressing)) return prompt(present, 'urgent', all.filter(isPressing));

  const free = moments.filter((moment) => moment.free);
  const cannotWait = all.filter(({ deadline, from, prompted }) => {
    if (deadline === null || (from > now && (prompted || !present.free))) return false;
    const nextChance = free.find(({ at }) => at >= from)?.at ?? later(now, DAY);
    return later(deadline, -LAST_CALL) < nextChance;
  });
  if (cannotWait.length > 0) return prompt(present, 'deadline', cannotWait);

  const [from, by] = [all.map((item) => item.from).reduce(earliest), all.map((item) => item.by).reduce(earliest)];
  const open = free.filter(({ at }) => at >= from);
  const inTime = open.filter(({ at }) => at <= by);
  const chosen = likeliest(inTime, habits, now) ?? open[0];
  return chosen ? prompt(chosen, 'good-moment') : null;
}
