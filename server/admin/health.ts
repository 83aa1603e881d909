import type { ServerHealth, UserHealth } from '../../core/api/admin.ts';
import { LAST_READ } from '../intake/intake.ts';
import { currentProblem } from '../intake/problem.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import type { User } from '../store/users.ts';
import { handlerOf } from '../work/handlers.ts';

const DISABLED = { admin: 'disabled', directory: 'disabled-in-directory' } as const;

async function healthOf({ read, now }: Space, { id, email, name }: User): Promise<UserHealth> {
  const [{ disabled, hold }, { enrolled }] = [await read.account.standing(), await read.account.policy()];
  const problem = (enrolled && (await currentProblem(read))?.text) || null;
  const stuck = (await read.work.parked()).map(({ job }) => handlerOf(job).gloss);
  const { due: queued, retrying } = await read.work.backlog(now);
  const working = problem || stuck.length > 0 ? 'failing' : 'served';
  return {
    id,
    email,
    name,
    state: disabled ? DISABLED[disabled] : enrolled ? working : 'left-out',
    problem,
    lastReadAt: await read.memory.get(LAST_READ),
    queued,
    retrying,
    stuck,
    hold: hold ?? null,
  };
}

/** Counts of mail and tasks are only ever added up over everyone. */
export async function serverHealth(radar: Radar): Promise<ServerHealth> {
  const totals = { messages: 0, notAnalysed: 0, openTasks: 0, waitingActions: 0 };
  const users: UserHealth[] = [];
  for (const user of await radar.store.users.all()) {
    const space = radar.space(user.id);
    users.push(await healthOf(space, user));
    totals.messages += await space.read.mail.count({});
    totals.notAnalysed += await space.read.mail.count({ only: 'not-analysed' });
    totals.openTasks += await space.read.tasks.count({ show: 'open' });
    totals.waitingActions += (await space.read.plans.unfinished()).length;
  }
  const { policy } = await radar.store.policies.current();
  return { paused: policy.paused ?? false, alerts: radar.warnings.all(), totals, users };
}
