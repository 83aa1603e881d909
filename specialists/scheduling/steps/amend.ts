import type { CalendarEntry } from '../../../core/calendar.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { isMe } from '../../../core/person.ts';
import { meetingContentsSchema } from '../../../core/task-contents.ts';
import { DAY, elapsed, later, MINUTE } from '../../../core/time/instant.ts';
import { finish, type Meeting, type Step, type Turn, withGuests } from '../meeting.ts';
import { resemblance } from '../wording.ts';
import { meaningsOf } from './readings.ts';
import { bookedInThread } from './second-thoughts.ts';
import { aboutEntry } from './target.ts';

// "Include Bo too" and "make it an hour" change a meeting's people and length, and keep its start.

const LOOK_AHEAD = 60 * DAY;

/** The one meeting that was booked for the thread, or that bears its subject, if it is the user's to change and the writer is in it. */
async function entryMeant(source: Mail, turn: Turn): Promise<CalendarEntry | undefined> {
  const { me, now, calendar } = turn.context;
  const booked = new Set((await bookedInThread(turn)).map(({ entry }) => entry.id));
  const isMeant = ({ id, subject }: CalendarEntry): boolean =>
    booked.size > 0 ? booked.has(id) : resemblance(subject, bareSubject(source.subject)) === 1;
  const [entry, ...others] = ((await calendar({ start: now, end: later(now, LOOK_AHEAD) })) ?? []).filter(
    (one) =>
      one.status === 'confirmed' &&
      isMeant(one) &&
      isMe(me, one.organizer) &&
      (isOwn(source) || one.attendees.includes(source.from.email)),
  );
  return others.length === 0 ? entry : undefined;
}

/** A name that fits exactly one person gets their address. */
const withAddresses = (guests: Meeting['attendees'], { context }: Turn): Promise<Meeting['attendees']> =>
  Promise.all(
    guests.map(async (guest) => {
      const [only, ...others] = guest.email || !guest.name ? [] : (await meaningsOf(guest.name, context)).flat();
      return only && others.length === 0 ? { email: only.email, name: only.name } : guest;
    }),
  );

export const findAmended: Step = async (meeting, turn) => {
  const { source, context } = turn;
  const { amends, minutes } = meeting;
  if (!amends || meeting.entry || !source) return undefined;
  const entry = await entryMeant(source, turn);
  const guests = await withAddresses(amends.guests, turn);
  const emails = guests.flatMap(({ email }) => email ?? []);
  // The same words can be said of a mailing list, a report or a talk.
  if (!entry || emails.length < guests.length) return { type: 'request', rest: true };
  const keepsLength = !minutes || minutes * MINUTE === elapsed(entry.start, entry.end);
  if (keepsLength && emails.every((email) => entry.attendees.includes(email)))
    return finish('COMPLETED', 'The meeting is that way already');

  const about = aboutEntry(entry, meeting, context.me.email);
  const windows = [{ start: entry.start, exact: true }];
  // The start is agreed, so outsiders are not offered it again: they can decline the update.
  const suits = [...entry.attendees, ...emails].filter(context.isOutsider).map((email) => ({ email, windows }));
  return {
    change: { ...about, amends: { guests }, attendees: withGuests(about.attendees ?? [], guests), windows, suits },
  };
};

/** Before a meeting is placed, an amendment only changes what is being arranged. `rest` is the mail without it. */
export async function takeAmendment(
  mail: Mail,
  meeting: Meeting,
  turn: Turn,
): Promise<{ change: Partial<Meeting>; rest: Mail } | undefined> {
  const proposal = mail.proposals.find(({ type, contents }) => type === 'meeting' && contents.amends);
  const { amends, minutes = meeting.minutes } = meetingContentsSchema.safeParse(proposal?.contents).data ?? {};
  if (!proposal || !amends || meeting.action === 'cancel') return undefined;
  const guests = (await withAddresses(amends.guests, turn)).filter(({ email = '' }) => !isMe(turn.context.me, email));
  // The people of a meeting that stands are read from the calendar at every turn, so those to add are kept apart.
  const added = withGuests(
    meeting.amends?.guests ?? [],
    guests.filter(({ email }) => email),
  );
  return {
    change: {
      minutes,
      attendees: withGuests(meeting.attendees, guests),
      ...(meeting.action === 'move' && { amends: { guests: added } }),
    },
    rest: {
      ...mail,
      proposals: mail.proposals.filter((one) => one !== proposal),
      sentences: mail.sentences.filter(({ text }) => !proposal.evidence.includes(text)),
    },
  };
}
