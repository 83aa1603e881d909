import { doerOf } from '../../core/agenda.ts';
import type { Suggestion } from '../../core/api/history.ts';
import type { Task } from '../../core/task.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import type { UserTables } from '../store/store.ts';

const OFFERED = 3;
const LOOKED_AT = 200;

function reasonFor({ due, originator, originatorName }: Task, zone: string): string {
  return due
    ? `It is due ${spokenTime(due, zone)}.`
    : `It is the highest on your list that waits for nobody, and is for ${originatorName ?? originator}.`;
}

/** Things that the user can do now, in the list's own order. Nothing that waits for someone else, or is snoozed or unconfirmed, is among them. */
export async function whatNext(read: UserTables): Promise<Suggestion[]> {
  const { timeZone } = await read.account.get();
  const questions = (await read.questions.list()).filter(({ kind }) => kind !== 'confirm-task');
  const tasks = await read.tasks.list({ show: 'active' }, { offset: 0, limit: LOOKED_AT });
  const holdingUp = tasks.flatMap((task): Suggestion[] => {
    const question = questions.find(({ taskId }) => taskId === task.id);
    return question
      ? [
          {
            text: question.text,
            reason: 'Radar cannot go on with this until you answer.',
            task,
            questionId: question.id,
          },
        ]
      : [];
  });
  const own = tasks
    .filter(
      (task) => task.state !== 'CREATED' && doerOf(task) === 'user' && !holdingUp.some((one) => one.task === task),
    )
    .map((task) => ({ text: task.description, reason: reasonFor(task, timeZone), task }));
  // An answer takes a moment and sets Radar going, so one comes first, but they never crowd out the work itself.
  return [...holdingUp.slice(0, 1), ...own, ...holdingUp.slice(1)].slice(0, OFFERED);
}
