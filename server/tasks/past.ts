import type { Deed, Past } from '../../core/past.ts';
import type { Instant } from '../../core/time/instant.ts';
import { currentBriefing } from '../briefings/shelf.ts';
import type { UserTables } from '../store/store.ts';

const MOST_MAIL = 2000;

async function deedsSince(read: UserTables, since: Instant): Promise<Deed[]> {
  const deeds: Deed[] = [];
  for (const { type, at, taskId, details } of await read.events.since(since)) {
    const plan = type === 'action.done' ? await read.plans.get(String(details.plan)) : undefined;
    const action = plan?.steps[Number(details.step)]?.action;
    if (action) deeds.push({ at, taskId, action });
  }
  return deeds;
}

export const pastOf = (read: UserTables): Past => ({
  closedTasks: async (since) => (await read.tasks.closedSince(since)).filter(({ state }) => state !== 'DELETED'),
  history: (taskId) => read.events.ofTask(taskId),
  conversation: async (id) => ({ mail: await read.mail.thread(id), tasks: await read.tasks.inThreadOf(id) }),
  mailSince: (since) => read.mail.list({ since }, { offset: 0, limit: MOST_MAIL }),
  questions: () => read.questions.list(),
  deeds: (since) => deedsSince(read, since),
  briefings: () => read.briefings.list(),
  briefing: (id) => currentBriefing(read, id),
});
