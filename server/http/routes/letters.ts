import type { letterRoutes } from '../../../core/api/letters.ts';
import { fillIn, letterOf } from '../../letters/answers.ts';
import { csvOf } from '../../letters/csv.ts';
import { taskById } from '../../tasks/manager.ts';
import type { Handlers } from '../handler.ts';
import { settled } from './tasks.ts';

export const letterHandlers: Handlers<typeof letterRoutes> = {
  'GET /letters/:id/csv': async ({ id }, { read }) => ({ csv: csvOf(letterOf(await taskById(read, id))) }),
  'POST /letters/:id/answers': async ({ id, body }, space) => {
    await space.write(async (tx) => fillIn(tx, await taskById(tx, id), body));
    return settled(space, id);
  },
};
