import {
  type Action,
  type Comparison,
  type Condition,
  EVENTS,
  type Expression,
  keyOf,
  type Rule,
  type TimesPart,
  type Trigger,
} from './syntax.ts';

// The read-back. Parsing what is printed gives the same rule.

export const clockText = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

export const numberText = (value: number): string =>
  value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 15 });

export const quoted = (text: string): string => `"${text.replace(/["“”\\]/g, '\\$&').replace(/\r\n?|\n/g, '\\n')}"`;

export const lengthText = (amount: number, unit: string): string =>
  `${numberText(amount)} ${unit}${amount === 1 ? '' : 's'}`;

const tagged = ({ type, label }: { type: string; label?: string }): string =>
  label && label !== 'other' ? `${type} (${label})` : type;

const some = (sought: { type: string; label?: string }): string =>
  `${sought.label === 'other' ? 'another' : /^[aeiou]/.test(sought.type) ? 'an' : 'a'} ${tagged(sought)}`;

const WORDS: Record<string, string> = {
  morning: 'the morning',
  afternoon: 'the afternoon',
  evening: 'the evening',
  weekend: 'the weekend',
  weekday: 'a weekday',
};

/** An operand of something else. */
const part = (node: Expression): string =>
  node.is === 'operation' || (node.is === 'every' && node.where) ? `(${printValue(node)})` : printValue(node);

/** "2 days from" would read as a time. */
const beforeWord = (node: Expression): string => (node.is === 'duration' ? `(${printValue(node)})` : part(node));

/** Inside brackets or a comparison, a restriction would swallow what follows. */
const closed = (node: Expression): string => (node.is === 'every' ? part(node) : printValue(node));

export function printValue(node: Expression): string {
  switch (node.is) {
    case 'text':
      return quoted(node.text);
    case 'number':
      return numberText(node.value);
    case 'duration':
      return lengthText(node.amount, node.unit);
    case 'clock':
      return clockText(node.minutes);
    case 'date':
      return node.date;
    case 'word':
      return WORDS[node.word] ?? node.word;
    case 'noun':
      return node.written;
    case 'object':
      return `the ${node.label === 'other' ? 'other ' : ''}${tagged(node)}`;
    case 'attribute':
      return `the ${node.name === 'weekday' ? 'day of the week' : node.name === 'to list' ? 'addressees' : node.name} of ${part(node.of)}`;
    case 'every':
      return `every ${tagged(node)}${restriction(node)}`;
    case 'list':
      return `{${node.items.map(closed).join(', ')}}`;
    case 'call':
      return `${node.name}(${node.values.map(closed).join(', ')})`;
    case 'operation': {
      const isFromNow = node.operator === 'after' && node.right.is === 'word' && node.right.word === 'now';
      return `${part(node.left)} ${isFromNow ? 'from' : node.operator} ${part(node.right)}`;
    }
  }
}

const COMPARISONS: Record<Comparison, [string, string]> = {
  equals: ['is', 'is not'],
  less: ['is less than', 'is not less than'],
  more: ['is more than', 'is not more than'],
  'at most': ['is at most', 'is not at most'],
  'at least': ['is at least', 'is not at least'],
  between: ['is between', 'is not between'],
  within: ['is within', 'is not within'],
  in: ['is in', 'is not in'],
  contains: ['contains', 'does not contain'],
  starts: ['starts with', 'does not start with'],
  ends: ['ends with', 'does not end with'],
  known: ['is known', 'is not known'],
  empty: ['is empty', 'is not empty'],
};

const isTime = (node?: Expression): boolean =>
  node?.is === 'clock' ||
  node?.is === 'date' ||
  node?.is === 'word' ||
  (node?.is === 'operation' && node.operator.length > 1);

function predicate({ comparison, negated, right }: Extract<Condition, { is: 'test' }>): string {
  const plain = COMPARISONS[comparison][Number(negated)] ?? '';
  const verb = isTime(right) ? plain.replace('less than', 'before').replace('more than', 'after') : plain;
  if (comparison === 'between' && right?.is === 'list') return `${verb} ${right.items.map(closed).join(' and ')}`;
  if (!right) return verb;
  return `${negated && comparison === 'in' && right.is === 'word' ? 'is outside' : verb} ${closed(right)}`;
}

function restriction(sought: { type: string; label?: string; where?: Condition }): string {
  const { where } = sought;
  if (!where) return '';
  const traits = (where.is === 'all' ? where.of : [where]).map((test) => {
    const left = test.is === 'test' && test.left.is === 'attribute' ? test.left : undefined;
    const isOwn = left?.of.is === 'object' && keyOf(left.of) === keyOf(sought);
    return (
      test.is === 'test' &&
      left &&
      isOwn &&
      `whose ${printValue(left).replace(/^the | of the (?!week).*$/g, '')} ${predicate(test)}`
    );
  });
  return traits.every(Boolean) ? ` ${traits.join(' and ')}` : ` where (${printCondition(where)})`;
}

const ASKED_FOR = ['meeting', 'request'];

/** Of a message, `contains "meeting"` goes by what it asks for, and not by that word. */
function asksFor({ left, comparison, negated, right }: Extract<Condition, { is: 'test' }>): string | undefined {
  const type = right?.is === 'text' && ASKED_FOR.find((one) => one === right.text);
  if (!type || comparison !== 'contains' || left.is !== 'object' || left.type !== 'message') return undefined;
  return `${closed(left)} ${negated ? 'does not ask' : 'asks'} for a ${type}`;
}

export function printCondition(node: Condition): string {
  if (node.is === 'test') return asksFor(node) ?? `${closed(node.left)} ${predicate(node)}`;
  if (node.is === 'exists') return `there is ${some(node)}${restriction(node)}`;
  if (node.is === 'not')
    return node.of.is === 'exists'
      ? `there is not ${some(node.of)}${restriction(node.of)}`
      : `not (${printCondition(node.of)})`;
  const parts = node.of.map((one) =>
    one.is === 'all' || one.is === 'any' ? `(${printCondition(one)})` : printCondition(one),
  );
  return parts.join(node.is === 'all' ? ' and ' : ' or ');
}

function timesText({ word, from, until }: TimesPart): string {
  if (word) return /day$|end$/.test(word) ? `on ${word}s` : `in ${WORDS[word] ?? word}`;
  if (from !== undefined && until !== undefined) return `between ${clockText(from)} and ${clockText(until)}`;
  return from === undefined ? `before ${clockText(until ?? 0)}` : `after ${clockText(from)}`;
}

/** The everyday verb for a setting that has one. */
function shorthand(node: Action): string | undefined {
  if (node.do !== 'set' || node.certainty !== undefined || node.target.is !== 'attribute') return undefined;
  const { name, of } = node.target;
  const [type, isTrue] = [of.is === 'object' && keyOf(of), node.value.is === 'word' && node.value.word === 'true'];
  if (type === 'task' && name === 'snooze') return `snooze the task until ${closed(node.value)}`;
  if (type === 'task' && name === 'blocked time') return `block ${closed(node.value)} for the task`;
  if (type === 'task' && name === 'pinned' && isTrue) return 'pin the task';
  if (type !== 'meeting' || !isTrue) return undefined;
  return name === 'room' ? 'book a room' : name === 'online' ? 'make the meeting online' : undefined;
}

export function printAction(node: Action): string {
  const everyday = shorthand(node);
  if (everyday) return everyday;
  switch (node.do) {
    case 'set':
    case 'conclude': {
      const [target, value] = [printValue(node.target), closed(node.value)];
      const certainty = node.certainty === undefined ? '' : ` with certainty ${numberText(node.certainty)}`;
      return `${node.do === 'set' ? `set ${target} to` : `conclude that ${target} is`} ${value}${certainty}`;
    }
    case 'add':
      return `add ${closed(node.value)} to ${printValue(node.target)}`;
    case 'remove':
      return `remove ${beforeWord(node.value)} from ${printValue(node.target)}`;
    case 'forget':
    case 'deduce':
    case 'delete':
      return `${node.do} ${printValue(node.target)}`;
    case 'create':
      return [
        `create ${some(node)}`,
        node.values.map(({ name, value }) => `whose ${name} is ${closed(value)}`).join(' and '),
      ]
        .join(' ')
        .trim();
    case 'decide':
      return node.verdict === 'ask' ? 'ask me' : `${node.verdict} ${printValue(node.target)}`;
    case 'tell':
      return node.text
        ? `tell me ${node.text.is === 'text' || node.text.is === 'attribute' || node.text.is === 'call' ? printValue(node.text) : `(${printValue(node.text)})`}`
        : 'tell me';
    case 'remind': {
      const isClock = node.at.is === 'clock' || node.at.is === 'attribute';
      const { at } = node;
      const isSoon =
        at.is === 'operation' && at.operator === 'after' && at.left.is === 'duration' && printValue(at.right) === 'now';
      return `remind me ${isClock ? 'at ' : ''}${isSoon ? `in ${printValue(at.left)}` : closed(at)}${node.text ? ` saying ${node.text.is === 'text' ? printValue(node.text) : `(${printValue(node.text)})`}` : ''}`;
    }
    case 'schedule': {
      const times = node.times
        .map((one, index) => `${index === 0 ? '' : one.or ? 'or ' : 'and '}${timesText(one)}`)
        .join(' ');
      return node.never ? `never schedule the meeting ${times}` : `schedule the meeting only ${times}`;
    }
    case 'reply':
      return `reply ${closed(node.text)}`;
    case 'draft':
      return `draft a reply ${closed(node.text)}`;
    case 'send':
      return `send ${part(node.text)} to ${closed(node.to)}`;
    case 'forward':
      return `forward the message to ${closed(node.to)}`;
    case 'stop':
      return 'stop';
  }
}

function printTrigger(trigger: Trigger): string {
  if (trigger.on === 'days') return `every ${trigger.days.join(' and ') || 'day'} at ${clockText(trigger.at)}`;
  if (trigger.on === 'interval') return `every ${lengthText(trigger.amount, trigger.unit)}`;
  if (trigger.on === 'date') return `on ${trigger.date} at ${clockText(trigger.at)}`;
  return `when ${EVENTS[trigger.on]}`;
}

const printActions = (actions: Action[]): string => actions.map(printAction).join(' and ');

/** The rule in full, without its name. */
export function readBack({ trigger, condition, actions, otherwise }: Rule): string {
  const clauses = [
    trigger && printTrigger(trigger),
    condition && `if ${printCondition(condition)}`,
    `${condition ? 'then ' : trigger || actions[0]?.do === 'schedule' ? '' : 'always '}${printActions(actions)}`,
    otherwise && `otherwise ${printActions(otherwise)}`,
  ];
  return `${clauses.filter(Boolean).join(', ')}.`.replace(/^./, (first) => first.toUpperCase());
}

export function printRule(rule: Rule): string {
  const name =
    rule.name &&
    (/^[\p{L}\d ]+$/u.test(rule.name) &&
    !/\b(?:if|then|when|whenever|unless|every|each|always|there|at|on|starts)\b/i.test(rule.name)
      ? rule.name
      : `"${rule.name}"`);
  return name ? `Rule ${name}: ${readBack(rule)}` : readBack(rule);
}
