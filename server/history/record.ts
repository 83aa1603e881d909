import type { Plan } from '../../core/action.ts';
import type { LogEvent } from '../../core/event.ts';
import type { Mail } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { type Names, namesIn } from '../actions/names.ts';
import type { UserTables } from '../store/store.ts';

/** An event with all that was recorded beside it. */
export interface Entry extends LogEvent {
  /** The task before and after it. Before its first event there is none. */
  before?: Task;
  task?: Task;
  text?: string;
  plan?: Plan;
  /** Of the people and rooms in its plan. */
  names?: Names;
  /** The event outside the task, and the mail, that led to it. */
  prompt?: LogEvent;
  mail?: Mail;
}

async function behind(
  read: UserTables,
  { cause }: LogEvent,
  own: Set<number>,
): Promise<Pick<Entry, 'prompt' | 'mail'>> {
  const prompt = cause.event === undefined || own.has(cause.event) ? undefined : await read.events.get(cause.event);
  const id = cause.message ?? (prompt?.type === 'mail.read' ? prompt.cause.message : undefined);
  return { prompt, mail: id === undefined ? undefined : await read.mail.get(id) };
}

/** Everything on record about one task, oldest first. */
export async function recordOf(read: UserTables, taskId: string): Promise<Entry[]> {
  const [events, snapshots, plans] = [
    await read.events.ofTask(taskId),
    await read.snapshots.of(taskId),
    await read.plans.ofTask(taskId),
  ];
  const own = new Set(events.map(({ number }) => number));
  const names = await namesIn(read, plans);
  const entries: Entry[] = [];
  for (const event of events) {
    const before = entries.at(-1)?.task;
    const { task = before, text } = snapshots.get(event.number) ?? {};
    const plan = plans.find(({ id }) => id === event.details.plan);
    entries.push({ ...event, before, task, text, plan, names, ...(await behind(read, event, own)) });
  }
  return entries;
}

export const changedFields = ({ type, details: { fields } }: LogEvent): string[] =>
  type === 'task.changed' && Array.isArray(fields) ? fields : [];
