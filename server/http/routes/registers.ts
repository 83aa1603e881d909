import { LESSONS, lessonsIn, type registerRoutes } from '../../../core/api/registers.ts';
import { Refusal } from '../../../core/errors.ts';
import { changedColumns } from '../../../core/register.ts';
import { addRegister, listedById, ownFolderOf, registersOf, removeRegister } from '../../registers/registers.ts';
import { BY_USER, type Transaction } from '../../space.ts';
import { memoryOf } from '../../tasks/context.ts';
import { queueTurn } from '../../tasks/dispatch.ts';
import { taskById } from '../../tasks/manager.ts';
import { done, type Handlers } from '../handler.ts';
import { settled } from './tasks.ts';

const LEARNED = memoryOf('records', LESSONS);

async function forget({ memory }: Transaction, register: string, words?: string): Promise<void> {
  const lessons = lessonsIn(await memory.get(LEARNED));
  await memory.set(
    LEARNED,
    lessons.filter((one) => one.register !== register || one.words !== (words ?? one.words)),
  );
}

export const registerHandlers: Handlers<typeof registerRoutes> = {
  'GET /registers': async (_, space) => ({
    registers: await registersOf(space),
    folders: [(await space.read.account.policy()).registerFolders, ownFolderOf(space) ?? []].flat(),
    lessons: lessonsIn(await space.read.memory.get(LEARNED)),
  }),
  'POST /registers': ({ body }, space) => addRegister(space, body),
  'DELETE /registers/:id': ({ id }, space) =>
    space.write((tx) => removeRegister(tx, id).then(() => forget(tx, id))).then(done),
  'POST /registers/:id/forget': ({ id, body }, space) => space.write((tx) => forget(tx, id, body.words)).then(done),
  'POST /tasks/:id/record': async ({ id, body }, space) => {
    if (changedColumns(body.change).length === 0) throw new Refusal('invalid', 'That would change nothing.');
    await space.write(async (tx) => {
      const { specialist, state } = await taskById(tx, id);
      if (specialist !== 'records' || state !== 'RUNNING')
        throw new Refusal('conflict', 'Radar is not working on a record for this task.');
      await listedById(tx, body.register);
      const { number } = await tx.record('record.filled-in', BY_USER, id);
      await queueTurn(
        tx,
        { taskId: id },
        { kind: 'requested', request: body },
        { ...BY_USER, cause: { event: number } },
      );
    });
    return settled(space, id);
  },
};
