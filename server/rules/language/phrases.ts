import type { TokenType } from 'chevrotain';
import { WEEKDAYS } from '../../../core/time/local-time.ts';
import { T } from './tokens.ts';

// Every wording of each token. `a/b` is a choice of words, `a_b` two words in a choice, and `a?` may be left out.

type Row = [type: TokenType, wordings: string, meaning?: string | number];

const WHEN = 'when/whenever/once';
const MAIL = 'a/an/the/any? new? message/mail/email/e-mail';
const TASK = `${WHEN} a/the/any new? task`;
const SOMEONE = 'someone/somebody/anyone/anybody';
const THAN = (more: string): string => `${more} than`;
const [LESS, MORE] = [
  'less/lower/smaller/fewer/shorter/earlier/sooner',
  'more/greater/higher/larger/bigger/longer/later',
];
const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const STRUCTURE: Row[] = [
  [T.Order, 'the/these/my? rules are ordered | ordered rules', 'ordered'],
  [T.Order, 'the/these/my? rules are unordered/not_ordered | unordered rules', 'unordered'],
  [T.If, 'if/when/whenever | only if/when', 'if'],
  [T.If, 'unless | except if/when', 'unless'],
  [T.Then, 'then'],
  [T.Otherwise, 'otherwise/else'],
  [T.And, 'and/&/&&/but | and also/then'],
  [T.Or, 'or/nor'],
  [T.Not, "not | does/do not | doesn't/don't | it is not true/the_case that"],
  [T.ThereIs, "there is/are/exists | there's", 'is'],
  [T.ThereIs, "there is/are not/no | there isn't/aren't | there's no", 'is not'],
  [T.Whose, 'whose'],
  [T.Where, 'where | such that | for which'],
  [T.Of, 'of'],
  [T.The, 'the/this/its | the set/list of'],
  [T.A, 'a/an/any/some'],
  [T.A, 'another', 'other'],
  [T.My, 'my/our'],
  [T.It, 'it/them'],
  [T.Every, 'every/each | all the?'],
  [T.Owns, "'s"],
  [T.From, 'from'],
  [T.To, 'to/into | sent/addressed to'],
  [T.Ago, 'ago', 'before'],
  [T.Ago, 'later', 'after'],
  [T.As, 'as/saying/that/with'],
  [T.For, 'for'],
  [T.By, 'by'],
  [T.Until, 'until/till'],
  [T.Only, 'only'],
  [T.Never, 'never/except'],
  [T.Certainty, 'with a? certainty/confidence/probability/cf factor? of? | p/cf ='],
  [T.Plus, '+/plus'],
  [T.Minus, '-/minus'],
  [T.Product, '*/× | multiplied by', '*'],
  [T.Product, 'divided by', '/'],
  [T.Event, `${WHEN} ${MAIL} arrives/comes_in/is_received | ${WHEN} i get/receive ${MAIL}`, 'arrives'],
  [T.Event, `${WHEN} i send ${MAIL}`, 'sent'],
  [T.Event, `${TASK} is created/made/found | ${TASK} arrives`, 'created'],
  [T.Event, `${TASK} is/gets confirmed | ${WHEN} i confirm a task`, 'confirmed'],
  [T.Event, `${TASK} is completed/done/finished | ${WHEN} i complete/finish a task`, 'completed'],
  [T.Event, `${TASK} is dismissed | ${WHEN} i dismiss a task`, 'dismissed'],
  [T.Event, `${TASK} is snoozed | ${WHEN} i snooze a task`, 'snoozed'],
  [T.Event, `${TASK} is chased`, 'chased'],
  [T.Event, `${TASK} is/becomes overdue/due`, 'overdue'],
  [T.Event, `${WHEN} my/the calendar changes`, 'calendar'],
  [T.Event, `${WHEN} the rule starts`, 'start'],
];

const COMPARISONS: Row[] = [
  [
    T.Is,
    'is/are/am/was/equals/=/==/comes/came/falls/arrives/arrived | was sent/received | is/are/was marked/flagged as? | is/are equal to | is/are the same as',
    'is',
  ],
  [
    T.Is,
    "is/are/am/was not/neither | isn't/aren't/wasn't/!=/<>/≠ | is/are not equal to | does_not/doesn't equal/come",
    'is not',
  ],
  [
    T.Compares,
    'contains/contain/includes/include/mentions/mention/says/say/has/have the_word/the_words/the_phrase/the_text?',
    'contains',
  ],
  [T.Compares, 'contains/contain/includes/include/mentions/mention any/one of the_words?', 'contains'],
  [T.Compares, 'asks/ask for | requests/proposes | matches/match', 'contains'],
  [T.Compares, 'has/have/contains no | contains/includes/mentions none of | lacks', 'lacks'],
  [T.Compares, 'starts/start/begins/begin with any_of/one_of?', 'starts'],
  [T.Compares, 'ends/end with/in any_of/one_of?', 'ends'],
  [T.Compares, '<', 'less'],
  [T.Compares, '>/exceeds/exceed', 'more'],
  [T.Compares, '<=/≤', 'at most'],
  [T.Compares, '>=/≥', 'at least'],
  [T.Compares, 'belongs/belong to', 'in'],
  [T.Than, `${THAN(LESS)} | below/under`, 'less'],
  [T.Than, `${THAN(MORE)} | above/over`, 'more'],
  [T.Than, `${THAN(LESS)} or equal to | at most | no ${THAN(MORE)} | on/at or before`, 'at most'],
  [T.Than, `${THAN(MORE)} or equal to | at least | no ${THAN(LESS)} | on/at or after`, 'at least'],
  [T.State, 'known/given', 'known'],
  [T.State, 'unknown/missing', 'unknown'],
  [T.Compares, 'is set | exists', 'known'],
  [T.Compares, "is not set | isn't set", 'unknown'],
  [T.State, 'empty/blank', 'empty'],
  [T.In, `${SOMEONE}? in/inside | among/during | inside/one/any/part of | a member of`],
  [T.On, 'on'],
  [T.At, 'at'],
  [T.Outside, `${SOMEONE}? outside of? | none of`],
  [T.Before, 'before'],
  [T.After, 'after'],
  [T.Between, 'between'],
  [T.Within, 'within the_next? | in the next'],
  [T.About, 'about'],
];

const VALUES: Row[] = [
  ...NUMBERS.map((name, value): Row => [T.Number, name, value]),
  [T.Number, 'half a/an', 0.5],
  [T.Clock, 'noon/midday', 720],
  [T.Clock, 'midnight', 0],
  [T.Unit, 'minute/minutes/min/mins', 'minute'],
  [T.Unit, 'hour/hours/hr/hrs', 'hour'],
  [T.Unit, 'day/days | calendar day/days', 'day'],
  [T.Unit, 'working/business/work day/days | workday/workdays', 'working day'],
  [T.Unit, 'week/weeks', 'week'],
  [T.Unit, 'month/months', 'month'],
  [T.Word, 'day of the? week', 'weekday'],
  [T.Word, 'time of day', 'time of day'],
  [T.Constant, 'now/currenttime | right now | the? current time', 'now'],
  [T.Constant, 'today | the? current date | the? end of the? day', 'today'],
  [T.Constant, 'tomorrow', 'tomorrow'],
  [T.Constant, 'yesterday', 'yesterday'],
  [T.Constant, 'this week | the? end of the/this? week', 'this week'],
  [T.Constant, 'next week | the? end of next week', 'next week'],
  [T.Constant, 'the? end of the/this month', 'the end of the month'],
  [T.Constant, 'me/myself/i | the user', 'me'],
  [T.Constant, 'my line? manager/boss/supervisor', 'my manager'],
  [T.Constant, 'my team/teammates/peers', 'my team'],
  [T.Constant, 'my direct? reports', 'my reports'],
  [T.Constant, 'my/our/the organisation/organization/company/org | my colleagues', 'my organisation'],
  [T.Constant, 'true/yes', 'true'],
  [T.Constant, 'false/no', 'false'],
  [T.Times, 'my/the? working/business/office/work hours', 'working hours'],
  ...WEEKDAYS.map((day): Row => [T.Times, `next? ${day}/${day}s`.toLowerCase(), day]),
  ...['morning', 'afternoon', 'evening', 'weekend'].map((name): Row => [T.Times, `the/a? ${name}/${name}s`, name]),
  [T.Times, 'a? weekday/weekdays', 'weekday'],
];

const DO_NOT = "do_not/don't/never";
const ASK = [
  'ask me first/about_it/about_the_task/for_confirmation/what_to_do?',
  'ask me whether? to confirm it/the_task?',
  'ask me before confirming/accepting/acting_on it/the_task?',
  'ask me before acting/doing_anything/going_ahead',
  `check with me first? | ${DO_NOT} confirm`,
].join(' | ');

const VERBS: Row[] = [
  [T.Set, 'set/change'],
  [T.Conclude, 'conclude/assume that?'],
  [T.Mark, 'mark/make/treat/give/flag'],
  [T.Shift, 'increase/raise/extend/postpone/delay', '+'],
  [T.Shift, 'decrease/lower/reduce/shorten', '-'],
  [T.Add, 'add/put'],
  [T.Remove, 'remove/delete'],
  [T.Forget, 'forget/clear/unset'],
  [T.Deduce, 'deduce | work/find out | ask me for'],
  [T.Create, 'create'],
  [T.Decide, ASK, 'ask'],
  [T.Decide, `confirm/accept | ${DO_NOT} ask me`, 'confirm'],
  [T.Decide, 'dismiss/ignore/discard/drop/reject', 'dismiss'],
  [T.Decide, 'complete/close/finish', 'complete'],
  [T.Tell, 'tell/notify/alert/warn/send me | let me know'],
  [T.Remind, 'remind me | remind me about/of the task/message/meeting'],
  [T.Schedule, 'schedule/offer/book/hold/keep/arrange/propose | offer/propose times'],
  [T.Schedule, 'avoid', 'never'],
  [T.Snooze, 'snooze'],
  [T.Preset, 'pin', 'pinned'],
  [T.Preset, 'book/find/reserve a room for?', 'room'],
  [T.Invite, 'invite'],
  [T.Block, 'block/reserve'],
  [T.Reply, 'reply/answer | send a reply', 'reply'],
  [T.Reply, 'draft | draft/prepare a reply', 'draft'],
  [T.Send, 'send'],
  [T.Forward, 'forward'],
  [T.Stop, 'stop | return success/failure'],
];

const IDIOMS: Row[] = [
  [T.Idiom, 'in the past', 'before now'],
  [T.Idiom, 'in the future', 'after now'],
  [T.Idiom, 'before it/the_task is due', 'before the due date'],
  [T.Idiom, 'after it/the_task is due', 'after the due date'],
  [T.Idiom, 'tomorrow morning', 'tomorrow at 9:00'],
  [T.Idiom, 'tomorrow afternoon', 'tomorrow at 13:00'],
  [T.Idiom, 'the? next working/business day', '1 working day from now'],
  [T.Idiom, 'move the due_date/deadline', 'set the due date'],
  // With a word after it, "when the task is due" is a condition and no event.
  ...['today', 'tomorrow', 'within', 'in', 'before', 'by'].map(
    (next): Row => [T.Idiom, `${TASK} is due ${next}`, `if the task is due ${next}`],
  ),
  [T.Idiom, 'an/one hour and a half', '90 minutes'],
  [T.Idiom, 'reports to me', 'is in my reports'],
  [T.Idiom, "does_not/doesn't report to me", 'is not in my reports'],
  [T.Idiom, "cc'd/cced", 'in the cc'],
  [T.Idiom, 'the/this task is older than', 'the age of the task is more than'],
  [T.Idiom, 'the/this task is newer/younger than', 'the age of the task is less than'],
  [T.Idiom, `cancel the task | ${DO_NOT} create/make a/the task`, 'dismiss the task'],
];

export interface Branch {
  next: Map<string, Branch>;
  row?: Row;
}

function grow(branch: Branch, [part, ...rest]: string[], row: Row): void {
  if (part === undefined) {
    branch.row ??= row;
    return;
  }
  if (part.endsWith('?')) grow(branch, rest, row);
  for (const choice of part.replace(/\?$/, '').split('/')) {
    const end = choice.split('_').reduce((from, text) => {
      const to = from.next.get(text) ?? { next: new Map() };
      from.next.set(text, to);
      return to;
    }, branch);
    grow(end, rest, row);
  }
}

const ROWS = [...STRUCTURE, ...COMPARISONS, ...VALUES, ...VERBS, ...IDIOMS];

/** All the wordings, as a tree of words. */
export const PHRASES: Branch = { next: new Map() };
for (const row of ROWS) for (const wording of row[1].split(' | ')) grow(PHRASES, wording.split(' '), row);

const wordsIn = (rows: Row[]): string[] => [...new Set(rows.flatMap((row) => row[1].match(/[a-z]{2,}/g) ?? []))];

export const KEYWORDS = wordsIn(ROWS);
export const COMPARISON_WORDS = [...wordsIn(COMPARISONS), 'of', 'the', 'whose'];
export const VERB_WORDS = VERBS.flatMap(([, wordings]) =>
  wordings.split(' | ').flatMap((one) => one.split(' ')[0]?.split('/') ?? []),
);
