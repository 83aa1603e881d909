import type { taskRoutes } from '../../../core/api/tasks.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Task } from '../../../core/task.ts';
import { answer } from '../../dialog/answer.ts';
import { pin } from '../../priority/pin.ts';
import { BY_USER, type Space, type Transaction } from '../../space.ts';
import { staleTask } from '../../store/tasks.ts';
import { addTask, confirm, correct, dismiss, markDone, reopen } from '../../tasks/commands.ts';
import { taskById } from '../../tasks/manager.ts';
import { snooze } from '../../tasks/snooze.ts';
import { done, type Handlers } from '../handler.ts';

/** Runs a command on the task as the caller last saw it. The reply waits for its specialist, whose turn changes the version. */
export const command =
  <Body extends { version: number }>(run: (tx: Transaction, task: Task, body: Body) => Promise<Task>) =>
  async ({ id, body }: { id: string; body: Body }, space: Space): Promise<Task> => {
    await space.write(async (tx) => {
      const task = await taskById(tx, id);
      if (task.version !== body.version) throw staleTask();
      await run(tx, task, body);
    });
    return settled(space, id);
  };

export async function settled(space: Space, id: string): Promise<Task> {
  await space.radar.runner.catchUp(space.userId);
  return taskById(space.read, id);
}

export const taskHandlers: Handlers<typeof taskRoutes> = {
  'GET /tasks': async ({ query }, { read }) => ({
    tasks: await read.tasks.list(query, query),
    total: await read.tasks.count(query),
  }),
  'POST /tasks': async ({ body }, space) => settled(space, (await space.write((tx) => addTask(tx, body))).id),
  'GET /tasks/:id': ({ id }, { read }) => taskById(read, id),
  'PATCH /tasks/:id': command((tx, task, { changes }) => correct(tx, task, changes)),
  'POST /tasks/:id/confirm': command((tx, task, { changes }) => confirm(tx, task, changes)),
  'POST /tasks/:id/dismiss': command(dismiss),
  'POST /tasks/:id/done': command(markDone),
  'POST /tasks/:id/reopen': command(reopen),
  'POST /tasks/:id/snooze': command((tx, task, { until }) => snooze(tx, task, until)),
  'POST /tasks/:id/pin': command((tx, task, { pinned }) => pin(tx, task, pinned)),

  'GET /questions': async ({ query }, { read }) => {
    const open = await read.questions.list(query);
    const questions = await Promise.all(
      open.map(async (question) => ({
        ...question,
        task: question.taskId ? await taskById(read, question.taskId) : null,
      })),
    );
    return { questions, total: await read.questions.count(query.taskId) };
  },
  'POST /questions/:id/answer': ({ id, body }, space) => space.write((tx) => answer(tx, id, body.choice)).then(done),

  'GET /notices': async (_, { read }) => ({ notices: await read.notices.list() }),
  'POST /notices/:id/seen': ({ id }, space) =>
    space.write(async (tx) => {
      if (!(await tx.notices.markSeen(id))) throw new Refusal('not-found', 'There is no such notice.');
      await tx.record('notice.seen', BY_USER, null, { notice: id });
      return done();
    }),
};
