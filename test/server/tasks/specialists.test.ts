import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { messageView } from '../../../server/http/routes/mail.ts';
import { byRadar } from '../../../server/space.ts';
import { confirm, correct, markDone, reopen } from '../../../server/tasks/commands.ts';
import { absorb } from '../../../server/tasks/origins.ts';
import { DATABASES, openRadar, proposal, START } from '../harness.ts';

const specialist = (run, fields = {}) => ({
  name: 'errands',
  taskTypes: ['request'],
  contents: z.object({ seen: z.array(z.string()).default([]) }),
  recipe: [],
  run: async (...turn) => run(...turn),
  ...fields,
});

/** Notes each trigger in the task's contents, and answers the first with `effects`. */
const diarist = (effects = []) =>
  specialist(({ contents }, { kind }) => ({
    contents: { seen: [...contents.seen, kind] },
    effects: kind === 'started' ? effects : [],
  }));

describe.each(DATABASES)('on %s', (database) => {
  test('a timer and a question survive a restart, and each comes back to the specialist once', async () => {
    const effects = [
      { kind: 'wake', key: 'check', at: later(START, DAY) },
      { kind: 'ask', key: 'which', text: 'Which one?', choices: [{ id: 'red', label: 'Red' }] },
    ];
    const h = await openRadar({ database, specialists: [diarist(effects)] });
    await h.receive({ proposals: [proposal()] });
    await h.restart();
    const [question] = await h.read.questions.list();
    await expect(h.write((tx) => answer(tx, question.id, 'blue'))).rejects.toThrow('The choices are red, no');
    await h.write((tx) => answer(tx, question.id, 'red'));
    await h.wait(3 * DAY);
    expect(await h.task()).toMatchObject({
      state: 'RUNNING',
      started: START,
      contents: { seen: ['started', 'answered', 'woken'] },
    });
  });
});

test('closing a task drops its timers and questions', async () => {
  const effects = [
    { kind: 'wake', key: 'check', at: later(START, DAY) },
    { kind: 'ask', key: 'which', text: 'Which one?', choices: [] },
  ];
  const h = await openRadar({ specialists: [diarist(effects)] });
  await h.receive({ proposals: [proposal()] });
  await h.write(async (tx) => markDone(tx, (await tx.tasks.list({ show: 'all' }))[0]));
  expect(await h.read.questions.list()).toEqual([]);
  expect(await h.radar.store.agenda.nextAt()).toBeUndefined();
});

test('a task hibernates while its specialist is away, and goes on when it is back', async () => {
  const h = await openRadar({ specialists: [diarist()] });
  await h.receive({ proposals: [proposal()] });
  await h.restart({ specialists: [] });
  expect((await h.task()).state).toBe('HIBERNATED');
  await h.restart();
  expect((await h.task()).state).toBe('RUNNING');
});

test('a task with no specialist stays ready until one arrives', async () => {
  const h = await openRadar({ specialists: [] });
  await h.receive({ proposals: [proposal()] });
  expect((await h.task()).state).toBe('READY');
  await h.restart({ specialists: [diarist()] });
  expect(await h.task()).toMatchObject({ state: 'RUNNING', specialist: 'errands' });
});

test('contents are upgraded once', async () => {
  const upgrades = [(old) => ({ seen: [`was ${old.note}`] })];
  const h = await openRadar({
    specialists: [{ ...diarist([{ kind: 'wake', key: 'k', at: later(START, HOUR) }]), upgrades }],
  });
  await h.receive({ proposals: [proposal({ contents: { note: 'old' } })] });
  await h.wait(DAY);
  expect((await h.task()).contents.seen).toEqual(['was old', 'started', 'woken']);
});

test('contents that the specialist cannot use are put to the user', async () => {
  const h = await openRadar({ specialists: [diarist()] });
  await h.receive({ proposals: [proposal({ contents: { seen: 7 } })] });
  const task = await h.task();
  expect(task.state).toBe('ERROR');
  expect(await h.read.questions.list()).toMatchObject([{ kind: 'fix-contents' }]);
  await h.write((tx) => correct(tx, task, { contents: { seen: [] } }));
  expect((await h.task()).state).toBe('RUNNING');
  expect(await h.read.questions.list()).toEqual([]);
});

test('a specialist never overwrites what the user typed', async () => {
  const h = await openRadar({
    specialists: [specialist(({ state }) => (state === 'CREATED' ? {} : { due: START, description: 'Its own' }))],
  });
  await h.receive({ proposals: [proposal({ confidence: 0.6 })] });
  const [task, due] = [await h.task(), later(START, DAY)];
  await h.write((tx) => confirm(tx, task, { due }));
  expect(await h.task()).toMatchObject({ due, description: 'Its own' });
});

test('a subtask is related to its parent both ways', async () => {
  const start = { kind: 'start', task: { type: 'plan', description: 'A part of it', contents: {} } };
  const h = await openRadar({ specialists: [diarist([start])] });
  await h.receive({ proposals: [proposal()] });
  const [parent, child] = await h.tasks();
  expect(parent.related).toEqual({ subtasks: [child.id] });
  expect(child).toMatchObject({ state: 'READY', related: { parent: [parent.id] } });
});

test('mail can settle an unconfirmed task, and then its question is withdrawn', async () => {
  const closer = specialist(async (_task, _trigger, context) => ({
    effects: [
      { kind: 'tell', text: 'Too early' },
      ...((await context.thread()).length > 1 ? [{ kind: 'finish', state: 'CANCELLED', reason: 'Withdrawn' }] : []),
    ],
  }));
  const h = await openRadar({ specialists: [closer] });
  const { messageId } = await h.receive({ proposals: [proposal({ confidence: 0.6 })] });
  await h.receive({ references: [messageId] });
  expect(await h.task()).toMatchObject({ state: 'CANCELLED', progress: 'Withdrawn', ended: START });
  expect([...(await h.read.questions.list()), ...(await h.read.notices.list())]).toEqual([]);
});

test.each([[['ask', 'chaser']], [['chaser', 'ask']]])(
  'an absorbed proposal leaves one open task, read in the order %j',
  async (order) => {
    const absorber = specialist(async ({ sourceId }, _trigger, context) => {
      const [first, ...rest] = await context.thread();
      return {
        effects: first.id === sourceId ? rest.map(({ id }) => ({ kind: 'absorb', mailId: id, proposal: 0 })) : [],
      };
    });
    const mail = {
      ask: { messageId: '<ask>', sentAt: later(START, -DAY), proposals: [proposal({ description: 'First' })] },
      chaser: { references: ['<ask>'], proposals: [proposal({ description: 'Again' })] },
    };
    const h = await openRadar({ specialists: [absorber] });
    for (const name of order) await h.receive(mail[name]);
    expect(await h.tasks('open')).toMatchObject([{ description: 'First' }]);
  },
);

test('a merged task that the user reopens stands alone again', async () => {
  const h = await openRadar();
  const mail = await h.receive({ proposals: [proposal(), proposal({ description: 'Again' })] });
  const [kept, merged] = await h.tasks();
  await h.write((tx) => absorb(tx, kept, mail.id, 1, byRadar()));
  expect((await messageView(h.read, mail.id)).tasks).toHaveLength(1);
  await h.write(async (tx) => reopen(tx, await tx.tasks.get(merged.id)));
  expect((await messageView(h.read, mail.id)).tasks).toHaveLength(2);
});

test('work that keeps failing backs off and is parked, and other work goes on', async () => {
  const attempts = [];
  const fragile = specialist(({ description }, _trigger, { now }) => {
    if (description !== 'Bad') return {};
    attempts.push(now);
    throw new Error('broken');
  });
  const h = await openRadar({ specialists: [fragile] });
  await h.receive({ proposals: [proposal({ description: 'Bad' }), proposal({ description: 'Good' })] });
  await h.wait(2 * DAY);
  expect(new Set(attempts).size).toBe(6);
  expect(await h.read.work.parked()).toMatchObject([{ job: { kind: 'turn' } }]);
  expect((await h.tasks()).map(({ state }) => state)).toEqual(['ASSIGNED', 'RUNNING']);
});

test('parked work is tried again when the mailbox comes back', async () => {
  let reachable = false;
  const needy = specialist(() => (reachable ? {} : Promise.reject(new Error('signed out'))));
  const h = await openRadar({ specialists: [needy] });
  await h.receive({ proposals: [proposal()] });
  await h.wait(2 * DAY);
  reachable = true;
  await h.write((tx) => tx.record('mailbox.regained', byRadar(), null));
  expect([(await h.task()).state, await h.read.work.parked()]).toEqual(['RUNNING', []]);
});

test('a turn that the user overtakes is taken again on the new facts', async () => {
  let overtaken = false;
  const slow = specialist(async (task) => {
    if (!overtaken) await h.space.write((tx) => correct(tx, task, { description: 'the new one' }));
    overtaken = true;
    return { progress: `Saw ${task.description}` };
  });
  const h = await openRadar({ specialists: [slow] });
  await h.receive({ proposals: [proposal()] });
  expect((await h.task()).progress).toBe('Saw the new one');
});
