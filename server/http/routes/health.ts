import type { healthRoutes } from '../../../core/api/health.ts';
import { reject } from '../../expectations/declare.ts';
import { forgetRemedy, healthOf } from '../../expectations/health.ts';
import { taskById } from '../../tasks/manager.ts';
import { done, type Handlers } from '../handler.ts';

export const healthHandlers: Handlers<typeof healthRoutes> = {
  'GET /health': (_, space) => healthOf(space),
  'DELETE /health/remedies/:id': ({ id }, space) => space.write((tx) => forgetRemedy(tx, id)).then(done),
  'GET /tasks/:id/readings': async ({ id }, { read }) => {
    const watched = await read.expectations.ofTask((await taskById(read, id)).id);
    return {
      readings: watched.flatMap(({ id, expectation: { what, objection, saw } }) =>
        objection && !saw ? [{ id, what, objection }] : [],
      ),
    };
  },
  'POST /readings/:id/reject': ({ id }, space) => space.write((tx) => reject(tx, id)).then(done),
};
