import type { replanRoutes } from '../../../core/api/replans.ts';
import { Refusal } from '../../../core/errors.ts';
import { PLAN, type Replan, type ReplanRequest, replanSchema } from '../../../core/replan.ts';
import { validate } from '../../../core/validate.ts';
import { knownRooms } from '../../knowledge/knowledge.ts';
import { SOLVING } from '../../solver/progress.ts';
import { BY_USER, type Transaction } from '../../space.ts';
import { queueTurn } from '../../tasks/dispatch.ts';
import { taskById } from '../../tasks/manager.ts';
import type { Handlers } from '../handler.ts';
import { settled } from './tasks.ts';

function checkPin({ board }: Replan, { item, place }: Extract<ReplanRequest, { do: 'pin' }>): void {
  if (!place) return;
  if (!board?.items.some(({ id }) => id === item)) throw new Refusal('not-found', 'The plan has no such session.');
  if (!board.rooms.some(({ id }) => id === place.room)) throw new Refusal('not-found', 'There is no such room.');
}

export async function requestOfPlanner(tx: Transaction, taskId: string, request: ReplanRequest): Promise<void> {
  const task = await taskById(tx, taskId);
  if (task.type !== PLAN) throw new Refusal('not-found', 'That task is not a plan.');
  if (task.state !== 'RUNNING' && task.state !== 'ASSIGNED')
    throw new Refusal('invalid', 'Radar is not working on this plan. Confirm or reopen it first.');
  if (request.do === 'pin') checkPin(validate(replanSchema, task.contents), request);
  if (request.do === 'pin' && request.place && request.place.start < tx.now)
    throw new Refusal('invalid', 'That time has passed.');
  const { number } = await tx.record('replan.requested', BY_USER, taskId, { request: request.do });
  await queueTurn(tx, { taskId }, { kind: 'requested', request }, { ...BY_USER, cause: { event: number } });
}

export const replanHandlers: Handlers<typeof replanRoutes> = {
  'GET /replans/rooms': async (_, space) => ({ rooms: await knownRooms(space) }),
  'POST /replans/:id': async ({ id, body }, space) => {
    await space.write((tx) => requestOfPlanner(tx, id, body.request));
    return settled(space, id);
  },
  'GET /solver': async (_, { read }) => ({ progress: await read.memory.get(SOLVING) }),
};
