import type { WishOf } from '../../../core/briefing.ts';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { isDelicate } from '../../../core/delicate.ts';
import { folded } from '../../../core/names.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { instantOf, inZone } from '../../../core/time/local-time.ts';
import { diaryOf, isMeeting, namesOf, othersIn } from '../diary.ts';
import type { Draft, DraftLine } from '../draft.ts';
import { type Item, isLate, isUnconfirmed, itemsSince } from '../items.ts';
import { dealer, taskSection } from '../task-lines.ts';
import { isSocial } from '../topics.ts';
import { dayOf, namesInShort, noteOf, oneLine } from '../wording.ts';

export const STATUS_ROOM = 40;
const MOST_MEETINGS = 5;
/** Tasks about private appointments this far ahead are private too. */
const AHEAD = 60 * DAY;

const spaced = (text: string): string =>
  ` ${folded(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()}`;

/** Each word of the topic starts a word of the text, so that "audit" finds "auditors" and "art" misses "start". */
function topicTest(topic: string): (...texts: (string | undefined)[]) => boolean {
  const words = spaced(topic).split(' ').filter(Boolean);
  return (...texts) => {
    const text = spaced(texts.join(' '));
    return words.every((word) => text.includes(` ${word.replace(/(?<=\p{L}{3})s$/u, '')}`));
  };
}

async function meetingLine(entry: CalendarEntry, context: SpecialistContext): Promise<DraftLine> {
  const { id, subject, start } = entry;
  const note = noteOf(
    `with ${namesInShort(await namesOf(othersIn(entry, context), context))}`,
    dayOf(start, context.me.timeZone),
  );
  const line: DraftLine = { id, text: subject, note, source: { kind: 'entry', id }, traits: ['section:met'] };
  return isDelicate(subject) || isSocial(subject) ? { ...line, private: true, leftOut: 'private' } : line;
}

/** A task that the user never saw or confirmed is not put to their manager as work. */
const isInDoubt = (item: Item): boolean =>
  isUnconfirmed(item) || (item.task.specialist === null && item.closed !== undefined && item.closed.by !== 'user');

/** A task speaks to the user, but a status is the user speaking. */
const inOwnVoice = ({ task: { type, description }, closed }: Item): string =>
  type === 'waiting'
    ? description
        .replace(/^Wait for (.+? to \w+) you\b/, 'Wait for $1 me')
        .replace(/^Wait for/, closed ? 'Waited for' : 'Waiting for')
    : description;

export async function draftStatus({ days, topic = '' }: WishOf<'status'>, context: SpecialistContext): Promise<Draft> {
  const { asOf, me } = context;
  const since = instantOf(inZone(asOf, me.timeZone).subtract({ days }));
  const { entries, remarks } = await diaryOf({ start: since, end: later(asOf, AHEAD) }, context);
  const secrets = (entries ?? [])
    .flatMap((entry) => (entry.private ? [spaced(entry.subject)] : []))
    .filter((one) => one.trim());
  const isOnTopic = topicTest(topic);

  const { open, closed } = await itemsSince(since, context);
  const take = dealer(
    [...open, ...closed].filter(({ task, subject, who }) =>
      isOnTopic(task.description, ...task.evidence, subject, who),
    ),
  );
  const conditionOf = ({ task: { contents } }: Item): string =>
    typeof contents.condition === 'string' ? contents.condition : '';
  const section = (id: string, title: string, items: Item[]) =>
    taskSection({ id, title }, items, context, (item) => {
      const words = spaced(`${item.task.description} ${item.subject ?? ''}`);
      const isOuting = item.task.type === 'meeting' && isSocial(item.subject ?? '');
      if (item.private || isOuting || secrets.some((secret) => words.includes(secret)))
        return { private: true, leftOut: 'private' };
      return {
        text: inOwnVoice(item),
        note: item.closed ? '' : conditionOf(item),
        leftOut: isInDoubt(item) ? 'unconfirmed' : undefined,
      };
    });

  const done = take(({ task }) => task.state === 'COMPLETED');
  take(({ task }) => task.state === 'CANCELLED');
  const awaited = take((item) => !item.closed && item.task.type === 'waiting');
  const slipped = take((item) => item.closed || isLate(item, asOf) || (item.postponed?.at ?? '') >= since);
  const blocked = [...awaited, ...take(conditionOf)];
  const met = (entries ?? []).filter(
    (one) => one.end <= asOf && !one.private && !one.recurring && isMeeting(one, context) && isOnTopic(one.subject),
  );
  const { manager } = await context.knowledge.person(me.email);
  return {
    title: topic ? `Status of ${oneLine(topic, 80)}` : 'Status',
    about: `${dayOf(since, me.timeZone)} to ${dayOf(asOf, me.timeZone)} ${inZone(asOf, me.timeZone).year}`,
    remarks,
    readers: manager ? [manager] : [],
    room: STATUS_ROOM,
    ifEmpty: 'Nothing was done or is open in this time.',
    sections: [
      section('done', 'Done', done),
      section('slipped', 'Slipped', slipped),
      section('blocked', 'Blocked or waiting', blocked),
      section('next', 'Next', take()),
      {
        id: 'met',
        title: 'Meetings held',
        lines: await Promise.all(met.map((one) => meetingLine(one, context))),
        most: MOST_MEETINGS,
      },
    ],
  };
}
