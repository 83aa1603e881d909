import { blocks, type CalendarEntry } from '../../../core/calendar.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import type { Task } from '../../../core/task.ts';
import { askContentsSchema, type MeetingContents, meetingContentsSchema } from '../../../core/task-contents.ts';
import { isOpen } from '../../../core/task-states.ts';
import { elapsed, MINUTE } from '../../../core/time/instant.ts';
import { urgencyOf } from '../../priority/urgency.ts';
import { CLOSE_OF_DAY, dayOf, instantIn, MORNING, type Moment, shifted, timeAt, timeOf } from '../engine/time.ts';
import { isA, listOf, minutes, numberOf, type Thing, textOf, type Value } from '../engine/values.ts';
import { ADJECTIVES, SAME_AS } from '../language/vocabulary.ts';
import type { Facts } from './facts.ts';
import { personOf, thingOf, unverified } from './people.ts';

const MEETING_ONLY = ['length', 'attendees', 'topic', 'location', 'room', 'online'];
const FIELDS: Record<string, string> = { 'due date': 'due', description: 'description', type: 'type' };

const senderOf = (mail: Mail, facts: Facts): Thing => (mail.forged ? unverified() : personOf(mail.from, facts));

export function messageOf(mail: Mail, facts: Facts): Thing {
  const people = (list: Mail['to']): Thing[] =>
    list.filter(({ email }) => email).map((person) => personOf(person, facts));
  const proposed = mail.proposals.filter(({ confidence }) => confidence >= 0.5);
  const message = thingOf('message', `mail:${mail.id}`, `“${mail.subject}”`, {
    sender: () => senderOf(mail, facts),
    recipients: () => people([...mail.to, ...mail.cc]),
    'to list': () => people(mail.to),
    cc: () => people(mail.cc),
    subject: () => mail.subject,
    text: () => facts.texts.get(mail.id),
    time: () => timeAt(mail.sentAt),
    importance: () => (mail.important ? 'high' : 'normal'),
    attachments: () => mail.attachments,
    labels: () => mail.labels,
    kind: () => mail.category,
    domain: () => senderOf(mail, facts).read?.('domain'),
    tasks: () => proposed.map(({ description }) => description),
    id: () => mail.messageId,
  });
  const isExternal = !isOwn(mail) && (mail.forged || facts.world.isOutsider(mail.from.email));
  const qualities = [
    mail.category,
    isExternal ? 'external' : 'internal',
    mail.important && ['important', 'urgent'],
    mail.category === 'bulk' && 'newsletter',
    /^\s*(?:fwd?|wg|tr):/i.test(mail.subject)
      ? 'forward'
      : (mail.references.length > 0 || /^\s*re:/i.test(mail.subject)) && 'reply',
  ].flat();
  let whole: string | undefined;
  message.answersTo = (words) => qualities.includes(words);
  message.mentions = (words) => {
    if (/^attachments?$/.test(words)) return mail.attachments.length > 0;
    if (ADJECTIVES.type.includes(words) || /^tasks?$/.test(words))
      return proposed.some(({ type }) => type === words || words.startsWith('task'));
    whole ??= `${mail.subject} ${facts.texts.get(mail.id) ?? ''}`.toLowerCase().replace(/\s+/g, ' ');
    return whole.includes(words);
  };
  return message;
}

/** What an attribute of a task becomes when a rule gives it this value. What the user typed stays. */
function accepted(task: Task, name: string, value: Value, moment: Moment): Value | undefined {
  const { now, zone } = moment;
  if (task.typedByUser.includes(FIELDS[name] ?? '') || (MEETING_ONLY.includes(name) && task.type !== 'meeting'))
    return undefined;
  const text = textOf(value, zone).replace(/\s+/g, ' ').trim();
  if (name === 'due date' || name === 'snooze') {
    const time = isA('length', value) ? shifted({ kind: 'time', at: now }, value, zone) : timeOf(value, moment);
    return time && { kind: 'time', at: instantIn(time, name === 'snooze' ? MORNING : CLOSE_OF_DAY, zone).at };
  }
  if (name === 'length' || name === 'blocked time') {
    const length = Math.round(numberOf(value) ?? Number.parseFloat(text) * (/h/i.test(text) ? 60 : 1));
    return length >= 5 && length <= (name === 'length' ? 1440 : 480) ? minutes(length) : undefined;
  }
  if (name === 'priority' || name === 'type')
    return ADJECTIVES[name].find((one) => one === (SAME_AS.get(text.toLowerCase()) ?? text.toLowerCase()));
  if (name === 'pinned' || name === 'online' || name === 'room') return !/^(?:no|false)$/i.test(text);
  return name === 'attendees' ? listOf(value) : text.slice(0, 300) || undefined;
}

export function taskOf(task: Task, facts: Facts, moment: Moment, message: (id: string) => Thing | undefined): Thing {
  const source = facts.mail.get(task.sourceId ?? '');
  const meeting = (): Partial<MeetingContents> =>
    (task.type === 'meeting' && meetingContentsSchema.safeParse(task.contents).data) || {};
  const length = (amount?: number): Value | undefined => (amount === undefined ? undefined : minutes(amount));
  const standing =
    task.state === 'CREATED'
      ? 'to confirm'
      : isOpen(task.state)
        ? 'confirmed'
        : task.state === 'COMPLETED'
          ? 'done'
          : 'closed';
  const level = task.level ?? (source && !source.forged && urgencyOf(source, task.evidence) ? 'urgent' : 'normal');
  const thing = thingOf('meeting', `task:${task.id}`, `“${task.description}”`, {
    type: () => task.type,
    description: () => task.description,
    'due date': () => (task.due ? timeAt(task.due) : undefined),
    priority: () => level,
    confidence: () => task.confidence,
    originator: () =>
      source?.forged ? unverified() : personOf({ email: task.originator, name: task.originatorName }, facts),
    state: () => standing,
    message: () => message(task.sourceId ?? ''),
    evidence: () => task.evidence.join(' '),
    age: () => minutes((moment.now - Date.parse(source?.sentAt ?? task.created)) / MINUTE),
    chases: () => task.chased ?? 0,
    pinned: () => task.pinned ?? false,
    snooze: () => (task.snoozedUntil ? timeAt(task.snoozedUntil) : undefined),
    'blocked time': () => length(askContentsSchema.safeParse(task.contents).data?.blockMinutes),
    id: () => task.id,
    length: () => length(meeting().minutes),
    attendees: () =>
      meeting().attendees?.flatMap(({ email, name }): Value[] =>
        email ? [personOf({ email, name }, facts)] : listOf(name),
      ),
    topic: () => meeting().topic,
    location: () => meeting().location,
    room: () => (meeting().room ? true : undefined),
    online: () => meeting().online ?? false,
    action: () => meeting().action,
    start: () => meeting().windows?.map(({ start }) => timeAt(start))[0],
  });
  const qualities = [
    task.type,
    standing,
    level,
    isOpen(task.state) && 'open',
    task.pinned && 'pinned',
    task.due && Date.parse(task.due) < moment.now && 'overdue',
  ];
  return Object.assign(thing, {
    type: 'task',
    accept: (name: string, value: Value) => accepted(task, name, value, moment),
    answersTo: (words: string) =>
      words === 'online'
        ? meeting().online === true
        : words === 'important'
          ? level === 'high' || level === 'urgent'
          : qualities.includes(words),
    mentions: (words: string) =>
      /^(?:due date|deadline)$/.test(words)
        ? task.due !== null
        : [task.description, ...task.evidence].join(' ').toLowerCase().includes(words),
  });
}

export const entryOf = (entry: CalendarEntry, facts: Facts): Thing =>
  thingOf('entry', `entry:${entry.id}:${entry.start}`, `“${entry.subject}”`, {
    subject: () => entry.subject,
    start: () => timeAt(entry.start),
    end: () => timeAt(entry.end),
    length: () => minutes(elapsed(entry.start, entry.end) / MINUTE),
    organiser: () => personOf({ email: entry.organizer }, facts),
    attendees: () => entry.attendees.map((email) => personOf({ email }, facts)),
    room: () => entry.room ?? undefined,
  });

/** Its entries and busy time are today's. */
export function calendarOf(entries: CalendarEntry[], facts: Facts, { now, zone }: Moment): Thing {
  const [from, until] = [dayOf(now, zone).at, dayOf(now, zone, 1).at];
  const during = (start: number, end: number): CalendarEntry[] =>
    entries.filter((one) => Date.parse(one.start) < end && Date.parse(one.end) > start);
  const present = during(now, now + 1).filter(blocks);
  const status = present.some(({ showAs }) => showAs === 'away') ? 'away' : present.length > 0 ? 'busy' : 'free';
  const calendar = thingOf('calendar', 'calendar', status, {
    entries: () => during(from, until).map((entry) => entryOf(entry, facts)),
    'busy time': () =>
      minutes(
        during(from, until)
          .filter(blocks)
          .reduce((sum, one) => sum + Math.min(Date.parse(one.end), until) - Math.max(Date.parse(one.start), from), 0) /
          MINUTE,
      ),
    'next entry': () =>
      entries
        .map(({ start }) => timeAt(start))
        .filter(({ at }) => at > now)
        .sort((a, b) => a.at - b.at)[0],
    status: () => status,
  });
  return Object.assign(calendar, { answersTo: (words: string) => words === status });
}
