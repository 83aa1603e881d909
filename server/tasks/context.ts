import type { SpecialistContext } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { earliest, type Instant } from '../../core/time/instant.ts';
import { domainsOf, outsiderTest } from '../actions/outsiders.ts';
import { knowledgeOf, knownRooms } from '../knowledge/knowledge.ts';
import { registersOf } from '../registers/registers.ts';
import { solveWithProgress } from '../solver/progress.ts';
import type { Space } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { taskById } from './manager.ts';
import { pastOf } from './past.ts';

export const memoryOf = (specialist: string, key: string): Slot<unknown> => ({
  key: `specialist.${specialist}.${key}`,
  initial: undefined,
});

/** How far the mailbox reaches: now, or for an imported export the time of its newest mail. */
export async function mailboxAsOf(space: Space): Promise<Instant> {
  const [newest] = (await space.connector()).readMail ? [] : await space.read.mail.list({}, { offset: 0, limit: 1 });
  return newest?.backlog ? earliest(newest.sentAt, space.now) : space.now;
}

/** The queries that a specialist may make during one turn. */
export async function contextFor(space: Space, specialist: string, task?: Task): Promise<SpecialistContext> {
  const { read } = space;
  const { id, settings, ...me } = await read.account.get();
  const connector = await space.connector();
  const sourceId = task?.sourceId;
  return {
    ...pastOf(read),
    now: space.now,
    asOf: await mailboxAsOf(space),
    me,
    settings,
    ownSettings: settings.specialists[specialist]?.settings ?? {},
    thread: async () => (sourceId ? read.mail.thread(sourceId) : []),
    threadTasks: async () => (sourceId ? read.tasks.inThreadOf(sourceId) : []),
    correspondence: async () => (task ? read.correspondence.of(task.id) : []),
    subtasks: () => Promise.all((task?.related.subtasks ?? []).map((subtask) => taskById(read, subtask))),
    parts: async (mailId) => (await read.mail.body(mailId)) ?? [],
    openTasks: () => read.tasks.list({ show: 'open' }),
    mail: (mailId) => read.mail.get(mailId),
    plans: async () => (task ? read.plans.ofTask(task.id) : []),
    recall: (key) => read.memory.get(memoryOf(specialist, key)),
    knowledge: knowledgeOf(space),
    usesRadar: async (email) => {
      const user = await space.radar.store.users.byEmail(email);
      return user !== undefined && (await space.radar.store.read(user.id).account.policy()).enrolled;
    },
    canSend: connector.writeMail?.send !== undefined,
    domains: domainsOf(me, connector),
    isOutsider: outsiderTest(me, connector),
    calendar: async (span) => (await connector.calendar?.entries(span)) ?? null,
    entry: async (entryId) => (await connector.calendar?.get(entryId)) ?? null,
    freeBusy: async (emails, span) =>
      (await connector.freeBusy?.of(emails, span)) ??
      emails.map((email) => ({ email, unknown: 'Radar cannot see calendars' })),
    rooms: () => knownRooms(space),
    solve: (timetable) => solveWithProgress(space, timetable),
    registers: () => registersOf(space),
  };
}
