import type { OutgoingMail } from '../../core/action.ts';
import { participantsOf } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { signed } from '../../core/signed.ts';
import { meetingContentsSchema } from '../../core/task-contents.ts';
import { elapsed, later, MINUTE } from '../../core/time/instant.ts';
import { inZone } from '../../core/time/local-time.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import type { Meeting, Turn } from './meeting.ts';
import type { Party } from './search/slots.ts';
import { firstName, lengthInWords } from './wording.ts';

type Reader = Pick<Party, 'email' | 'name' | 'zone'>;

function zoneInWords(zone: string): string {
  if (/^[+-]/.test(zone)) return `UTC${zone}`;
  return zone.includes('/') ? `${zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ')} time` : zone;
}

/** As the reader would write it: `Tuesday, March 9` in the Americas, and `Tuesday 9 March` elsewhere. */
export function dayInWords(instant: string, zone: string): string {
  const date = inZone(instant, zone).toPlainDate();
  const [weekday, month] = [
    date.toLocaleString('en', { weekday: 'long' }),
    date.toLocaleString('en', { month: 'long' }),
  ];
  return zone.startsWith('America/') ? `${weekday}, ${month} ${date.day}` : `${weekday} ${date.day} ${month}`;
}

function clockInWords(instant: string, zone: string): string {
  const { hour, minute } = inZone(instant, zone);
  const minutes = String(minute).padStart(2, '0');
  return zone.startsWith('America/')
    ? `${hour % 12 || 12}:${minutes} ${hour < 12 ? 'am' : 'pm'}`
    : `${String(hour).padStart(2, '0')}:${minutes}`;
}

/** In the first reader's zone, and then in each other reader's. */
function timeInWords({ start, end }: Span, readers: Reader[]): string {
  const [zone = 'UTC', ...others] = new Set(readers.map((reader) => reader.zone));
  const dayIfOther = (other: string): string =>
    inZone(start, other).day === inZone(start, zone).day ? '' : `${dayInWords(start, other)}, `;
  const elsewhere = others
    .map((other) => ` (${dayIfOther(other)}${clockInWords(start, other)} ${zoneInWords(other)})`)
    .join('');
  return `${dayInWords(start, zone)}, ${clockInWords(start, zone)} to ${clockInWords(end, zone)} ${zoneInWords(zone)}${elsewhere}`;
}

/** A reply quotes the thread, so it goes only to people who have seen that. Others get a mail of their own. */
function letter(
  readers: Reader[],
  topic: string,
  paragraphs: string[],
  { source, since, context }: Turn,
): OutgoingMail {
  const sawIt = (mail: NonNullable<typeof source>): boolean =>
    readers.every(({ email }) => participantsOf(mail).some((person) => person.email === email));
  const parent = [...(source ? [source] : []), ...since].findLast(
    (mail) => mail.category === 'personal' && sawIt(mail),
  );
  return {
    to: readers.map(({ email }) => email),
    cc: [],
    subject: parent ? `RE: ${bareSubject(parent.subject)}` : topic,
    text: signed(
      readers.flatMap((reader) => firstName(reader) ?? []),
      paragraphs,
      context,
    ),
    inReplyTo: parent?.id,
  };
}

const OPENINGS = {
  declined: 'No problem, and thanks for letting me know.',
  taken: "I'm sorry, that time doesn't work on my side after all.",
  silence: "I wanted to follow up on finding a time, in case my last note got buried. I've checked my calendar again.",
};

/** Someone who named a time and is offered only others is told that it did not work. */
function thanks(offered: Span[], { action }: Meeting, { source }: Turn): string {
  const named = (source?.proposals ?? [])
    .flatMap(
      ({ type, contents }) => (type === 'meeting' && meetingContentsSchema.safeParse(contents).data?.windows) || [],
    )
    .map(({ start, end }) => ({ start, end: end ?? later(start, 1) }));
  if (named.length > 0 && !named.some((span) => offered.some((time) => overlaps(span, time))))
    return "Thanks for your note. I'm afraid I can't make it work when you suggested.";
  return `Thanks for your note. ${action === 'move' ? 'Of course we can move it.' : "I'd be glad to meet."}`;
}

export function offerLetter(
  readers: Reader[],
  offered: Span[],
  topic: string,
  meeting: Meeting,
  turn: Turn,
): OutgoingMail {
  const [first] = offered;
  const length = lengthInWords(first ? elapsed(first.start, first.end) / MINUTE : 0);
  const asked = readers.some(({ email }) => email === turn.task.originator);
  const aim =
    meeting.action === 'move' ? `I'd like to find a new time for “${topic}”.` : `I'd like to set up “${topic}”.`;
  const opening = meeting.again ? OPENINGS[meeting.again] : asked ? thanks(offered, meeting, turn) : aim;
  const each = meeting.weekly ? ' each week' : '';
  const question =
    offered.length === 1
      ? `Would this suit you, for ${length}${each}?`
      : `Would one of these suit you, for ${length}${each}?`;
  const times = offered.map(
    (time, index) => `${offered.length > 1 ? `${index + 1}. ` : ''}${timeInWords(time, readers)}`,
  );
  const closing = "If not, tell me what would, and I'll try to fit in with that.";
  return { ...letter(readers, topic, [`${opening} ${question}`, times.join('\n'), closing], turn), offered };
}

export function confirmationLetter(
  readers: Reader[],
  time: Span,
  topic: string,
  meeting: Meeting,
  turn: Turn,
): OutgoingMail {
  const when = `${timeInWords(time, readers)}${meeting.weekly ? ', and weekly from then on' : ''}`;
  const news =
    meeting.action === 'move'
      ? `I've moved our meeting to ${when}. The invitation is updated.`
      : `We're on for ${when}. An invitation is on its way.`;
  return letter(readers, topic, [news, 'I look forward to it.'], turn);
}
