import type { accessRoutes } from '../../../core/api/access.ts';
import { accessOf, setGrants } from '../../access/review.ts';
import { confirmFor, sharedTasks, sharersWith } from '../../access/shared.ts';
import { exportUser } from '../../admin/users.ts';
import { done, type Handlers } from '../handler.ts';

export const accessHandlers: Handlers<typeof accessRoutes> = {
  'GET /policy': (_, { read }) => read.account.policy(),
  'GET /access': (_, space) => accessOf(space),
  'PUT /access': ({ body }, space) => setGrants(space, body.grants).then(() => accessOf(space)),
  'GET /export': (_, { radar, userId }) => exportUser({ radar, actor: userId }, userId),
  'GET /shared': async (_, space) => ({ people: await sharersWith(space) }),
  'GET /shared/:id/tasks': async ({ id }, space) => ({ tasks: await sharedTasks(space, id) }),
  'POST /shared/:id/confirm': ({ id, body }, space) => confirmFor(space, id, body).then(done),
};
