import { expect, onTestFinished, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { submit } from '../../../server/actions/gate.ts';
import { byRadar } from '../../../server/space.ts';
import { confirm, markDone } from '../../../server/tasks/commands.ts';
import { runJob } from '../../../server/work/run-job.ts';
import { DATABASES, ME } from '../harness.ts';
import { BO, EVENT, gate, send } from './gate.ts';

const timeout = () => Promise.reject(new PortFailure('unknown', 'No answer.'));

/** The gate, with some of a port's calls passed through `spoil(call, number)`. */
function spoiled(port, name, spoil, options = {}) {
  let calls = 0;
  const adapt = (all) => ({
    ...all,
    [port]: { ...all[port], [name]: (...given) => spoil(() => all[port][name](...given), ++calls) },
  });
  return gate({ autonomy: 'auto', adapt, ...options }).then((g) => ({ ...g, calls: () => calls }));
}

/** Stores a plan and leaves its job undone, for the test to run as any process might. */
async function planned({ h }, action) {
  await h.space.write((tx) => submit(tx, { taskId: null, specialist: null, key: 'k', actions: [action] }, byRadar()));
  return (now = h.space.now) => h.read.work.next(now);
}

test.each(DATABASES)('of two processes that have taken the same job, one sends (%s)', async (database) => {
  const g = await gate({ autonomy: 'auto', database });
  const work = await (await planned(g, send()))();
  await Promise.all([runJob(g.h.space, work), runJob(g.h.space, work)]);
  await g.h.wait(HOUR);
  expect(g.mail()).toEqual(['sent: Please come.']);
  expect(await g.h.read.plans.all()).toMatchObject([{ state: 'done' }]);
});

test('a call under way is left alone for a time, and a process that was overtaken sends nothing', async () => {
  let [begun, wake] = [];
  const [hasBegun, woken] = [new Promise((resolve) => (begun = resolve)), new Promise((resolve) => (wake = resolve))];
  onTestFinished(() => wake());
  const g = await spoiled('writeMail', 'saveDraft', (call, number) => {
    begun();
    return number === 1 ? woken.then(call) : call();
  });
  const next = await planned(g, send());
  const slow = runJob(g.h.space, await next());
  await hasBegun;
  await g.h.wait(2 * MINUTE);
  expect(g.calls()).toBe(1);
  await g.h.wait(MINUTE);
  wake();
  await slow;
  await g.h.wait(HOUR);
  expect(g.mail().filter((mail) => mail.startsWith('sent'))).toHaveLength(1);
  expect(await g.h.read.plans.all()).toMatchObject([{ state: 'done' }]);
});

test('a mail that never reached Sent Items is put to the user, and a yes sends the same draft', async () => {
  const g = await spoiled('writeMail', 'send', (call, number) => (number === 1 ? timeout() : call()));
  await g.want([send()]);
  await g.h.wait(11 * MINUTE);
  expect(await g.h.read.questions.list()).toMatchObject([
    { text: expect.stringMatching(/^Send “Hello”.*cannot tell/) },
  ]);
  await g.h.wait(2 * HOUR);
  expect(g.mail()).toEqual(['draft: Please come.']);
  const plan = await g.plan();
  await g.h.write((tx) => approve(tx, plan));
  expect([...g.mail(), await g.ending()]).toEqual(['sent: Please come.', 'done']);
});

test.each(['by itself', 'at a yes'])('a mail that turns up late in Sent Items is noticed %s', async (how) => {
  let late = null;
  const g = await spoiled('writeMail', 'send', (call) => {
    late = call;
    return timeout();
  });
  await g.want([send()]);
  await g.h.wait(11 * MINUTE);
  await late();
  const plan = await g.plan();
  await (how === 'by itself' ? g.h.wait(HOUR) : g.h.write((tx) => approve(tx, plan)));
  expect([g.calls(), await g.ending(), await g.h.read.questions.list()]).toEqual([1, 'done', []]);
});

test('a task that starts afresh after an unclear send asks before it sends again', async () => {
  const g = await spoiled('writeMail', 'send', timeout);
  await g.want([send()]);
  const task = await g.h.task();
  await g.h.write((tx) => confirm(tx, task, { description: 'Another name' }));
  await g.h.wait(HOUR);
  expect(g.calls()).toBe(1);
  expect(await g.plan()).toMatchObject({ state: 'asking', reason: expect.stringContaining('cannot tell') });
});

test('a hold whose answer was lost goes when its task closes', async () => {
  const g = await gate({ autonomy: 'auto' });
  g.world.faults.plan('hold', 'timeout', 1);
  await g.want([{ do: 'hold', event: EVENT }]);
  expect(g.events()).toEqual(['Review hold']);
  const task = await g.h.task();
  await g.h.write((tx) => markDone(tx, task));
  expect(g.events()).toEqual([]);
});

test.each([
  ['declined', undefined, 'done'],
  ['tentative', undefined, 'done'],
  ['tentative', 'tentative', 'failed'],
])('after a timeout, %s (before: %s) is not answered twice', async (response, before, ending) => {
  const g = await spoiled('writeCalendar', 'respond', (call) => call().then(timeout));
  const event = g.world.calendars.add(BO, { ...EVENT, attendees: [ME.email] });
  event.responses[ME.email] = before;
  const entry = { ...EVENT, id: event.id, attendees: [ME.email], room: null };
  const proposed = { start: later(EVENT.start, DAY), end: later(EVENT.end, DAY) };
  await g.want([{ do: 'respond', entry, response, proposed }]);
  await g.h.wait(2 * DAY);
  expect([g.calls(), await g.ending()]).toEqual([1, ending]);
});
