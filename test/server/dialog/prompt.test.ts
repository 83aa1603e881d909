import { describe, expect, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { askLeave } from '../../../server/actions/approval.ts';
import { markDone } from '../../../server/tasks/commands.ts';
import { DATABASES, openRadar, proposal, START } from '../harness.ts';
import { serve } from '../http/client.ts';
import { asker, asking, entry, telling } from './asker.ts';

// START is a Thursday, at 14:00 for the user.
async function desk({ entries = async () => [], ...options } = {}) {
  const h = await openRadar({ specialists: [asker], connect: () => ({ calendar: { entries } }), ...options });
  const { call } = await serve(h);
  const get = async (path) => (await call(`GET ${path}`)).body;
  let mails = 0;
  return {
    h,
    call,
    get,
    arrives: (fields) => h.receive({ subject: `Mail ${mails++}`, proposals: [proposal(fields)] }),
    /** As an open page does, after this long. */
    async promptAfter(milliseconds) {
      await h.wait(milliseconds);
      if ((await get('/prompt')).due) await call('POST /prompt');
      return (await get('/prompt')).prompt;
    },
    reply: ({ id }, reply) => call(`POST /prompt/${id}/reply`, { reply }),
    habits: async () =>
      (await get('/knowledge?kind=preference')).subjects
        .flatMap(({ facts }) => facts)
        .filter(({ property }) => property !== 'pace'),
  };
}

describe.each(DATABASES)('on %s', (database) => {
  test('questions and notices gather into one prompt, from which what is moot drops out', async () => {
    const d = await desk({ database });
    await d.arrives({ contents: asking('Which room?') });
    expect(await d.promptAfter(5 * MINUTE)).toBeNull();
    await d.arrives({ contents: asking('Which day?') });
    await d.arrives({ contents: telling('The room has changed.') });
    const prompt = await d.promptAfter(10 * MINUTE);
    expect(prompt).toMatchObject({ questionCount: 2, notices: [{ at: later(START, 5 * MINUTE) }] });

    await d.h.write((tx) => markDone(tx, prompt.questions[0].task));
    expect((await d.promptAfter(0)).questions.map(({ text }) => text)).toEqual(['Which day?']);
    await d.reply(prompt, 'answered');
    expect(await d.promptAfter(0)).toBeNull();
    expect((await d.get('/status')).counts).toMatchObject({ questions: 1, notices: 0 });
  });

  test('ten confirmations are put forward a day, the most worthwhile first, and the rest stay findable', async () => {
    const d = await desk({ database });
    for (let n = 0; n < 12; n += 1) await d.arrives({ description: `Task ${n}`, confidence: 0.6 + n / 50 });
    await d.arrives({ description: 'Due soon', confidence: 0.55, due: later(START, DAY) });
    const named = ({ questions }) => questions.map(({ task }) => task.description);
    const review = await d.get('/review');
    expect(named(review).slice(0, 3)).toEqual(['Due soon', 'Task 11', 'Task 10']);
    expect(review).toMatchObject({ total: 10, heldBack: 3 });
    expect(named(await d.get('/review?show=all')).slice(10)).toEqual(['Task 2', 'Task 1', 'Task 0']);
    expect(named(await d.get('/questions')).slice(0, 2)).toEqual(['Task 0', 'Task 1']);
    expect(await d.promptAfter(HOUR)).toBeNull();

    const [first, ...others] = review.questions;
    await d.call(`POST /tasks/${first.taskId}/confirm`, { version: first.task.version });
    await d.call('POST /tasks', { type: 'request', description: 'One of my own' });
    expect((await d.get('/review')).total).toBe(9);
    for (const { id } of others) await d.call(`POST /questions/${id}/answer`, { choice: 'yes' });
    expect((await d.get('/status')).counts).toMatchObject({ questions: 3, toReview: 0 });
    await d.h.wait(DAY);
    expect(await d.get('/review')).toMatchObject({ total: 3, heldBack: 0 });
  });
});

test('an unsure task never prompts, even with an unclear date that is near', async () => {
  const d = await desk();
  await d.arrives({ confidence: 0.7, dueOptions: [later(START, 40 * MINUTE), later(START, 30 * DAY)] });
  expect(await d.promptAfter(30 * MINUTE)).toBeNull();
  expect((await d.get('/review')).questions.map(({ kind }) => kind)).toEqual(['confirm-task', 'fix-contents']);
});

test.each([
  ['a meeting', {}],
  ['focus time that is shown as free', { subject: 'Focus time', attendees: [], showAs: 'free' }],
])('it holds back during %s', async (_, fields) => {
  const d = await desk({ entries: async () => [entry(0, HOUR, fields)] });
  await d.arrives({ contents: asking() });
  expect(await d.promptAfter(45 * MINUTE)).toBeNull();
  expect(await d.promptAfter(15 * MINUTE)).toMatchObject({ questionCount: 1 });
});

test.each([{ status: 'cancelled' }, { showAs: 'free' }])('an entry with %o holds nothing back', async (fields) => {
  const d = await desk({ entries: async () => [entry(0, HOUR, fields)] });
  await d.arrives({ contents: asking() });
  expect(await d.promptAfter(15 * MINUTE)).toMatchObject({ questionCount: 1 });
});

test('in a meeting only an urgent notice, and what would be too late afterwards, get through', async () => {
  const d = await desk({ entries: async () => [entry(0, 2 * HOUR)] });
  await d.arrives({ contents: asking('Can wait') });
  await d.arrives({ contents: telling('Your mail bounced.', true) });
  const urgent = await d.promptAfter(0);
  expect(urgent).toMatchObject({ questionCount: 0, notices: [{ text: 'Your mail bounced.' }] });
  expect(await d.promptAfter(30 * MINUTE)).toEqual(urgent);
  await d.reply(urgent, 'answered');

  const due = later(START, 90 * MINUTE);
  await d.arrives({ contents: asking('Cannot wait'), due });
  expect(await d.promptAfter(15 * MINUTE)).toMatchObject({ questions: [{ text: 'Cannot wait' }], deadline: due });
  await d.h.wait(20 * MINUTE);
  expect(await d.habits()).toEqual([]);
});

test("a plan's expiry is its question's deadline", async () => {
  const d = await desk({ entries: async () => [entry(0, 2 * HOUR)] });
  const plan = { id: 'plan', taskId: null, key: 'k', state: 'asking', steps: [], created: START };
  const expires = later(START, HOUR);
  await d.h.write(async (tx) => {
    await tx.plans.add({ ...plan, expires }, 1);
    await askLeave(tx, { ...plan, expires });
  });
  expect(await d.promptAfter(15 * MINUTE)).toMatchObject({
    questions: [{ kind: 'approve-action' }],
    deadline: expires,
  });
});

test('a calendar that cannot be read does not count as free', async () => {
  const d = await desk({ entries: () => Promise.reject(new PortFailure('unavailable', 'No answer.')) });
  await d.arrives({ contents: asking() });
  expect(await d.promptAfter(HOUR)).toBeNull();
  await d.arrives({ contents: telling('Your mail bounced.', true) });
  expect(await d.promptAfter(0)).toMatchObject({ noticeCount: 1, questionCount: 0 });
});

test('the calendar is not read while nothing could be put, and then not on every call', async () => {
  let reads = 0;
  const entries = async () => {
    reads += 1;
    return [entry(0, HOUR)];
  };
  const d = await desk({ entries });
  await d.arrives({ confidence: 0.7 });
  await d.promptAfter(MINUTE);
  expect(reads).toBe(0);
  await d.arrives({ contents: asking() });
  for (let n = 0; n < 4; n += 1) await d.promptAfter(MINUTE);
  expect(reads).toBe(1);
});

test('what is put off comes back once, and then stays in the queue', async () => {
  const d = await desk({ settings: { learning: false } });
  await d.arrives({ contents: asking() });
  const first = await d.promptAfter(15 * MINUTE);
  await d.reply(first, 'put-off');
  expect((await d.reply(first, 'put-off')).status).toBe(200);
  expect(await d.promptAfter(HOUR)).toBeNull();
  await d.reply(await d.promptAfter(HOUR), 'put-off');
  expect(await d.promptAfter(DAY)).toBeNull();
  expect((await d.get('/review')).total).toBe(1);
  expect(await d.habits()).toEqual([]);
});

test('an ignored prompt goes away, and one that was answered elsewhere is not held against its hour', async () => {
  const d = await desk();
  await d.arrives({ contents: asking() });
  const { questions } = await d.promptAfter(15 * MINUTE);
  await d.call(`POST /questions/${questions[0].id}/answer`, { choice: 'oak' });
  await d.arrives({ contents: asking() });
  expect(await d.promptAfter(2 * HOUR)).not.toBeNull();
  expect(await d.habits()).toEqual([]);
  expect(await d.promptAfter(15 * MINUTE)).toBeNull();
  expect(await d.habits()).toHaveLength(1);
});

test('it learns to avoid an hour at which it is put off, says so, and forgets when told to', async () => {
  const d = await desk();
  for (const [due, expected] of [
    [null, /no clear habit yet/],
    [later(START, 7 * DAY + HOUR), /you tend not to answer .*from 14:00 to 15:00/],
  ]) {
    await d.arrives({ contents: asking(), due });
    const prompt = await d.promptAfter(15 * MINUTE);
    await d.reply(prompt, 'put-off');
    await d.h.write((tx) => markDone(tx, prompt.questions[0].task));
    expect(await d.habits()).toMatchObject([{ text: expect.stringMatching(expected) }]);
    await d.h.wait(7 * DAY - 15 * MINUTE);
  }

  await d.arrives({ contents: asking() });
  expect(await d.promptAfter(15 * MINUTE)).toBeNull();
  const [fact] = await d.habits();
  await d.call(`DELETE /facts/${encodeURIComponent(fact.id)}`);
  expect(await d.promptAfter(5 * MINUTE)).toMatchObject({ questionCount: 1 });
});

test('bad settings and replies are refused with their cause', async () => {
  const d = await desk();
  const refusal = await d.call('PUT /settings', { quietHours: 'evenings' });
  expect(JSON.stringify(refusal)).toMatch(/"status":400.*Give hours as/);
  expect((await d.call('PUT /settings', { confirmationsPerDay: -1 })).status).toBe(400);
  expect((await d.reply({ id: 'any' }, 'never')).status).toBe(400);
});
