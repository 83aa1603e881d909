import type { Plan } from '../../../core/action.ts';
import type { actionRoutes, PlanView } from '../../../core/api/actions.ts';
import { approve, refuse } from '../../actions/approval.ts';
import { planById } from '../../actions/gate.ts';
import { namesIn } from '../../actions/names.ts';
import { preview } from '../../actions/preview.ts';
import type { Space, Transaction } from '../../space.ts';
import type { Handlers } from '../handler.ts';

async function inWords({ read }: Space, plans: Plan[]): Promise<(plan: Plan) => PlanView> {
  const [{ timeZone }, names] = [await read.account.get(), await namesIn(read, plans)];
  return (plan) => ({
    ...plan,
    steps: plan.steps.map((step) => ({ ...step, preview: preview(step.action, timeZone, names) })),
  });
}

async function view(space: Space, id: string): Promise<PlanView> {
  const plan = await planById(space.read, id);
  return (await inWords(space, [plan]))(plan);
}

async function decide(
  space: Space,
  id: string,
  decision: (tx: Transaction, plan: Plan) => Promise<void>,
): Promise<PlanView> {
  await space.write(async (tx) => decision(tx, await planById(tx, id)));
  await space.radar.runner.catchUp(space.userId);
  return view(space, id);
}

export const actionHandlers: Handlers<typeof actionRoutes> = {
  'GET /plans': async ({ query: { taskId } }, space) => {
    const { read } = space;
    const plans = await (taskId === undefined ? read.plans.unfinished() : read.plans.ofTask(taskId));
    return { plans: plans.map(await inWords(space, plans)) };
  },
  'GET /plans/:id': ({ id }, space) => view(space, id),
  'POST /plans/:id/approve': ({ id, body }, space) => decide(space, id, (tx, plan) => approve(tx, plan, body.actions)),
  'POST /plans/:id/refuse': ({ id }, space) => decide(space, id, refuse),
};
