import type { UserPolicy } from '../../core/policy.ts';
import type { Settings } from '../../core/settings.ts';
import { percent } from '../../core/wording.ts';
import { actionsOf, type Book, type Entry } from './engine/book.ts';
import { hoursNamed, timesNamed } from './engine/time.ts';
import { printAction, printValue } from './language/print.ts';
import type { Action, Condition, Test } from './language/syntax.ts';
import { outside } from './world/task-changes.ts';

const MOST_NAMED = 10;

const testsIn = (condition?: Condition): Test[] =>
  condition?.is === 'all' ? condition.of.flatMap(testsIn) : condition?.is === 'test' ? [condition] : [];

/** Whether two tests can be seen never to hold together. */
function excludes(a: Test, b: Test): boolean {
  if (printValue(a.left) !== printValue(b.left)) return false;
  const [x, y] = [a.right, b.right];
  if (a.comparison === b.comparison && JSON.stringify(x) === JSON.stringify(y)) return a.negated !== b.negated;
  if (a.comparison === 'known' && a.negated) return true;
  if (a.negated || b.negated) return false;
  if (x?.is === 'number' && y?.is === 'number')
    return (
      ['less', 'at most'].includes(a.comparison) &&
      ['more', 'at least'].includes(b.comparison) &&
      (x.value < y.value || (x.value === y.value && (a.comparison === 'less' || b.comparison === 'more')))
    );
  if (a.comparison !== 'equals' || b.comparison !== 'equals' || x?.is !== 'text' || y?.is !== 'text') return false;
  // A name and an address may be one person.
  return x.text.toLowerCase() !== y.text.toLowerCase() && /^[^@]+@/.test(x.text) === /^[^@]+@/.test(y.text);
}

const mayMeet = (a: Entry, b: Entry): boolean =>
  a.occasion === b.occasion &&
  !testsIn(a.condition).some((x) => testsIn(b.condition).some((y) => excludes(x, y) || excludes(y, x)));

function leavesNoTime(...limits: Extract<Action, { do: 'schedule' }>[]): boolean {
  const working = timesNamed('working hours');
  if (!working) return false;
  const barred = limits.map(({ times, never }) =>
    hoursNamed(times, never, working).map((hours) => (never ? hours : outside(hours))),
  );
  return [0, 1, 2, 3, 4].every((day) => outside(barred.flatMap((week) => week[day] ?? [])).length === 0);
}

function disagree(a: Action, b: Action): boolean {
  if (a.do === 'decide' && b.do === 'decide') return a.verdict !== b.verdict;
  if (a.do === 'schedule' && b.do === 'schedule') return leavesNoTime(a, b);
  return (
    a.do === 'set' &&
    b.do === 'set' &&
    printValue(a.target) === printValue(b.target) &&
    printValue(a.value) !== printValue(b.value) &&
    !a.certainty
  );
}

function between(first: Entry, second: Entry): string[] {
  const [a, b] = actionsOf(first.rule).flatMap((x) =>
    actionsOf(second.rule).flatMap((y) => (disagree(x, y) ? [x, y] : [])),
  );
  if (!a || !b || !mayMeet(first, second)) return [];
  const called = ({ name, locked, rule, version }: Entry): string =>
    version === 0 && !rule.name ? 'the new rule' : `${locked ? 'your organisation’s rule ' : ''}“${name}”`;
  const buildsOn = b.do === 'set' && b.target.is === 'attribute' && second.reads.has(b.target.name) && !first.locked;
  const result =
    a.do === 'schedule'
      ? 'no time is left for the meeting'
      : buildsOn
        ? 'the second can undo the first'
        : `${called(first)} wins`;
  return [
    `${called(first)} would ${printAction(a)}, and ${called(second)} would ${printAction(b)}. Where both apply, ${result}.`.replace(
      /^./,
      (letter) => letter.toUpperCase(),
    ),
  ];
}

function withPolicy({ name, rule }: Entry, policy: UserPolicy, { autonomy }: Settings): string[] {
  return actionsOf(rule).flatMap((action) => {
    const { minThreshold } = policy;
    if (action.do === 'decide' && action.verdict === 'confirm' && minThreshold !== 0) {
      const which =
        minThreshold === 'always' ? 'any task' : `a task of which Radar is less than ${percent(minThreshold)} sure`;
      return `Your organisation’s policy does not let “${name}” confirm ${which}. You will still be asked.`;
    }
    if (!['reply', 'draft', 'send', 'forward'].includes(action.do)) return [];
    const [kind, doing] =
      action.do === 'draft' ? (['draft', 'leave drafts'] as const) : (['send', 'send mail'] as const);
    const limit = (level: string): string => (level === 'never' ? `never ${doing}` : `ask you before it can ${doing}`);
    if (policy.paused) return `Your organisation has paused all outward action, so “${name}” cannot ${doing} for now.`;
    if (policy.maxAutonomy[kind] !== 'auto')
      return `Under your organisation’s policy, “${name}” must ${limit(policy.maxAutonomy[kind])}.`;
    if (autonomy[kind] !== 'auto') return `Under your settings, “${name}” must ${limit(autonomy[kind])}.`;
    return kind === 'send' && policy.outsideAutonomy.send !== 'auto'
      ? `Under your organisation’s policy, “${name}” must ${limit(policy.outsideAutonomy.send)} to outsiders.`
      : [];
  });
}

/** Where new rules are at odds with the other rules, or with what policy and settings allow. */
export function clashesOf(
  { entries }: Book,
  isNew: (entry: Entry) => boolean,
  policy: UserPolicy,
  settings: Settings,
): string[] {
  const clashes = [...new Set(entries.filter(isNew).flatMap((entry) => withPolicy(entry, policy, settings)))];
  for (const [index, first] of entries.entries()) {
    if (clashes.length >= MOST_NAMED) break;
    clashes.push(
      ...entries.slice(index + 1).flatMap((second) => (isNew(first) || isNew(second) ? between(first, second) : [])),
    );
  }
  return clashes.slice(0, MOST_NAMED);
}
