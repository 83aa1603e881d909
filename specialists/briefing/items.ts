import { z } from 'zod';
import { isDelicate, isPrivateMail } from '../../core/delicate.ts';
import type { LogEvent } from '../../core/event.ts';
import type { Relation } from '../../core/knowledge.ts';
import { isOwn, type Mail, participantsOf } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { hasName } from '../../core/names.ts';
import { isMe } from '../../core/person.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { DAY, earliest, elapsed, type Instant } from '../../core/time/instant.ts';
import { called, namesInShort, oneLine } from './wording.ts';

/** A task, with what a briefing must know of it. Its times are those of its mail, however late that was read. */
export interface Item {
  task: Task;
  /** The other people in it, and their names in words. */
  people: string[];
  who: string;
  relation: Relation;
  /** The id of its thread's first mail, and its own mail's subject. */
  thread?: string;
  subject?: string;
  openedAt: Instant;
  ageDays: number;
  closed?: { at: Instant; by: 'user' | 'own-mail' | 'others' | 'radar' };
  /** The last time that its date was put back. */
  postponed?: { at: Instant; from: Instant };
  /** When someone else last wrote in its thread, after its own mail. */
  heardAt?: Instant;
  private: boolean;
}

const partiesSchema = z.object({
  asked: z.array(z.string()).default([]),
  answered: z.array(z.string()).default([]),
  attendees: z.array(z.object({ email: z.string().optional() })).default([]),
});

function peopleIn({ originator, contents }: Task): string[] {
  const { asked = [], answered = [], attendees = [] } = partiesSchema.safeParse(contents).data ?? {};
  const all = [...new Set([originator, ...asked, ...attendees.map(({ email }) => email ?? '')])].filter(Boolean);
  const awaited = all.filter((email) => !answered.includes(email));
  return awaited.length > 0 ? awaited : all;
}

function closingOf({ ended }: Task, history: LogEvent[], mail: Mail[], asOf: Instant): Item['closed'] {
  if (!ended) return undefined;
  const event = history.findLast(({ type, details }) => type === 'task.changed' && details.from !== details.to);
  const cause = mail.find(({ id }) => id === event?.cause.message);
  if (cause) return { at: cause.sentAt, by: isOwn(cause) ? 'own-mail' : 'others' };
  return { at: earliest(ended, asOf), by: event?.actor === 'user' ? 'user' : 'radar' };
}

function postponementIn(history: LogEvent[], mail: Mail[]): Item['postponed'] {
  const event = history.findLast(({ details }) => 'wasDue' in details);
  const { wasDue, due } = event?.details ?? {};
  if (!event || typeof wasDue !== 'string' || typeof due !== 'string' || due <= wasDue) return undefined;
  return {
    at: earliest(event.at, event.actor === 'user' ? event.at : (mail.at(-1)?.sentAt ?? event.at)),
    from: wasDue,
  };
}

async function itemOf(task: Task, context: SpecialistContext): Promise<Item> {
  const { me, asOf, knowledge } = context;
  const { mail = [], tasks = [] } = task.sourceId ? await context.conversation(task.sourceId) : {};
  const history = await context.history(task.id);
  const source = mail.find(({ id }) => id === task.sourceId);
  const openedAt = source?.sentAt ?? earliest(task.created, asOf);
  const closed = closingOf(task, history, mail, asOf);
  const people = peopleIn(task).filter((email) => !isMe(me, email));
  const named = mail.flatMap((one) => (one.forged ? [] : participantsOf(one))).filter(hasName);
  const names = people.map(async (email) =>
    source?.forged ? email : called(named.find((one) => one.email === email) ?? (await knowledge.person(email))),
  );
  return {
    task,
    people,
    who: namesInShort(await Promise.all(names)),
    relation: people[0] ? await knowledge.relationTo(people[0]) : 'me',
    thread: mail[0]?.id,
    subject: source && oneLine(bareSubject(source.subject), 70),
    openedAt,
    ageDays: elapsed(openedAt, closed?.at ?? asOf) / DAY,
    closed,
    postponed: postponementIn(history, mail),
    heardAt: mail.findLast((one) => !isOwn(one) && one.category === 'personal' && one.sentAt > openedAt)?.sentAt,
    // One delicate ask gives away what the others of its thread are about.
    private:
      [task, ...tasks].flatMap(({ description, evidence }) => [description, ...evidence]).some(isDelicate) ||
      mail.some(isPrivateMail),
  };
}

export async function itemsOf(tasks: Task[], context: SpecialistContext): Promise<Item[]> {
  const items: Item[] = [];
  for (const task of tasks) items.push(await itemOf(task, context));
  return items;
}

/** It came to nothing without the user or a mail having a hand in it, as when a meeting's time passes. That is no news. */
const hasLapsed = ({ task, closed }: Item): boolean => task.state === 'CANCELLED' && closed?.by === 'radar';

/** The open tasks in priority order, then those that closed since a time. */
export async function itemsSince(
  since: Instant,
  context: SpecialistContext,
): Promise<{ open: Item[]; closed: Item[] }> {
  const items = await itemsOf([...(await context.openTasks()), ...(await context.closedTasks(since))], context);
  return {
    open: items.filter(({ closed }) => !closed),
    closed: items.filter((item) => item.closed && item.closed.at >= since && !hasLapsed(item)),
  };
}

export const isUnconfirmed = ({ task }: Item): boolean => task.state === 'CREATED';

export const isLate = ({ task: { due }, closed }: Item, asOf: Instant): boolean =>
  !closed && due !== null && due <= asOf;
