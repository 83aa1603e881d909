import type { CalendarRow, localRoutes } from '../../../core/api/local.ts';
import { Refusal } from '../../../core/errors.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import { isMe } from '../../../core/person.ts';
import type { PlayPort } from '../../../core/ports/connector.ts';
import { isOpen } from '../../../core/task-states.ts';
import { addWorkingDays, instantOf, inZone } from '../../../core/time/local-time.ts';
import { knowledgeOf, knownRooms } from '../../knowledge/knowledge.ts';
import type { Space } from '../../space.ts';
import { done, type Handlers } from '../handler.ts';

async function comingEntries(space: Space): Promise<CalendarRow[] | null> {
  const me = await space.read.account.get();
  const today = inZone(space.now, me.timeZone).startOfDay();
  const { calendar } = await space.connector();
  const entries = await calendar?.entries({ start: instantOf(today), end: instantOf(today.add({ weeks: 3 })) });
  if (!entries) return null;
  const knowledge = knowledgeOf(space);
  const names = new Map((await knownRooms(space)).map(({ email, name }) => [email, name]));
  for (const email of new Set(entries.flatMap(({ organizer, attendees }) => [organizer, ...attendees])))
    names.set(email, (await knowledge.person(email)).name ?? email);
  const named = (email: string): string => names.get(email) ?? email;
  return entries
    .filter(({ status }) => status !== 'cancelled')
    .map((entry) => ({
      ...entry,
      people: [entry.organizer, ...entry.attendees].filter((email) => !isMe(me, email)).map(named),
      room: entry.room && named(entry.room),
    }));
}

async function inSample(space: Space, id: string): Promise<{ play: PlayPort; mail: Mail }> {
  const { play } = await space.connector();
  if (!play) throw new Refusal('forbidden', 'Only in the sample mailbox can you answer as someone else.');
  const mail = await space.read.mail.get(id);
  if (!mail) throw new Refusal('not-found', 'There is no such message.');
  return { play, mail };
}

/** Replies that each take the thread's task another way. */
async function suggestedReplies({ read, now }: Space, mail: Mail): Promise<string[]> {
  const day = addWorkingDays(inZone(now, (await read.account.get()).timeZone), 8).toPlainDate();
  const date = day.toLocaleString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' }).replace(',', '');
  const open = (await read.tasks.inThreadOf(mail.id)).filter(({ state }) => isOpen(state));
  const offered = open.find(({ type }) => type === 'meeting')?.contents.offered;
  if (!Array.isArray(offered) || offered.length === 0)
    return ['Done. Here it is.', `I will get it to you by ${date}.`, 'Thank you!'];
  return [
    offered.length > 1 ? 'The second one works for me.' : 'That works for me.',
    `Sorry, I can't make it then. How about ${date} at 2pm?`,
    "I'm afraid that none of those times work for me.",
  ];
}

export const localHandlers: Handlers<typeof localRoutes> = {
  'GET /calendar': async (_, space) => ({ entries: await comingEntries(space) }),
  'GET /outbox': async (_, space) => {
    // Every page asks, and reaching a Microsoft account's mailbox may take a while.
    const { account } = await space.read.account.get();
    return { folder: account ? null : ((await space.connector()).outbox ?? null) };
  },
  'GET /sample/replies/:id': async ({ id }, space) => {
    const { mail } = await inSample(space, id);
    const sent = isOwn(mail) ? mail : (await space.read.mail.thread(id)).at(-1);
    if (!sent || !isOwn(sent)) return { awaited: null };
    const suggestions = await suggestedReplies(space, sent);
    return { awaited: { id: sent.id, people: [...sent.to, ...sent.cc], suggestions } };
  },
  'POST /sample/replies/:id': async ({ id, body: { from, text } }, space) => {
    const { play, mail } = await inSample(space, id);
    if (!isOwn(mail)) throw new Refusal('invalid', 'Only a mail that you sent can be answered as someone else.');
    await play.replyAs(from, mail.messageId, text);
    return done();
  },
};
