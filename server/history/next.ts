import { doerOf } from '../../core/agenda.ts';
import type { Suggestion } from '../../core/api/history.ts';
import type { UserTables } from '../store/store.ts';

const OFFERED = 3;
const LOOKED_AT = 200;

/**
 * Things that the user can do now, in the list's own order. Nothing that waits for someone else or is snoozed is among them.
 * Those that are `shown` keep their places, so that the list holds still while it is read.
 */
export async function whatNext(read: UserTables, shown: string[] = []): Promise<Suggestion[]> {
  const asked = new Set((await read.questions.list()).map(({ taskId }) => taskId));
  const [holdingUp, own, unsure]: [Suggestion[], Suggestion[], Suggestion[]] = [[], [], []];
  for (const task of await read.tasks.list({ show: 'active' }, { offset: 0, limit: LOOKED_AT })) {
    const about = (reason: string): Suggestion => ({ text: task.description, reason, task });
    if (task.state === 'CREATED') unsure.push(about('Say whether this is a task'));
    else if (asked.has(task.id)) holdingUp.push(about('Radar cannot go on until you answer'));
    else if (doerOf(task) === 'user') own.push(about(task.rankedFor ?? 'It waits for nobody else'));
  }
  // An answer takes a moment and sets Radar going, so one comes first, but they never crowd out the work itself.
  const ranked = [...holdingUp.slice(0, 1), ...own, ...holdingUp.slice(1), ...unsure];
  const kept = shown.flatMap((id) => ranked.filter(({ task }) => task.id === id));
  return [...new Set([...kept, ...ranked])].slice(0, OFFERED);
}
