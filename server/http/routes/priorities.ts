import type { priorityRoutes } from '../../../core/api/priorities.ts';
import { forgetHabit, listHabits } from '../../priority/habits.ts';
import { done, type Handlers } from '../handler.ts';

export const priorityHandlers: Handlers<typeof priorityRoutes> = {
  'GET /priorities/habits': async (_, space) => ({ habits: await listHabits(space) }),
  'DELETE /priorities/habits/:id': ({ id }, space) => space.write((tx) => forgetHabit(tx, id)).then(done),
};
