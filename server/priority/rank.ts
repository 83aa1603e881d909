import type { Relation } from '../../core/knowledge.ts';
import type { Task } from '../../core/task.ts';
import { type Habits, leaningTo } from './learning.ts';

export type Rank = Pick<Task, 'priority'> & { rankedFor: string };

/** All that a rank depends on. Time is in whole days, so that the list holds still during one. */
export interface Standing {
  task: Pick<Task, 'type' | 'state' | 'confidence' | 'pinned' | 'chased'>;
  /** Its mail failed sender authentication. */
  forged: boolean;
  /** Why it is urgent. */
  urgency?: string;
  /** Days until it is due, or until the meeting is wanted. `late` is the days since, once it has passed. */
  date?: { is: 'Due' | 'Wanted'; days: number } | { late: number };
  relation: Relation;
  /** How often the user has put off this person's meetings. */
  putOff: number;
  traits: string[];
}

interface Ground {
  points: number;
  words?: string;
}

/** Each of the first two outweighs everything below it together. */
const POINTS = {
  pinned: 100,
  urgent: 30,
  today: 8,
  manager: 3,
  seniorManager: 2,
  chase: 1,
  putOff: -0.5,
  waiting: -1.5,
  forged: -1,
};
/** What a date's points shrink to with each day that it is further off. */
const PER_DAY = 0.85;
/** A date that has passed presses fully for this many days, and then fades as one ahead does, though never to nothing. */
const LATE = { days: 3, least: 2 };
const MOST_COUNTED = 3;
/** Habits can outweigh a few days or the manager, and never a pin or urgency. */
const HABIT = { points: 2, most: 4, worthSaying: 0.2 };
const MOST_REASONS = 3;

const times = (count: number): string => ['once', 'twice'][count - 1] ?? `${count} times`;

function byDate(date: NonNullable<Standing['date']>): Ground {
  if ('late' in date) {
    const points = Math.max(LATE.least, POINTS.today * PER_DAY ** Math.max(0, date.late - LATE.days));
    return { points, words: date.late > 7 ? 'Long overdue' : 'Overdue' };
  }
  const when = ['today', 'tomorrow'][date.days] ?? `in ${date.days} days`;
  return { points: POINTS.today * PER_DAY ** date.days, words: `${date.is} ${when}` };
}

function byRelation({ relation, task }: Standing): Ground[] {
  const isPromise = task.type === 'commitment';
  if (relation === 'manager')
    return [{ points: POINTS.manager, words: isPromise ? 'Promised to your manager' : 'From your manager' }];
  if (relation !== 'senior-manager') return [];
  return [{ points: POINTS.seniorManager, words: `${isPromise ? 'Promised to' : 'From'} a senior manager` }];
}

/** The reason given is the habit that pulls hardest in the direction that they pull together. */
function byHabit(traits: string[], habits: Habits, inWords: (trait: string) => string): Ground {
  const points = HABIT.most * Math.tanh((HABIT.points * leaningTo(traits, habits)) / HABIT.most);
  const pull = (trait: string): number => Math.sign(points) * leaningTo([trait], habits);
  const [strongest] = traits.toSorted((a, b) => pull(b) - pull(a));
  if (!strongest || Math.min(pull(strongest), Math.abs(points)) < HABIT.worthSaying) return { points };
  const what = inWords(strongest);
  return { points, words: points > 0 ? `You deal with ${what} sooner than most` : `You tend to leave ${what}` };
}

function groundsOf(standing: Standing, habits: Habits, inWords: (trait: string) => string): Ground[] {
  const { task, forged, urgency, date, putOff, traits } = standing;
  const [isWaiting, dated] = [task.type === 'waiting', date && byDate(date)];
  const grounds: Ground[] = [];
  if (task.pinned) grounds.push({ points: POINTS.pinned, words: 'You pinned it' });
  if (urgency) grounds.push({ points: POINTS.urgent, words: urgency });
  if (dated) grounds.push({ ...dated, points: dated.points / (isWaiting ? 2 : 1) });
  else if (task.state === 'CREATED') grounds.push({ points: task.confidence - 1 });
  if (isWaiting) grounds.push({ points: POINTS.waiting, words: 'It is someone else’s move' });
  if (forged) return [...grounds, { points: POINTS.forged, words: 'Its sender could not be verified' }];

  if (putOff > 0) {
    const words = `You have put off their meetings ${times(putOff)}`;
    grounds.push({ points: POINTS.putOff * Math.min(putOff, MOST_COUNTED), words });
  }
  if (isWaiting) return grounds;
  if (task.chased)
    grounds.push({ points: POINTS.chase * Math.min(task.chased, MOST_COUNTED), words: `Chased ${times(task.chased)}` });
  return [...grounds, ...byRelation(standing), byHabit(traits, habits, inWords)];
}

/** A task's place in the list, and the weightiest reasons for it. */
export function rankOf(standing: Standing, habits: Habits, inWords: (trait: string) => string): Rank {
  const grounds = groundsOf(standing, habits, inWords).sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
  const reasons = grounds.flatMap(({ words }) => words ?? []).slice(0, MOST_REASONS);
  return {
    priority: Math.round(1000 * grounds.reduce((sum, { points }) => sum + points, 0)) / 1000 || 0,
    rankedFor: reasons.join('. ') || 'No date, and nothing says that it is urgent',
  };
}
