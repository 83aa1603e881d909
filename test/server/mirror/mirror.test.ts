import { expect, test } from 'vitest';
import { MINUTE } from '../../../core/time/instant.ts';
import { confirm, correct, dismiss, markDone, reopen } from '../../../server/tasks/commands.ts';
import { openConnected } from '../connected.ts';
import { serve } from '../http/client.ts';

async function openMirrored(text = 'Please call', autonomy = { label: 'auto', todo: 'auto' }) {
  const world = await openConnected({ settings: { autonomy } });
  const mail = world.fromBo(text, { subject: 'Hello' });
  await world.start();
  const { h, ada } = world;
  return {
    ...world,
    mail,
    items: () => ada.todo.items.map(({ title, status }) => `${title}: ${status}`),
    isClosed: async () => (await h.task()).state === 'COMPLETED',
    user: async (command, ...rest) => {
      const task = await h.task();
      await h.write((tx) => command(tx, task, ...rest));
    },
  };
}

test('a task shows in Outlook once it is confirmed, and follows its changes', async () => {
  const { mail, items, user } = await openMirrored('Perhaps call');
  const shown = () => [...items(), ...mail.message.categories];
  expect(shown()).toEqual([]);
  await user(confirm);
  expect(shown()).toEqual(['Perhaps call: notStarted', 'Radar: Request']);
  await user(correct, { description: 'Call Bo', type: 'commitment' });
  expect(shown()).toEqual(['Call Bo: notStarted', 'Radar: Commitment']);
  await user(markDone);
  expect(shown()).toEqual(['Call Bo: completed']);
  await user(reopen);
  expect(shown()).toEqual(['Call Bo: notStarted', 'Radar: Commitment']);
});

test('nothing is written until the user switches it on, and then the open tasks catch up', async () => {
  const { h, mail, items, user, requests } = await openMirrored('Please call\nPlease write', {});
  await user(dismiss);
  expect(requests(/^(?:PATCH|DELETE)|todo/)).toEqual([]);
  await (await serve(h)).call('PUT /settings', { autonomy: { label: 'auto', todo: 'auto' } });
  await h.radar.runner.settle();
  expect([...items(), ...mail.message.categories]).toEqual(['Please write: notStarted', 'Radar: Request']);
});

test('ticking the item closes the task and unticking reopens it, with no write in return', async () => {
  const { ada, mail, poll, isClosed, requests } = await openMirrored();
  for (const done of [true, false]) {
    ada.todo.tick(ada.todo.items[0], done);
    await poll();
    await poll();
    expect([await isClosed(), mail.message.categories.length]).toEqual([done, done ? 0 : 1]);
  }
  expect(requests(/PATCH.*todo/)).toEqual([]);
});

test('a correction does not undo a tick that Radar has not polled yet', async () => {
  const { ada, items, user, isClosed } = await openMirrored();
  ada.todo.tick(ada.todo.items[0]);
  await user(correct, { description: 'Call Bo' });
  expect([await isClosed(), items()]).toEqual([true, ['Call Bo: completed']]);
});

test("while Radar's write is held up, the item's old state is not taken for the user's wish", async () => {
  const { h, graph, items, user, isClosed } = await openMirrored();
  graph.faults.next('throttle', /PATCH.*todo/);
  await user(markDone);
  graph.deltas.expire();
  await h.wait(2 * MINUTE);
  expect([await isClosed(), items()]).toEqual([true, ['Please call: completed']]);
});

test('when To Do cannot be reached the status says so, and it catches up later', async () => {
  const { h, graph, items, user, poll } = await openMirrored();
  const { call } = await serve(h);
  graph.faults.next({ status: 403, code: 'accessDenied' }, /todo/, 99);
  await user(markDone);
  expect((await call('GET /status')).body.problem.text).toContain('Radar cannot reach To Do');
  graph.faults.clear();
  await poll();
  expect([(await call('GET /status')).body.problem, items()]).toEqual([null, ['Please call: completed']]);
});

test('completing the flag closes the task, and flagging it again reopens it', async () => {
  const { ada, mail, items, user, poll, isClosed } = await openMirrored();
  for (const [flag, closed] of [
    ['flagged', false],
    ['complete', true],
    ['flagged', false],
    ['complete', true],
  ]) {
    ada.flag(mail, flag);
    await poll();
    expect([await isClosed(), items()]).toEqual([closed, [`Please call: ${closed ? 'completed' : 'notStarted'}`]]);
  }
  await user(reopen);
  ada.move(mail, 'archive');
  await poll();
  expect(await isClosed()).toBe(false);
});

test('mail whose flag was completed before Radar came leaves no open task', async () => {
  const { h, ada, start, fromBo } = await openConnected();
  ada.flag(fromBo('Please call'), 'complete');
  await start();
  expect(await h.tasks()).toMatchObject([{ state: 'COMPLETED' }]);
});
