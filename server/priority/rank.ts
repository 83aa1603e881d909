import type { Relation } from '../../core/knowledge.ts';
import type { Task } from '../../core/task.ts';
import { type Habits, leaningTo } from './learning.ts';
import { isBroadcast, usualLeaning, usualReason } from './usual.ts';

export type Rank = Pick<Task, 'priority' | 'grounds'> & { rankedFor: string };

/** All that a rank depends on. Time is in whole days, so that the list holds still during one. */
export interface Standing {
  task: Pick<Task, 'type' | 'state' | 'confidence' | 'pinned' | 'chased' | 'level'>;
  /** Its mail failed sender authentication. */
  forged: boolean;
  /** Why it is urgent, and how many days ago that was last said. */
  urgency?: { words: string; age: number };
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
  basis?: string;
}

/** Each of the first two outweighs everything below it together. */
const POINTS = {
  pinned: 100,
  urgent: 30,
  urgentForAll: 1.5,
  today: 8,
  manager: 3,
  seniorManager: 2,
  chase: 1,
  putOff: -0.5,
  waiting: -1.5,
  forged: -4,
  doubt: -3,
};
/** A rule's "urgent" is the user's own word, so it outweighs anything that a mail can say. */
const LEVELS = { urgent: 50, high: 10, low: -50 };
/** What a date's points shrink to with each day that it is further off. */
const PER_DAY = 0.85;
/** A date that has passed, or a call of urgency, presses fully for this many days and then fades. A date keeps a little. */
const LATE = { days: 3, least: 2 };
const MOST_COUNTED = 3;
/** Habits can outweigh a few days or the manager, and never a pin or urgency. */
const HABIT = { points: 2, most: 4, worthSaying: 0.2 };
const MOST_REASONS = 3;
const DOUBTFUL = 0.7;

const times = (count: number): string => ['once', 'twice'][count - 1] ?? `${count} times`;

const faded = (points: number, age: number): number => points * PER_DAY ** Math.max(0, age - LATE.days);

/** Whoever writes to everyone calls it urgent too easily. A manager is taken at their word. */
function byUrgency({ words, age }: NonNullable<Standing['urgency']>, { traits, relation }: Standing): Ground {
  const isCheap = isBroadcast(traits) && relation !== 'manager';
  return {
    points: faded(isCheap ? POINTS.urgentForAll : POINTS.urgent, age),
    words: age > 7 ? `Marked urgent ${age} days ago` : words,
  };
}

function byDate(date: NonNullable<Standing['date']>): Ground {
  if ('late' in date) {
    const points = Math.max(LATE.least, faded(POINTS.today, date.late));
    return { points, words: date.late > 7 ? 'Long overdue' : 'Overdue' };
  }
  const when = ['today', 'tomorrow'][date.days] ?? `in ${date.days} days`;
  return { points: POINTS.today * PER_DAY ** date.days, words: `${date.is} ${when}` };
}

function byRelation({ relation, task }: Standing): Ground[] {
  const isPromise = task.type === 'commitment';
  if (relation === 'manager')
    return [
      { points: POINTS.manager, words: isPromise ? 'Promised to your manager' : 'From your manager', basis: 'person' },
    ];
  if (relation !== 'senior-manager') return [];
  return [
    { points: POINTS.seniorManager, words: `${isPromise ? 'Promised to' : 'From'} a senior manager`, basis: 'person' },
  ];
}

/** The reason given is the habit that pulls hardest in the direction of the whole, or else what is usual. */
function byHabit(traits: string[], habits: Habits, inWords: (trait: string) => string): Ground {
  const leaning = usualLeaning(traits) + leaningTo(traits, habits);
  const points = HABIT.most * Math.tanh((HABIT.points * leaning) / HABIT.most);
  if (Math.abs(points) < HABIT.worthSaying) return { points };
  const pull = (trait: string): number => Math.sign(points) * leaningTo([trait], habits);
  const [strongest] = [...traits].sort((a, b) => pull(b) - pull(a));
  if (!strongest || pull(strongest) < HABIT.worthSaying)
    return { points, words: usualReason(traits, Math.sign(points)) };
  const what = inWords(strongest);
  return { points, words: points > 0 ? `You deal with ${what} sooner than most` : `You tend to leave ${what}` };
}

function groundsOf(standing: Standing, habits: Habits, inWords: (trait: string) => string): Ground[] {
  const { task, forged, urgency, date, putOff, traits } = standing;
  const [isWaiting, dated] = [task.type === 'waiting', date && byDate(date)];
  // A date still ahead is a reason to settle a doubt soon.
  const isInDoubt = task.state === 'CREATED' && (!date || 'late' in date);
  const grounds: Ground[] = [];
  if (task.pinned) grounds.push({ points: POINTS.pinned, words: 'You pinned it', basis: 'pinned' });
  if (task.level && task.level !== 'normal')
    grounds.push({ points: LEVELS[task.level], words: `A rule set its priority to ${task.level}`, basis: 'level' });
  if (urgency) grounds.push({ ...byUrgency(urgency, standing), basis: 'mail' });
  if (dated) grounds.push({ ...dated, points: dated.points / (isWaiting || isInDoubt ? 2 : 1), basis: 'due' });
  if (isInDoubt) {
    const words = task.confidence < DOUBTFUL ? 'It may not be a task' : undefined;
    grounds.push({ points: POINTS.doubt * (1 - task.confidence), words });
  }
  if (isWaiting) grounds.push({ points: POINTS.waiting, words: 'It is someone else’s move', basis: 'type' });
  if (forged) return [...grounds, { points: POINTS.forged, words: 'Its sender could not be verified', basis: 'mail' }];

  if (putOff > 0) {
    const words = `You have put off their meetings ${times(putOff)}`;
    grounds.push({ points: POINTS.putOff * Math.min(putOff, MOST_COUNTED), words, basis: 'person' });
  }
  if (isWaiting) return grounds;
  if (task.chased)
    grounds.push({
      points: POINTS.chase * Math.min(task.chased, MOST_COUNTED),
      words: `Chased ${times(task.chased)}`,
      basis: 'chased',
    });
  return [...grounds, ...byRelation(standing), byHabit(traits, habits, inWords)];
}

/** A task's place in the list, and the weightiest reasons for it. */
export function rankOf(standing: Standing, habits: Habits, inWords: (trait: string) => string): Rank {
  const grounds = groundsOf(standing, habits, inWords).sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
  const reasons = grounds.flatMap(({ words }) => words ?? []).slice(0, MOST_REASONS);
  return {
    priority: Math.round(1000 * grounds.reduce((sum, { points }) => sum + points, 0)) / 1000 || 0,
    grounds: grounds.flatMap(({ words, ...ground }) => (words ? [{ ...ground, words }] : [])),
    rankedFor: reasons.join('. ') || 'No date, and nothing says that it is urgent',
  };
}
