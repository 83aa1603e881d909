import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../core/time/instant.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { removePlugIn } from '../../../server/plugin-host/install.ts';
import { DATABASES, proposal } from '../harness.ts';
import { EXAMPLE, eventually, workshop, writePlugIn } from './workshop.ts';

const ASKS_AND_WAITS = `if (trigger.kind === 'started') return { contents: { seen: ['started'] }, effects: [
  { kind: 'ask', key: 'q', text: 'Which?', choices: [{ id: 'red', label: 'Red' }] },
  { kind: 'wake', key: 'k', at: '2027-03-05T00:00:00Z' }] }`;

describe.each(DATABASES)('on %s', (database) => {
  test('a removed plug-in’s task hibernates, and hears what it missed when the plug-in is back', async () => {
    const [h, plugIn] = [await workshop({ database }), writePlugIn({ run: ASKS_AND_WAITS })];
    await h.use(plugIn);
    await h.errand();
    await removePlugIn(h.admin(), 'errands');
    expect((await h.settled()).state).toBe('HIBERNATED');
    const [question] = await h.read.questions.list();
    await h.write((tx) => answer(tx, question.id, 'red'));
    await h.wait(DAY);
    await h.restart();
    expect(await h.task()).toMatchObject({ state: 'HIBERNATED', contents: { seen: ['started'] } });

    await h.install(plugIn);
    expect(await h.task()).toMatchObject({ state: 'RUNNING', contents: { seen: ['started', 'answered', 'woken'] } });
    expect(await h.notices()).toEqual([
      'Your admin has added ERRANDS. You can switch it on under Settings.',
      'ERRANDS was removed by your admin. “Send the floor plan” is paused until it is back. Nothing is lost.',
      'ERRANDS is back, and its tasks go on.',
    ]);
  });
});

test.each([
  ['crashes', 'process.exit(3)', 'Its process ended (status 3).'],
  ['spins', 'for (;;);', 'It stopped answering.'],
  ['never answers', 'await new Promise(() => {})', 'It stopped answering.'],
  ['returns too much', "return { progress: 'x'.repeat(2 ** 21) }", 'It sent a message that is too large or too deep.'],
  [
    'nests too deep',
    "return { contents: JSON.parse('['.repeat(99) + ']'.repeat(99)) }",
    'It sent a message that is too large or too deep.',
  ],
  ['garbles its channel', "(await import('node:fs')).writeSync(1, 'noise\\n')", 'It sent a message that is malformed.'],
])('a plug-in that %s in a turn is started again, and the turn is tried again', async (_, misstep, fault) => {
  const h = await workshop();
  await h.use(writePlugIn({ run: `if (context.now < '2027-03-04T14:00:01') { ${misstep} }` }));
  const { patience } = h.radar.plugIns.limits;
  if (fault === 'It stopped answering.') h.radar.plugIns.limits.patience = 5;
  await h.errand();
  h.radar.plugIns.limits.patience = patience;
  await eventually(h.health).toMatchObject({ state: 'running', fault: { text: fault } });
  await h.wait(MINUTE);
  expect(await h.task()).toMatchObject({ state: 'RUNNING', contents: { seen: ['started'] } });
});

test('a plug-in that hangs between turns is noticed', async () => {
  const h = await workshop();
  await h.use(writePlugIn({ run: 'setTimeout(() => { for (;;); })' }));
  await h.errand();
  h.radar.plugIns.limits.patience = 5;
  await eventually(() => h.faults).toContain('It stopped answering.');
});

test('mail that comes while an extractor is down is read when it is back, and stays one task', async () => {
  // A long pause before the restart leaves the test to say when it is back.
  const h = await workshop({ limits: { tick: 60 * MINUTE } });
  await h.use(EXAMPLE, { limit: 100 });
  process.kill((await h.health()).pid, 'SIGKILL');
  await eventually(h.health).toMatchObject({ state: 'down' });
  const text = 'Please approve my expenses of €80.';
  await h.receive({ sentences: [{ text, acts: {}, times: [] }], proposals: [proposal({ evidence: [text] })] });
  expect(await h.tasks()).toMatchObject([{ type: 'request', specialist: 'follow-up' }]);

  await h.restart();
  expect(await h.tasks()).toMatchObject([
    { type: 'expense-approval', specialist: 'expense-approvals', contents: { amount: 80, currency: 'EUR' } },
  ]);
});

test('a crash hibernates its tasks and tells the user once, however often it happens', async () => {
  const h = await workshop({ limits: { tick: 60 * MINUTE } });
  await h.use(writePlugIn());
  for (const subject of ['Stamps', 'Milk']) await h.errand({ description: subject });
  const states = () =>
    h
      .settled()
      .then(() => h.tasks())
      .then((tasks) => tasks.map(({ state }) => state));
  for (let round = 0; round < 2; round += 1) {
    process.kill((await h.health()).pid, 'SIGKILL');
    await eventually(states).toEqual(['HIBERNATED', 'HIBERNATED']);
    await h.restart();
    await eventually(h.health).toMatchObject({ state: 'running' });
    expect(await states()).toEqual(['RUNNING', 'RUNNING']);
  }
  expect((await h.notices()).slice(1)).toEqual([
    'ERRANDS has stopped working, and Radar is starting it again. 2 tasks are paused until it is back. Nothing is lost.',
    'ERRANDS is back, and its tasks go on.',
  ]);
});
