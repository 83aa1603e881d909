import type { Task } from '../../../core/task.ts';
import type { Item } from '../items.ts';
import { topicWords } from '../topics.ts';

const MOST_WORDS = 5;

const RELATIONS: Record<string, string> = {
  me: 'nobody else',
  manager: 'your manager',
  'senior-manager': 'senior managers',
  report: 'your reports',
  teammate: 'your teammates',
  colleague: 'colleagues',
  outsider: 'people outside',
};

const TYPES: Record<string, string> = {
  request: 'requests',
  meeting: 'meetings',
  commitment: 'your promises',
  waiting: 'what you wait for',
  'record-update': 'record updates',
};

/** `spread` is how far a taste is expected to rest on a trait of this sort. `words` complete "lines …". */
const SORTS: Record<string, { spread: number; words(value: string): string }> = {
  section: { spread: 1, words: (value) => `under “${value}”` },
  type: { spread: 1, words: (value) => `about ${TYPES[value] ?? value}` },
  relation: { spread: 1, words: (value) => `that involve ${RELATIONS[value] ?? value}` },
  person: { spread: 0.7, words: (value) => `that involve ${value}` },
  word: { spread: 1, words: (value) => `that mention “${value}”` },
  deadline: { spread: 1, words: (value) => `${value} a deadline` },
  age: { spread: 1, words: (value) => `about tasks that were open ${value}` },
};

const AGES: [days: number, words: string][] = [
  [2, 'under two days'],
  [7, 'two to seven days'],
  [14, 'one to two weeks'],
];

type Described = Pick<Item, 'people' | 'relation' | 'ageDays'> & { task: Pick<Task, 'type' | 'description' | 'due'> };

/** What a task's line is like, as `sort:value`. */
export const traitsOf = (section: string, { task, people, relation, ageDays }: Described): string[] => [
  `section:${section}`,
  `type:${task.type}`,
  `relation:${relation}`,
  ...people.slice(0, 1).map((email) => `person:${email}`),
  ...[...new Set(topicWords(task.description))].slice(0, MOST_WORDS).map((word) => `word:${word}`),
  `deadline:${task.due ? 'with' : 'without'}`,
  `age:${AGES.find(([days]) => ageDays < days)?.[1] ?? 'over two weeks'}`,
];

const sortOf = (trait: string): (typeof SORTS)[string] | undefined => SORTS[trait.slice(0, trait.indexOf(':'))];

export const spreadOf = (trait: string): number => sortOf(trait)?.spread ?? 1;

export const traitInWords = (trait: string): string =>
  sortOf(trait)?.words(trait.slice(trait.indexOf(':') + 1)) ?? trait;
