import fc from 'fast-check';
import { expect, test } from 'vitest';
import { complete } from '../../../server/rules/language/complete.ts';
import { KEYWORDS } from '../../../server/rules/language/phrases.ts';
import { printRule } from '../../../server/rules/language/print.ts';
import { readRules } from '../../../server/rules/language/read.ts';
import { attribute, joined, the, word } from '../../../server/rules/language/syntax.ts';
import { STARTERS } from '../../../server/rules/starters.ts';
import { example } from './desk.ts';

function rulesIn(text) {
  const { rules, errors } = readRules(text);
  expect(errors).toEqual([]);
  return rules.map(({ rule }) => rule);
}

const same = (frame, ...wordings) => wordings.slice(1).map((other) => [frame(other), frame(wordings[0])]);
const condition = (...wordings) => same((one) => `If ${one} then ask me.`, ...wordings);
const action = (...wordings) => same((one) => `If the subject contains "x" then ${one}.`, ...wordings);
const whole = (...wordings) => same(String, ...wordings);

test.each([
  ...whole(
    'Rule Ask if unsure: If the sender of the message is outside my organisation and the task is overdue then ask me.',
    'RULE Ask if unsure\r\nIF: THE SENDER OF THE MESSAGE IS OUTSIDE MY ORGANIZATION &\r\n THE TASK IS OVERDUE\r\nTHEN: ASK ME;',
    '\uFEFF# note\nrule "Ask if unsure" [why] when the mail is from outside, and it is overdue, ask me first',
  ),
  ...whole(
    'Rule A: If the subject contains "x" then ask me',
    'Rule A If the subject contains “x” then ask me',
    "Rule A:\n\nAsk me if the subject includes 'x'.",
  ),
  ...whole(
    'If the subject contains "x" then pin the task and ask me',
    'If the subject contains "x"; then pin it; ask me;',
    'If the subject contains "x", pin it, and then ask me!',
  ),
  ...whole('Every Monday and Friday at 08:30, tell me "x"', 'At 8:30am every monday, friday then tell me "x"'),
  ...condition(
    'the sender of the message is "a@b.example"',
    'the sender is a@b.example',
    "the message's sender = “a@b.example”",
    'the email comes from "a@b.example"',
  ),
  ...condition(
    'the confidence of the task is at least 0.8',
    'confidence >= 80%',
    'the task confidence is greater than or equal to .8',
    'the confidence is no less than 0.8',
  ),
  ...condition(
    'the due date of the task is not known',
    'the deadline is unknown',
    "the due_date of the task isn't known",
    'the due-date is not set',
  ),
  ...condition(
    'the subject of the message does not contain "x"',
    'the subject doesn’t include "x"',
    'the subject lacks "x"',
  ),
  ...condition(
    'the subject contains "a" or the subject contains "b"',
    'the subject contains either "a" or "b"',
    'the subject contains "a" or contains "b"',
  ),
  ...condition(
    'the subject is not "a" and the subject is not "b"',
    'the subject is not "a" or "b"',
    'the subject is neither "a" nor "b"',
  ),
  ...condition(
    'the sender is in {"a@x.example", "b@x.example"}',
    'the sender is one of "a@x.example", "b@x.example"',
    'the sender is a member of ("a@x.example", "b@x.example")',
  ),
  ...condition(
    'there is not a task whose type is "meeting" and whose priority is "low"',
    'there are no tasks whose type is meeting and priority is low',
  ),
  ...condition('the type of the task is "meeting"', 'the type of the task is a meeting', 'the task’s kind is MEETING'),
  ...condition('the sender is not my manager', 'the sender isn’t my boss', 'the message is not from my line manager'),
  ...condition(
    'the sender is in my organisation',
    'the sender is inside our company',
    'the message is from inside my organization',
  ),
  ...condition('the subject of the message starts with "x"', 'the subject of message begins with "x"'),
  ...condition('the subject contains "x"', 'the subject contains the word "x"'),
  ...action(
    'set the priority of the task to "urgent"',
    'make it urgent',
    'mark the task as urgent',
    'the priority of the task is "Urgent"',
    'set its priority to urgent',
    'set priority to urgent',
  ),
  ...action(
    'set the due date of the task to 2 working days from now',
    'set the deadline to two business days from now',
    'make it due in 2 working days',
  ),
  ...action(
    'remind me in 1 week',
    'remind me a week from now',
    'remind me about it in one week',
    'remind me after 1 week',
    'remind me about the task in a week',
  ),
  ...action('remind me in 2 hours saying "x"', 'remind me "x" in 2 hours', 'remind me in 2 hours to "x"'),
  ...action(
    'schedule the meeting only between 13:00 and 16:00',
    'only schedule it from 1pm to 4 pm',
    'offer times between 1 and 4 only',
    'schedule the meeting only 13:00-16:00',
  ),
  ...action(
    'never schedule the meeting on Fridays',
    "don't book meetings on Friday",
    'avoid Fridays',
    'schedule the meeting not on Fridays',
  ),
  ...action(
    'set the length of the meeting to 1 hour',
    'make the meeting an hour long',
    'set the duration of the meeting to one hour',
  ),
  ...action('remind me in 3 days', 'remind me in 3 days from now'),
  ...action('set the length of the meeting to 90 minutes', 'make it 1 hour 30 minutes'),
  ...action('set the due date to 2027-03-10', 'set the due date to 10 March 2027', 'make it due on Mar 10th, 2027'),
  ...action('pin it and confirm the task', 'pin it then do not ask me'),
  ...action('offer afternoons and Tuesdays', 'schedule it only in the afternoon and only on Tuesdays'),
  ...condition('the due date is not known', 'there is no due date of the task'),
  ...action('dismiss the task', 'ignore it', 'delete the task', 'cancel the task', 'do not create a task'),
  ...action('ask me', 'do not confirm the task', 'ask me before doing anything', 'ask me whether to confirm it'),
  ...action('set the priority to "high"', 'give the task high priority', '/* why */ give it a high priority'),
  ...action('set the length of the meeting to 90 minutes', 'schedule the meeting for an hour and a half'),
  ...action('schedule it after 10:00 and before 15:00', 'schedule it no earlier than 10 and no later than 3pm'),
  ...action('set the due date to 1 working day from now', 'move the deadline to the next working day'),
  ...action('invite my manager', 'add my manager to the meeting'),
  ...action('tell me and remind me in 3 days', 'tell me immediately and remind me again in 3 days'),
  ...whole('If the due date is tomorrow then pin it', 'When the task is due tomorrow, pin it'),
  ...action('remind me tomorrow at 9am', 'remind me tomorrow morning'),
  ...action('remind me 2 hours before the due date', 'remind me 2 hours before it is due'),
  ...condition('the due date is today', 'the task is due today', 'it is due today'),
  ...condition('the due date is within 2 days', 'the task is due within 2 days', 'the task is due in 2 days'),
  ...condition('the due date is less than 2 days', 'the task is due in less than 2 days'),
  ...condition('the due date is on or before Friday', 'the task is due by Friday'),
  ...condition('the due date is before now', 'the due date is in the past'),
  ...condition('the due date is more than 2 weeks from now', 'the due date is more than 2 weeks away'),
  ...condition('the due date is not known', 'the task has no due date', 'the task does not have a deadline'),
  ...condition('the location of the meeting is empty', 'the meeting has no location'),
  ...condition('the length of the meeting is more than 1 hour', 'the meeting is longer than an hour'),
  ...condition('the time of the message is after 18:00', 'the message arrives after 6pm'),
  ...condition('the age of the task is more than 3 days', 'the task is older than 3 days'),
  ...condition('the number of recipients of the message is more than 5', 'the message has more than 5 recipients'),
  ...condition('the sender is outside my organisation', 'the message is from someone outside my organisation'),
  ...condition('the sender is in my reports', 'the sender reports to me'),
  ...condition('I am in the cc', 'I am cc’d'),
  ...condition('the message is important', 'the message is marked as high importance'),
  ...condition('the subject contains "a" or "b"', 'the subject contains any of "a", "b"'),
  ...condition('lowercase(the subject) is "a"', 'the lowercase of the subject is "a"'),
  ...condition(
    'the sender is Bo and (the subject contains "a" or the text contains "a")',
    'the sender is Bo and the subject or the body of the message contains "a"',
  ),
  ...action('tell me "x"', 'send "x" to the user', 'notify me that "x"', 'tell me: "x"'),
])('%j is another wording of the same rule', (other, plain) => {
  expect(rulesIn(other)).toEqual(rulesIn(plain));
});

test.each([
  ['If the subject contians "x" then ask me', 1, 16, /Expected a comparison.*Did you mean “contains”/],
  ['If the subject contains "x"\n  then dismis the task', 2, 8, /Expected an action.*Did you mean “dismiss”/],
  ['If the sendr of the message is "x" then ask me', 1, 8, /Did you mean “sender”/],
  ['If the sender of the mesage is "x" then ask me', 1, 22, /Did you mean “message”/],
  ['If the sender is my manger then ask me', 1, 21, /Did you mean “manager”/],
  ['If the colour of the task is "red" then ask me', 1, 8, /“colour” is not one. It has: type/],
  ['If the subject is "x" then set the priorty of the task to "low"', 1, 36, /Did you mean “priority”/],
  ['If the subject is "x" then set the priority to "urgnet"', 1, 48, /Did you mean “urgent”/],
  ['If the subject is "x" then set the sender of the message to "y"', 1, 36, /cannot change it/],
  ['If the subject is "x" then remind me every day', 1, 38, /Expected one time.*“Every day at 9:00”/],
  ['If the tone of the subject is "x" then ask me', 1, 8, /Expected one of number, .* found “tone”/],
  ['If the subject is "x" thn ask me', 1, 23, /Did you mean “then”/],
  ['If the subject contains "x then ask me', 1, 25, /never closed/],
  ['If the subject contains "x" then', 1, 33, /the rule ends here/],
  ['If the time is after 25:00 then ask me', 1, 22, /not a time of day/],
  ['On 2027-02-30, tell me "x"', 1, 4, /not a date/],
  ['Be sensible about vendors', 1, 1, /A rule reads like this: If the sender/],
  [`If ${'('.repeat(50)}`, 1, 24, /nested at most 20/],
  ['Rule A: Always ask me. Rule a: Always pin the task.', 1, 24, /another rule is called/],
])('%j is refused with its place and cause', (text, line, column, message) => {
  expect(readRules(text).errors).toEqual([
    expect.objectContaining({ line, column, message: expect.stringMatching(message) }),
  ]);
});

test('an error in one rule leaves the others readable, each with its own comments', () => {
  const { rules, errors } = readRules(
    '# first\nAlways ask me. [aside]\nIf nonsense.\n[last]\nIf the subject is "x" then pin it',
  );
  expect(rules.map(({ text }) => text)).toEqual([
    '# first\nAlways ask me. [aside]',
    '[last]\nIf the subject is "x" then pin it',
  ]);
  expect(errors.map(({ line }) => line)).toEqual([3]);
});

test('the starters and the examples read back as themselves', () => {
  expect(STARTERS).toHaveLength(12);
  for (const text of [STARTERS.join('\n'), example('telephone-call'), example('time-descriptor')])
    expect(rulesIn(rulesIn(text).map(printRule).join('\n'))).toEqual(rulesIn(text));
});

const pick = fc.constantFrom;
const node = (is, fields) => fc.record({ is: fc.constant(is), ...fields }, { noNullPrototype: true });
const deed = (verb, fields = {}) => fc.record({ do: fc.constant(verb), ...fields }, { noNullPrototype: true });
const text = node('text', { text: fc.string({ unit: pick(...'aZ 9"“”\\\n[]#.;\'é😀') }) });
const unit = pick('minute', 'hour', 'day', 'working day', 'week');
const duration = node('duration', { amount: fc.nat(99), unit });
const own = pick('size class', 'status', 'phone#').map((name) => attribute(name, the('parcel')));
const readable = fc.oneof(
  own,
  pick('subject', 'sender', 'cc', 'to list', 'time').map((name) => attribute(name, the('message'))),
  pick('due date', 'confidence', 'age').map((name) => attribute(name, the('task'))),
  pick(attribute('weekday', the('time')), attribute('domain', attribute('sender', the('message')))),
);

const tree = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      text,
      readable,
      duration,
      node('number', { value: fc.integer({ min: -9999, max: 9999 }).map((value) => value / 100) }),
      node('clock', { minutes: fc.nat(1439) }),
      node('date', { date: pick('2027-03-17', '2028-02-29') }),
      pick('now', 'tomorrow', 'me', 'my manager', 'my organisation', 'Friday', 'morning', 'weekday', 'true').map(word),
    ),
    node('operation', { operator: pick('+', '-', '*', '/'), left: tie('value'), right: tie('value') }),
    node('operation', { operator: pick('after', 'before'), left: duration, right: tie('value') }),
    node('list', { items: fc.array(tie('value'), { maxLength: 3 }) }),
    node('call', { name: pick('concat', 'max'), values: fc.array(tie('value'), { minLength: 1, maxLength: 3 }) }),
  ),
  condition: fc.oneof(
    { maxDepth: 3 },
    node('test', {
      left: fc.oneof(readable, tie('value')),
      comparison: pick('equals', 'less', 'more', 'at most', 'at least', 'in', 'within', 'contains', 'starts', 'ends'),
      negated: fc.boolean(),
      right: tie('value'),
    }),
    node('test', { left: readable, comparison: pick('known', 'empty'), negated: fc.boolean() }),
    fc
      .tuple(pick('all', 'any'), fc.array(tie('condition'), { minLength: 2, maxLength: 3 }))
      .map(([is, of]) => joined(is, of)),
    node('not', { of: tie('condition') }),
    node('exists', { type: pick('parcel', 'task'), where: tie('condition') }),
  ),
}));

const actions = fc.array(
  fc.oneof(
    deed('set', { target: own, value: tree.value }),
    deed('conclude', { target: own, value: tree.value, certainty: pick(0.7, -0.25) }),
    deed('add', { target: own, value: tree.value }),
    deed('remove', { target: own, value: tree.value }),
    deed('deduce', { target: own }),
    deed('forget', { target: own }),
    deed('delete', { target: fc.constant(the('parcel')) }),
    deed('decide', { verdict: pick('ask', 'confirm', 'dismiss', 'complete'), target: fc.constant(the('task')) }),
    deed('tell', { text: tree.value }),
    deed('remind', {
      at: node('operation', {
        operator: pick('after', 'before'),
        left: duration,
        right: fc.oneof(readable, fc.constant(word('now'))),
      }),
      text: tree.value,
    }),
    deed('schedule', {
      never: fc.boolean(),
      times: pick(
        [
          { or: false, word: 'Monday' },
          { or: true, from: 600 },
        ],
        [
          { or: false, from: 60, until: 90 },
          { or: false, word: 'morning' },
        ],
      ),
    }),
    deed('draft', { text: tree.value }),
    deed('send', { text: tree.value, to: text }),
    deed('stop'),
  ),
  { minLength: 1, maxLength: 3 },
);

const rule = fc.record(
  {
    name: pick('A', 'No more from Fred', 'If in doubt: ask', '9:00 check'),
    trigger: pick(
      { on: 'completed' },
      { on: 'days', days: ['Monday', 'Friday'], at: 510 },
      { on: 'days', days: [], at: 0 },
      { on: 'interval', amount: 2, unit: 'hour' },
      { on: 'date', date: '2027-03-17', at: 180 },
    ),
    condition: tree.condition,
    actions,
    otherwise: actions,
  },
  { requiredKeys: ['condition', 'actions'], noNullPrototype: true },
);

test('printing then parsing gives the same rule', () => {
  const beside = rulesIn('There is a parcel.');
  fc.assert(
    fc.property(rule, (one) => {
      const { rules, errors } = readRules(printRule(one), beside);
      expect(errors, printRule(one)).toEqual([]);
      expect(
        rules.map((read) => read.rule),
        printRule(one),
      ).toEqual([one]);
    }),
    { seed: 8, numRuns: 500 },
  );
}, 60_000);

test('random text gives rules or placed errors, and never a crash', () => {
  const words = STARTERS.join(' ').split(' ');
  const soup = fc
    .array(pick(...KEYWORDS, ...words, ...'(){},;."“[]#&-+/\n', 'constructor', '__proto__', "'s"), { maxLength: 30 })
    .map((some) => some.join(' '));
  const damaged = fc
    .tuple(pick(...STARTERS), fc.nat(150), fc.nat(12), soup)
    .map(([one, at, cut, junk]) => `${one.slice(0, at)} ${junk.slice(0, 20)} ${one.slice(at + cut)}`);
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), soup, damaged), (given) => {
      const { rules, errors } = readRules(given);
      for (const { line, column, message } of errors)
        expect(line >= 1 && column >= 1 && message.length > 10).toBe(true);
      if (/^[a-z]{12,}/i.test(given)) expect(rules.length + errors.length).toBeGreaterThan(0);
      expect(complete(given, given.length).from).toBeLessThanOrEqual(given.length);
    }),
    { seed: 8, numRuns: 1000 },
  );
  for (const piece of ['rule ', 'rule [', '(', '"', "' ", 'not ', 'a', 'a.', 'a-', '1', 'the a of ', 'x.', '#\n', '@'])
    expect(readRules(`If ${piece.repeat(30_000 / piece.length)}`).errors.length, piece).toBeGreaterThan(0);
}, 60_000);

test.each([
  ['If the sen', 'the sender of the message'],
  ['If the subject of the message con', 'contains'],
  ['If the subject contains "x" then dis', 'dismiss the task'],
  ['If the subject contains "x" then set the priority of the task to ', '"urgent"'],
])('%j is completed', (typed, first) => {
  expect(complete(typed, typed.length).options[0]).toBe(first);
});

test.each(['asks for a meeting', 'does not ask for a request'])('a mail that "%s" is read back so', (words) => {
  const [rule] = rulesIn(`If the mail ${words}, then ask me.`);
  expect(printRule(rule)).toBe(`If the message ${words}, then ask me.`);
});
