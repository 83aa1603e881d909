import type { historyRoutes } from '../../../core/api/history.ts';
import { priceOf } from '../../history/cost.ts';
import { focusOf } from '../../history/focus.ts';
import { recentSegments, segmentsOf } from '../../history/history.ts';
import { whatNext } from '../../history/next.ts';
import { transform } from '../../history/transform.ts';
import { why } from '../../history/why/why.ts';
import { handBack, takeOver } from '../../tasks/hand-over.ts';
import type { Handlers } from '../handler.ts';
import { command, settled } from './tasks.ts';

export const historyHandlers: Handlers<typeof historyRoutes> = {
  'GET /history': async ({ query }, { read }) => ({
    ...(query.taskId === undefined
      ? await recentSegments(read, query)
      : { segments: (await segmentsOf(read, query.taskId)).reverse(), more: false }),
    focus: await focusOf(read),
  }),
  'GET /history/:id/cost': ({ id, query }, space) => priceOf(space, id, query.how),
  'POST /history/:id/transform': async ({ id, body }, space) => settled(space, (await transform(space, id, body)).id),
  'GET /next': async ({ query }, { read }) => ({ suggestions: await whatNext(read, query.shown.split(',')) }),
  'GET /why/:id': ({ id }, space) => why(space, id),
  'POST /tasks/:id/take-over': command(takeOver),
  'POST /tasks/:id/hand-back': command(handBack),
};
