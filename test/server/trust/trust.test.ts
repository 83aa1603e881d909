import { expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { addTask, dismiss, reopen } from '../../../server/tasks/commands.ts';
import { explainMail } from '../../../server/trust/explain.ts';
import { forgetLesson, listLessons } from '../../../server/trust/judge.ts';
import { previewThresholds } from '../../../server/trust/preview.ts';
import { openRadar, proposal, START } from '../harness.ts';

const statesOf = async (h) => (await h.tasks()).map(({ state }) => state);
const fromBuilds = (evidence) => ({
  from: { email: 'builds@corp.example' },
  proposals: [proposal({ evidence: [evidence] })],
});

async function receiveOne(h, fields) {
  const mail = await h.receive(fields);
  return (await h.read.tasks.fromMail([mail.id]))[0];
}

async function dismissNew(h, fields) {
  const task = await receiveOne(h, fields);
  return task && h.write((tx) => dismiss(tx, task));
}

test('a sure task goes ahead, an unsure one waits, and one below the floor is not made', async () => {
  const h = await openRadar();
  await h.receive({ proposals: [0.9, 0.5, 0.49].map((confidence) => proposal({ confidence })) });
  expect(await statesOf(h)).toEqual(['RUNNING', 'CREATED']);
  expect(await h.read.questions.list()).toMatchObject([{ kind: 'confirm-task' }]);
});

test('a type has its own threshold and floor', async () => {
  const h = await openRadar({
    settings: { threshold: 0, byType: { commitment: { threshold: 'always' }, waiting: { floor: 0.99 } } },
  });
  await h.receive({ proposals: ['request', 'commitment', 'waiting'].map((type) => proposal({ type })) });
  expect(await statesOf(h)).toEqual(['RUNNING', 'CREATED']);
});

test('the log keeps the score of the moment, and no words from the mail', async () => {
  const h = await openRadar();
  const mail = await h.receive({
    subject: 'Zebra',
    proposals: [proposal({ description: 'Feed the zebra', confidence: 0.7 })],
  });
  const events = await h.read.events.after(0);
  expect(events.find(({ taskId }) => taskId)).toMatchObject({
    type: 'task.created',
    cause: { event: 1, message: mail.id, score: { confidence: 0.7, threshold: 0.9 } },
  });
  expect(JSON.stringify(events)).not.toMatch(/zebra|floor plan/i);
});

test('an ambiguous date is asked about', async () => {
  const h = await openRadar();
  const dueOptions = [later(START, 30 * DAY), later(START, 60 * DAY)];
  await h.receive({ proposals: [proposal({ due: dueOptions[0], dueOptions })] });
  const [question] = await h.read.questions.list();
  await h.write((tx) => answer(tx, question.id, question.choices[1].id));
  expect(await h.task()).toMatchObject({ due: dueOptions[1], dueOptions: [], typedByUser: ['due'] });
});

test('one dismissal changes nothing; several make Radar ask, and only about that sender', async () => {
  const h = await openRadar();
  await dismissNew(h, fromBuilds('Restart agent one.'));
  expect((await receiveOne(h, fromBuilds('Restart agent one.'))).confidence).toBe(0.95);
  for (const evidence of ['Inspect the logs.', 'Bump a version.', 'Clear the cache.'])
    await dismissNew(h, fromBuilds(evidence));
  expect((await receiveOne(h, fromBuilds('Rotate keys.')))?.confidence ?? 0).toBeLessThan(0.6);
  expect((await receiveOne(h, { proposals: [proposal()] })).confidence).toBeGreaterThan(0.6);
});

test('a lesson can be read and forgotten, and reopening takes a dismissal back', async () => {
  const h = await openRadar();
  const dismissed = await dismissNew(h, fromBuilds('Inspect logs.'));
  await dismissNew(h, fromBuilds('Bump versions.'));
  expect((await listLessons(h.read))[0]).toMatchObject({ about: 'Mail from builds@corp.example', dismissed: 2 });
  await h.write((tx) => forgetLesson(tx, 'sender:builds@corp.example'));
  expect((await listLessons(h.read)).map(({ id }) => id)).not.toContain('sender:builds@corp.example');
  await h.write((tx) => reopen(tx, dismissed));
  expect(await listLessons(h.read)).toEqual([]);
});

test('tasks that the user adds lift similar ones over the floor', async () => {
  const h = await openRadar();
  const faint = () => ({ proposals: [proposal({ confidence: 0.3, evidence: ['Timesheets are due.'] })] });
  for (let times = 0; times < 3; times += 1) {
    const { id } = await h.receive(faint());
    await h.write((tx) =>
      addTask(tx, { type: 'request', description: 'Timesheet', sourceId: id, evidence: ['Timesheets are due.'] }),
    );
  }
  expect((await receiveOne(h, faint())).confidence).toBeGreaterThan(0.5);
});

test('the preview counts the questions and mistakes of each threshold', async () => {
  const h = await openRadar({ settings: { learning: false } });
  await dismissNew(h, { proposals: [proposal({ confidence: 0.82 })] });
  await h.receive({ proposals: [proposal({ confidence: 0.6 }), proposal({ confidence: 0.97 })] });
  const { values, judged } = await previewThresholds(h.space);
  expect(judged).toBe(1);
  expect(values).toContainEqual({ threshold: 0.8, questions: 1, mistakes: 1 });
  expect(values).toContainEqual({ threshold: 0.9, questions: 2, mistakes: 0 });
});

test.each([
  [{ reading: { status: 'skipped', reason: 'It is a newsletter.' } }, 'Skipped: It is a newsletter.'],
  [{ reading: { status: 'not-analysed', reason: 'It is encrypted.' } }, 'Not analysed: It is encrypted.'],
  [{ proposals: [proposal({ confidence: 0.31 })] }, '31% sure of it, and is set to make no task below 50%'],
  [{ reading: { reason: 'Only the start was read.' } }, 'found no task for you. Only the start was read.'],
])('a mail without a task says why: %#', async (fields, words) => {
  const h = await openRadar();
  const { id } = await h.receive(fields);
  expect(await explainMail(h.read, await h.read.mail.get(id), [])).toContain(words);
});
