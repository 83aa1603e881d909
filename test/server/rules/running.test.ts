import { expect, test, vi } from 'vitest';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { why } from '../../../server/history/why/why.ts';
import { stateFact } from '../../../server/knowledge/corrections.ts';
import { applyPolicy } from '../../../server/policy/apply.ts';
import { answerInWords } from '../../../server/rules/answers.ts';
import { switchRule } from '../../../server/rules/editing.ts';
import { listRules } from '../../../server/rules/listing.ts';
import { STATE } from '../../../server/rules/session.ts';
import { markDone } from '../../../server/tasks/commands.ts';
import { office } from '../../specialists/office.ts';
import { ME, START } from '../harness.ts';
import { withRules } from './desk.ts';

vi.setConfig({ testTimeout: 60_000 });

const FORGED = [{ name: 'authentication-results', value: 'mx.corp.example; dmarc=fail' }];
const setPolicy = (h, policy) => applyPolicy({ radar: h.radar, actor: 'test' }, policy);

test('conditions read the mail, its task, its people and the clock', async () => {
  const holds = [
    'the sender is Bo',
    'the sender is "Bo Tran"',
    'the sender is "corp.example"',
    'the sender ends with "@corp.example"',
    'the sender is my manager',
    'the sender is internal',
    'the domain of the sender is in my organisation',
    'the name of the sender starts with "bo"',
    'the message is to me',
    'I am not in the cc',
    'the cc of the message contains "cy@other.example"',
    'the number of recipients of the message is 2',
    'there is a person whose domain is "other.example"',
    'the body contains "SECOND  floor"',
    'the message mentions "lift"',
    'the message has no attachments',
    'the message asks for a request',
    'the task is a request',
    'the task has a due date',
    'the due date is tomorrow',
    'the due date is on Friday',
    'the due date is before Monday',
    'the due date is within 2 days',
    'the due date is less than 2 days from now',
    'the due date - now is more than 20 hours',
    'the confidence * 100 is between 90 and 96',
    'the time is after 1pm',
    'the time is in the afternoon',
    'today is Thursday',
    'the day is a weekday',
    'the time is within working hours',
    'uppercase(substr(1, 5, the subject)) is "FLOOR"',
    'the length of the subject is 10',
    'there is not another task',
    'it is after 13:00',
    'it is Thursday',
    'the message arrives on a weekday',
    'the message has a cc',
    'the message has 2 recipients',
    'the task is due by Friday',
    'the end of the month is 2027-03-31',
    'the day of the week is between Monday and Friday',
    'the type of the task is not "meeting"',
    'the priority of the task is "normal"',
    'the priority of the task is less than "urgent"',
  ];
  const fails = [
    'the sender is Cy',
    'the sender is outside my organisation',
    'the due date is today',
    'the length of the meeting is not 30 minutes',
    'the task is overdue',
    'the time is on a weekend',
    'the sender is "example.corp"',
  ];
  const h = await withRules(
    [...holds, ...fails]
      .map((one, index) => `If ${one} and the confidence is known then tell me "<${index}>".`)
      .join('\n'),
  );
  await stateFact(h.space, { kind: 'person', about: ME.email, property: 'manager', value: 'bo@corp.example' });
  await h.ask(
    { due: later(START, DAY) },
    { text: 'The lift on the second\nfloor.', cc: [{ email: 'cy@other.example' }] },
  );
  const told = (await h.notices()).join();
  expect([...holds, ...fails].filter((_, index) => told.includes(`<${index}>`))).toEqual(holds);
});

test('"the message" stays the one that arrived, while a rule looks through other tasks', async () => {
  const h = await withRules(
    'If there is another task whose originator is the sender of the message then pin the task.',
  );
  await h.ask();
  expect((await h.ask({}, { subject: 'b', from: { email: 'cy@corp.example' } })).pinned).toBeUndefined();
  expect((await h.ask({}, { subject: 'c' })).pinned).toBe(true);
});

test('neither a display name nor a forged address gets a colleague’s rule', async () => {
  const h = await withRules('If the sender is "Bo" or "bo@corp.example" then confirm the task.', {
    settings: { threshold: 'always' },
  });
  expect((await h.ask()).state).toBe('RUNNING');
  expect((await h.ask({}, { subject: 'b', from: { name: 'Bo Tran', email: 'bo@free.example' } })).state).toBe(
    'CREATED',
  );
  expect((await h.ask({}, { subject: 'c', headers: FORGED })).state).toBe('CREATED');
});

test('confirm stops at the policy’s lowest threshold, and the organisation’s rules go first and are locked', async () => {
  const h = await withRules('If the subject is known then confirm the task and make it low.', {
    settings: { threshold: 'always' },
  });
  await setPolicy(h, {
    minThreshold: 0.8,
    rules: 'Rule Legal: If the subject contains "contract" then ask me and make it high.',
  });
  expect((await h.ask({ confidence: 0.85 })).state).toBe('RUNNING');
  expect((await h.ask({ confidence: 0.7 }, { subject: 'b' })).state).toBe('CREATED');
  expect(await h.ask({}, { subject: 'Contract' })).toMatchObject({ state: 'CREATED', level: 'high' });
  const [legal] = await listRules(h.read);
  expect(legal).toMatchObject({ name: 'Legal', locked: true, fired: 1 });
  await expect(h.write((tx) => switchRule(tx, legal.id, false))).rejects.toThrow(/organisation/);
});

test('of unordered rules the most specific wins wherever it stands, and of ordered ones the first', async () => {
  const rules = [
    'If the subject contains "plan" then make it low.',
    'If the subject contains "plan" and the sender is Bo then make it urgent.',
  ];
  const levelUnder = async (text) => (await (await withRules(text)).ask()).level;
  expect(await levelUnder(rules.join(' '))).toBe('urgent');
  expect(await levelUnder(rules.toReversed().join(' '))).toBe('urgent');
  expect(await levelUnder(`Rules are ordered. ${rules.join(' ')}`)).toBe('low');
});

test('one rule sets off another, and a rule does not fire again on its own change', async () => {
  const h =
    await withRules(`If the task's priority is urgent and the due date is known then postpone the due date by 1 working day and tell me "Moved".
    If the subject contains "plan" then make it urgent otherwise dismiss it.`);
  expect((await h.ask({ due: later(START, DAY) })).due).toBe('2027-03-08T17:00:00.000Z');
  expect(await h.notices()).toEqual(['Moved: “Send the floor plan” (from Bo Tran)']);
  expect(await h.ask({}, { subject: 'Other' })).toMatchObject({
    state: 'DELETED',
    progress: expect.stringContaining('dismissed it'),
  });
});

test.each([
  [
    'Rule Up: If the priority is normal then make it high. Rule Down: If the priority is high then make it normal.',
    ['Up', 'Down'],
  ],
  [
    'There is a tally whose n is 1. Rule Count: If the n of the tally is more than 0 and the subject is known then increase the n of the tally by 1.',
    ['Count'],
  ],
  ['There is a cell. Rule Split: If there is a cell and the subject is known then create a cell.', ['Split']],
  [
    'There is a note whose text is "ab". Rule Grow: If the text of the note contains "a" and the subject is known then set the text of the note to concat(the text of the note, the text of the note).',
    ['Grow'],
  ],
])('a runaway is stopped and named, and mail goes on: %s', async (text, names) => {
  const h = await withRules(`${text} Rule Fine: Always pin the task.`);
  expect(await h.ask()).toMatchObject({ state: 'RUNNING', pinned: true });
  expect((await listRules(h.read)).filter(({ on }) => !on).map(({ name }) => name)).toEqual(names);
  expect(await h.notices()).toEqual([expect.stringMatching(new RegExp(`${names.join('.*')}.*stopped`))]);
});

test('a rule that keeps waking itself is stopped too', async () => {
  const h = await withRules(
    'There is a tick whose moment is now. Rule Tick: If the moment of the tick is before now then set the moment of the tick to now.',
  );
  await h.wait(HOUR);
  expect(await h.notices()).toEqual([expect.stringContaining('“Tick” kept running')]);
});

test('deduce combines certainties, and asks once where no rule can tell', async () => {
  const h = await withRules(`If the subject contains "plan" then the risk of the task is "high" with certainty 0.6.
    If the tier of the sender is "gold" then the risk of the task is "high" (P=.5).
    Rule Weigh: If the subject is known then deduce the risk of the task and tell me concat("Risk ", the certainty of the risk of the task).`);
  await h.ask();
  await h.restart();
  const [question, ...others] = await h.read.questions.list();
  expect([question.text, question.choices[0].label, others]).toEqual([
    expect.stringContaining('What is the tier of Bo Tran'),
    'gold',
    [],
  ]);
  await h.write((tx) => answer(tx, question.id, question.choices[0].id));
  await h.ask({}, { subject: 'Another plan' });
  await h.ask({}, { subject: 'Third plan', from: { email: 'cy@corp.example' } });
  await h.write(async (tx) => answerInWords(tx, (await tx.questions.list())[0].id, 'tin'));
  expect((await h.notices()).map((text) => text.split(':')[0])).toEqual(['Risk 0.8', 'Risk 0.8', 'Risk 0.6']);
});

test('rules run at set times, periodically and on events, across a restart and a clock change', async () => {
  const h =
    await withRules(`Every Monday at 08:30, tell me "Week". On 2027-03-05 at 3am, tell me "Once". Every 10 days, tell me "Ten".
    When a task becomes overdue, tell me "Late". When a task is completed, create a task "File it" whose due date is tomorrow.`);
  const task = await h.ask({ due: later(START, HOUR) });
  await h.wait(2 * HOUR);
  await h.write(async (tx) => markDone(tx, await tx.tasks.get(task.id)));
  await h.restart();
  await h.wait(25 * DAY);
  const times = async (word) =>
    (await h.read.notices.list())
      .filter(({ text }) => text.startsWith(word))
      .map(({ at }) => at.slice(5, 16))
      .reverse();
  expect(await times('Week')).toEqual(['03-08T08:30', '03-15T08:30', '03-22T08:30', '03-29T07:30']);
  expect(await times('Once')).toEqual(['03-05T03:00']);
  expect(await times('Ten')).toEqual(['03-14T14:00', '03-24T14:00']);
  expect(await times('Late')).toEqual(['03-04T15:00', '03-05T17:00']);
});

test('a rule about mail fires once for mail with no task, never for the user’s own, and a reminder goes with its task', async () => {
  const h = await withRules('If the subject contains "plan" then tell me "Seen" and remind me tomorrow.');
  await h.receive({ subject: 'Plan B' });
  await h.receive({ subject: 'My plan', folder: 'sent', from: ME });
  const task = await h.ask();
  await h.write((tx) => markDone(tx, task));
  await h.wait(2 * DAY);
  expect(await h.notices()).toEqual([
    'Seen: “Plan B” (from Bo Tran)',
    'Seen: “Send the floor plan” (from Bo Tran)',
    'Reminder: “Plan B” (from Bo Tran)',
  ]);
});

test('"why?" shows the rule as it stood then', async () => {
  const h = await withRules('Rule Soon: If the subject contains "plan" then set the due date to tomorrow.');
  const { id } = await h.ask();
  await h.save('Rule Soon: If the subject contains "map" then ask me.');
  let explanation = await why(h.space, `field:${id}:due`);
  for (const step of [
    'A rule set its due date',
    'Your rule “Soon” had Radar set the due date of the task to Fri 5 Mar, 17:00',
  ]) {
    expect(explanation.because[0].text).toBe(step);
    explanation = await why(h.space, explanation.because[0].id);
  }
  expect(explanation.because.slice(0, 2).map(({ text }) => text)).toEqual([
    'The rule as it stood then (version 1): Rule Soon: If the subject contains "plan" then set the due date to tomorrow.',
    'The subject of the message is “Floor plan”',
  ]);
  expect(await listRules(h.read)).toMatchObject([{ fired: 1, versions: { length: 2 } }]);
});

test('a rule’s mail passes the gate, and its hours bound a booking', { timeout: 120_000 }, async () => {
  const rules = `If the subject contains "price" then reply "Thanks, I will look.".
    Never schedule meetings before 11am. If the sender is in my reports then offer Thursdays only.`;
  const o = await office({ settings: { autonomy: { book: 'auto' } }, people: { 'ada@firm.example': { rules } } });
  const asked = await o.mail('uma@client.example', 'Price list', 'Here is our new price list.');
  expect([asked.sent, asked.questions.map(({ kind }) => kind)]).toEqual([[], ['approve-action']]);
  const { sent } = await o.play({ answer: { user: 'ada@firm.example', with: 'yes' } });
  expect(sent).toMatchObject([{ to: ['uma@client.example'], text: 'Thanks, I will look.' }]);
  const { calendar } = await o.mail('bo@firm.example', 'Roadmap', 'Can we meet next week to go over the roadmap?');
  expect(calendar).toMatchObject([{ start: '2027-06-10T11:00:00+01:00' }]);
});

test('retention takes what rules noted and asked about a task along with the task', async () => {
  const h = await withRules(`If the subject contains "plan" then set the topic_code of the task to the subject
    and deduce the risk of the task. If the risk of the task is the topic_code of the task then pin it.`);
  const [old, open] = [await h.ask({}, { subject: 'Secret plan' }), await h.ask({ description: 'Paint the hall' })];
  await h.write((tx) => markDone(tx, old));
  await setPolicy(h, { retentionDays: 30 });
  const remembered = async () => JSON.stringify([await h.read.memory.get(STATE), await h.read.questions.ofTask(null)]);
  expect(await remembered()).toContain('Secret plan');
  await h.wait(32 * DAY);
  expect(await remembered()).not.toMatch(new RegExp(`Secret plan|${old.id}`));
  expect(await remembered()).toContain(open.id);
  expect(await h.read.questions.ofTask(null)).toHaveLength(1);
});
