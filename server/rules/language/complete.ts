import { parseStatement } from './grammar.ts';
import { isOneOf, statementsOf, tokenise } from './lexer.ts';
import { Problem } from './problem.ts';
import { checkSize } from './read.ts';
import { EVENTS } from './syntax.ts';
import { T } from './tokens.ts';
import { ADJECTIVES, OBJECTS } from './vocabulary.ts';

const MOST_OPTIONS = 8;
const FIRST_OPTIONS = 3;
/** How many words back the phrase being typed may have begun. */
const LONGEST_PHRASE = 7;

const ATTRIBUTES = (['message', 'task', 'meeting', 'calendar'] as const).flatMap((type) =>
  Object.keys(OBJECTS[type])
    .filter((name) => name !== 'id' && (type !== 'meeting' || !(name in OBJECTS.task)))
    .map((name) => `the ${name} of the ${type}`),
);
const SETTABLE = [
  'the priority of the task',
  'the due date of the task',
  'the description of the task',
  'the length of the meeting',
  'the location of the meeting',
];
const VALUES = [
  'my manager',
  'outside my organisation',
  'in my team',
  'known',
  'not known',
  'less than',
  'more than',
  'before',
  'after',
  'between',
  'today',
  'tomorrow',
];

/** By what the parser expects next. */
const OPTIONS: [expected: RegExp, options: string[]][] = [
  [
    /^“If”/,
    [
      'If',
      'When a task is completed',
      'Every weekday at 08:30',
      'Rule',
      ...Object.values(EVENTS)
        .filter((event) => event !== EVENTS.start && event !== EVENTS.completed)
        .map((event) => `When ${event}`),
    ],
  ],
  [
    /condition/,
    [...ATTRIBUTES, 'the time', 'the day of the week', 'there is a task whose', 'there is not a task whose'],
  ],
  [/comparison/, ['is', 'is not', 'contains', 'does not contain', 'starts with', 'ends with']],
  [/“then”/, ['then', 'and', 'or']],
  [/“to”/, ['to']],
  [
    /action/,
    [
      'set',
      'ask me',
      'confirm the task',
      'dismiss the task',
      'tell me',
      'remind me in 3 days',
      'schedule the meeting only',
      'never schedule the meeting',
      'pin the task',
      'snooze the task until',
      'draft a reply',
      'create a task',
      'deduce',
    ],
  ],
  [
    /days or hours/,
    ['between 13:00 and 16:00', 'in the morning', 'in the afternoon', 'on Fridays', 'before 10:00', 'after 15:00'],
  ],
];

function optionsAfter(text: string): string[] {
  const last = statementsOf(tokenise(text)).at(-1) ?? [];
  const tokens = isOneOf(last.at(-1), T.End) ? [] : last;
  checkSize(tokens);
  const result = parseStatement(tokens);
  if ('rule' in result) return ['and', 'otherwise'];
  if (result.found) return [];
  if (isOneOf(tokens.at(-1), T.Set)) return SETTABLE;
  if (result.expected !== 'a value') return OPTIONS.find(([expected]) => expected.test(result.expected))?.[1] ?? [];
  const [, name] = /\b(priority|type)(?: of the task)? (?:is|is not|to)\s*$/i.exec(text.slice(-60).toLowerCase()) ?? [];
  if (name === 'priority' || name === 'type') return ADJECTIVES[name].map((one) => `"${one}"`);
  return [
    ...(isOneOf(tokens.at(-1), T.Is) ? VALUES : ['2 working days from now', 'tomorrow', 'my manager']),
    ...ATTRIBUTES,
  ];
}

/** What can be typed at the cursor. An option replaces the text from `from` to the cursor. */
export function complete(text: string, cursor: number): { from: number; options: string[] } {
  const offset = Math.max(0, Math.min(cursor, text.length) - 2000);
  const before = text.slice(offset, cursor);
  const starts = [...before.matchAll(/(?<!\S)\S/g)].slice(-LONGEST_PHRASE).map(({ index }) => index);
  try {
    for (const from of [...starts, ...(/\S$/.test(before) ? [] : [before.length])]) {
      const typed = before.slice(from).toLowerCase();
      const options = optionsAfter(before.slice(0, from)).filter(
        (one) => one.toLowerCase().startsWith(typed) && one.length > typed.length,
      );
      if (options.length > 0)
        return { from: offset + from, options: options.slice(0, before.trim() ? MOST_OPTIONS : FIRST_OPTIONS) };
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return { from: cursor, options: [] };
}
