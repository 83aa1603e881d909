import type { MessageView, mailRoutes } from '../../../core/api/mail.ts';
import { Refusal } from '../../../core/errors.ts';
import { isOpen } from '../../../core/task-states.ts';
import type { UserTables } from '../../store/store.ts';
import { laterTasksOn } from '../../tasks/later.ts';
import { explainMail } from '../../trust/explain.ts';
import type { Handlers } from '../handler.ts';

const PREVIEW_LENGTH = 160;

export async function messageView(read: UserTables, id: string): Promise<MessageView> {
  const mail = await read.mail.get(id);
  if (!mail) throw new Refusal('not-found', 'There is no such message.');
  const inThread = (await read.tasks.inThreadOf(id)).filter(({ related }) => !related.mergedInto);
  // A task that came from no mail belongs to all the mail that it has led to.
  const tasks = inThread.filter(({ sourceId }) => sourceId === id || sourceId === null);
  const laterTasks = await laterTasksOn(read, tasks);
  const threadTasks = inThread.filter(
    (task) => isOpen(task.state) && ![...tasks, ...laterTasks].some(({ id }) => id === task.id),
  );
  const open = [...tasks, ...laterTasks, ...threadTasks].filter(({ state }) => isOpen(state));
  return {
    ...mail,
    parts: await read.mail.body(id),
    tasks,
    threadLength: (await read.mail.thread(id)).length,
    threadTasks,
    laterTasks,
    questions: (await Promise.all(open.map((task) => read.questions.ofTask(task.id)))).flat(),
    explanation: await explainMail(read, mail, tasks),
  };
}

export const mailHandlers: Handlers<typeof mailRoutes> = {
  'GET /messages': async ({ query }, { read }) => {
    const page = await read.mail.list(query, query);
    const open = (await read.tasks.fromMail(page.map(({ id }) => id))).filter(({ state }) => isOpen(state));
    const messages = page.map((mail) => {
      const tasks = open.filter(({ sourceId }) => sourceId === mail.id);
      return {
        ...mail,
        preview: mail.sentences
          .slice(0, 6)
          .map(({ text }) => text)
          .join(' ')
          .slice(0, PREVIEW_LENGTH),
        taskTypes: [...new Set(tasks.map(({ type }) => type))],
        needsReview: tasks.some(({ state }) => state === 'CREATED'),
      };
    });
    return { messages, total: await read.mail.count(query) };
  },
  'GET /messages/:id': ({ id }, { read }) => messageView(read, id),
};
