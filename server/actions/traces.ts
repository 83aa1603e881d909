import type { Action, ActionOf, OutgoingMail } from '../../core/action.ts';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { Mail } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { DAY, later } from '../../core/time/instant.ts';
import { type LostTime, wasSentIn } from '../backup/lost-time.ts';
import type { UserTables } from '../store/store.ts';

// Finds what Radar did in the lost time by what it looks like, for a plan that has been made anew under other ids.
// A trace that some plan has taken as its own is not found again.

const AT_A_TIME = 200;
/** A meeting that is planned anew may land this long before the first try did. */
const SEARCH_BEYOND = 90 * DAY;

const plain = (subject: string): string => bareSubject(subject).toLowerCase();
const bare = (text: string): string => text.replace(/\s/g, '');
const samePeople = (a: string[], b: string[]): boolean => a.toSorted().join() === b.toSorted().join();

/** Oldest first. */
async function sentLike(read: UserTables, lost: LostTime, isLike: (mail: Mail) => boolean): Promise<Mail[]> {
  const found: Mail[] = [];
  for (let offset = 0; ; offset += AT_A_TIME) {
    const page = await read.mail.list({ folder: 'sent', since: lost.start }, { offset, limit: AT_A_TIME });
    for (const mail of page)
      if (wasSentIn(lost, mail) && isLike(mail) && !(await read.plans.ownMail(mail.messageId))) found.unshift(mail);
    if (page.length < AT_A_TIME) return found;
  }
}

const readersOf = ({ to, cc }: Mail): string[] => [...to, ...cc].map(({ email }) => email);

/** Mail to the same people under the same subject, with the same words if there is such. */
export async function mailLike(
  read: UserTables,
  lost: LostTime,
  { to, subject, text }: OutgoingMail,
): Promise<{ mail: Mail; sameWords: boolean } | undefined> {
  const like = await sentLike(
    read,
    lost,
    (mail) =>
      !mail.invitation && plain(mail.subject) === plain(subject) && to.every((one) => readersOf(mail).includes(one)),
  );
  for (const mail of like) {
    const written = (await read.mail.body(mail.id))?.map((part) => part.text).join('') ?? '';
    if (bare(written).startsWith(bare(text))) return { mail, sameWords: true };
  }
  return like[0] && { mail: like[0], sameWords: false };
}

/** Where invitations go by mail and the calendar is Radar's own, the mail is all that is left of one. */
export async function invitationLike(
  read: UserTables,
  lost: LostTime,
  { event }: ActionOf<'book'>,
): Promise<Mail | undefined> {
  const isLike = (mail: Mail): boolean =>
    mail.invitation?.method === 'request' &&
    plain(mail.invitation.subject) === plain(event.subject) &&
    event.attendees.every((one) => readersOf(mail).includes(one));
  return (await sentLike(read, lost, isLike))[0];
}

/** A hold at the same time, or a meeting of the same subject and people at any time, that Radar made. */
export async function entryLike(
  read: UserTables,
  lost: LostTime,
  { calendar }: Connector,
  { do: verb, event }: ActionOf<'book' | 'hold'>,
): Promise<CalendarEntry | undefined> {
  const isHold = verb === 'hold';
  const entries = await calendar?.entries(isHold ? event : { start: lost.start, end: later(event.end, SEARCH_BEYOND) });
  const like = (entries ?? []).filter(
    ({ status, byRadar, subject, start, attendees }) =>
      plain(subject) === plain(event.subject) &&
      (isHold
        ? status === 'hold' && start === event.start
        : status === 'confirmed' && byRadar && samePeople(attendees, event.attendees)),
  );
  if (like.length === 0) return undefined;
  const done = (await read.plans.all()).flatMap(({ steps }) => steps.filter(({ state }) => state === 'done'));
  // Each meeting of a series has an id of its own.
  const isSeriesOf = (action: Action, { recurring, subject, attendees }: CalendarEntry): boolean =>
    recurring &&
    action.do === 'book' &&
    action.event.subject === subject &&
    samePeople(action.event.attendees, attendees);
  const unknown = like.filter(
    (entry) => !done.some(({ action, ref }) => ref === entry.id || isSeriesOf(action, entry)),
  );
  return unknown.find(({ start }) => start === event.start) ?? unknown[0];
}
