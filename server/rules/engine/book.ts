import { readBack } from '../language/print.ts';
import {
  type Action,
  attribute,
  type Condition,
  type EventName,
  joined,
  keyOf,
  type Reference,
  type Rule,
  the,
  walk,
  word,
} from '../language/syntax.ts';
import { MEANINGS } from '../language/vocabulary.ts';
import { Sieve } from './sieve.ts';

export interface Source {
  id: string;
  version: number;
  rule: Rule;
  text: string;
  /** The organisation's. It goes first, and no rule of the user's can undo what it did. */
  locked?: boolean;
}

/** When a rule is tried. A `standing` rule is about no one task or mail, and a `goal` rule waits to be needed. */
export type Occasion = EventName | 'task' | 'timer' | 'standing' | 'goal';

export interface Entry extends Source {
  name: string;
  occasion: Occasion;
  condition?: Condition;
  /** The attributes that it looks at. */
  reads: Set<string>;
  /** The user's own objects that it speaks of with "the". It is tried for each that there is. */
  free: Reference[];
}

export interface Book {
  entries: Entry[];
  sieve: Sieve;
  occasions: Set<Occasion>;
  /** The rules that can give a value to each of the user's own attributes. */
  concluding: Map<string, Entry[]>;
  reads: Set<string>;
  /** The types that some rule searches through or names, and every `word`. */
  mentions: Set<string>;
  /** Some rule has objects or attributes of its own, or must remember that it has fired. */
  remembers: boolean;
}

const LONGEST_NAME = 60;
const OVERDUE: Condition = {
  is: 'exists',
  type: 'task',
  where: {
    is: 'test',
    left: attribute('due date', the('task')),
    comparison: 'less',
    negated: false,
    right: word('now'),
  },
};

export function nameOf(rule: Rule): string {
  const words =
    rule.name ??
    readBack(rule)
      .slice(0, -1)
      .replace(/ of the (?:message|task)\b/g, '');
  return rule.name || words.length <= LONGEST_NAME ? words : `${words.slice(0, LONGEST_NAME).replace(/\s\S*$/, '')}…`;
}

export const actionsOf = ({ actions, otherwise = [] }: Rule): Action[] => [...actions, ...otherwise];

function entryOf(source: Source): Entry {
  const { rule } = source;
  const isOverdue = rule.trigger?.on === 'overdue';
  const condition = isOverdue ? joined('all', [OVERDUE, ...(rule.condition ? [rule.condition] : [])]) : rule.condition;
  const [reads, bound, named, targets] = [
    new Set<string>(),
    new Set<string>(),
    new Map<string, Reference>(),
    new Set<unknown>(),
  ];
  const hidden = new Set<unknown>();
  walk([condition, rule.actions, rule.otherwise], (node) => {
    // What "every" or "there is not" binds is bound only inside it.
    const scope = node.is === 'every' ? node : node.is === 'not' && node.of.is === 'exists' ? node.of : undefined;
    if (scope)
      walk(
        scope,
        (inner) => (inner === scope || (inner.is === 'object' && keyOf(inner) === keyOf(scope))) && hidden.add(inner),
      );
    if (hidden.has(node)) return;
    if (node.is === 'exists' && node.type !== 'message') bound.add(keyOf(node));
    if (node.is === 'object' || (node.is === 'exists' && node.type === 'message'))
      named.set(keyOf(node), the(node.type, node.label));
    if (node.is === 'attribute' && !targets.has(node)) reads.add(node.name);
    if (node.is !== undefined) return;
    if (node.do === 'set' || node.do === 'conclude') targets.add(node.target);
    if (node.do === 'schedule') named.set('meeting', the('meeting'));
    if (node.do === 'reply' || node.do === 'draft' || node.do === 'forward') named.set('message', the('message'));
  });
  if (bound.has('task') || bound.has('meeting')) for (const key of ['task', 'meeting']) bound.add(key);
  const free = [...named.values()].filter((one) => !bound.has(keyOf(one)));
  const about = (...types: string[]): boolean => free.some(({ type }) => types.includes(type));
  const occasion = (): Occasion => {
    const on = rule.trigger?.on;
    if (on === 'days' || on === 'interval' || on === 'date') return 'timer';
    if (on === 'created' || ((on === 'arrives' || on === 'sent' || !on) && about('task', 'meeting'))) return 'task';
    if (on) return isOverdue ? 'standing' : on;
    return about('message') ? 'arrives' : 'standing';
  };
  const isGoal = !rule.trigger && actionsOf(rule).every((action) => action.do === 'conclude');
  return {
    ...source,
    name: nameOf(rule),
    occasion: isGoal ? 'goal' : occasion(),
    condition,
    reads,
    free: free.filter(({ type }) => !MEANINGS.has(type)),
  };
}

/** The more that a rule demands, the more it is about the case in hand. */
function demands(condition?: Condition): number {
  if (condition?.is === 'all') return condition.of.reduce((total, one) => total + demands(one), 0);
  return condition?.is === 'exists' ? 1 + demands(condition.where) : Number(condition !== undefined);
}

const asks = ({ rule }: Entry): boolean =>
  actionsOf(rule).some((action) => action.do === 'decide' && action.verdict === 'ask');

const isOwnAttribute = (name: string): boolean =>
  ![...MEANINGS.values()].some((meanings) => meanings.get(name)?.settable);

/**
 * Where two rules disagree, the first in the book wins. Ordered rules keep their order. Of unordered ones,
 * those that ask the user come first, then the most specific, so that where a rule stands never matters.
 */
export function compile(sources: Source[], ordered: boolean): Book {
  const byMerit = (a: Entry, b: Entry): number =>
    Number(asks(b)) - Number(asks(a)) ||
    demands(b.condition) - demands(a.condition) ||
    a.name.localeCompare(b.name, 'en', { numeric: true });
  const entries = sources
    .map(entryOf)
    .sort(
      (a, b) =>
        Number(b.locked ?? false) - Number(a.locked ?? false) ||
        Number(b.occasion === 'start') - Number(a.occasion === 'start') ||
        (ordered || a.locked ? 0 : byMerit(a, b)),
    );
  const book: Book = {
    entries,
    sieve: new Sieve(entries),
    occasions: new Set(entries.map(({ occasion }) => occasion)),
    concluding: new Map(),
    reads: new Set(entries.flatMap(({ reads }) => [...reads])),
    mentions: new Set(),
    remembers: false,
  };
  for (const entry of entries) {
    book.remembers ||= entry.occasion === 'standing' || entry.free.length > 0;
    walk([entry.condition, actionsOf(entry.rule)], (node) => {
      if (node.is === 'word') book.mentions.add(node.word);
      if (node.is === 'object') book.mentions.add(node.type);
      if (node.is === 'exists' || node.is === 'every') book.mentions.add(`every ${node.type}`);
      if (node.is === 'exists' || node.is === 'every' || (!node.is && node.do === 'create'))
        book.remembers ||= !MEANINGS.has(node.type);
      if (node.is !== undefined || !('target' in node) || node.target.is !== 'attribute') return;
      const { name, of } = node.target;
      const isOwn = isOwnAttribute(name) || of.is !== 'object' || !['task', 'meeting'].includes(of.type);
      book.remembers ||= isOwn;
      if (isOwn && !entry.rule.trigger && (node.do === 'set' || node.do === 'conclude'))
        book.concluding.set(name, [...new Set([...(book.concluding.get(name) ?? []), entry])]);
    });
  }
  return book;
}

export function without(book: Book, stopped: Entry[]): Book {
  const entries = book.entries.filter((entry) => !stopped.includes(entry));
  return { ...book, entries, sieve: new Sieve(entries) };
}
