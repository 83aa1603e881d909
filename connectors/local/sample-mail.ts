import { Temporal } from 'temporal-polyfill';
import type { Delivery, Message } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import type { Instant } from '../../core/time/instant.ts';
import { instantOf, inZone, isWorkingDay, type Zone } from '../../core/time/local-time.ts';
import { ASKS } from './sample-asks.ts';
import { SAMPLE_CAST, SAMPLE_DOMAIN, SAMPLE_SERVICES, type SamplePerson } from './sample-cast.ts';
import { FOLLOW_UPS } from './sample-follow-ups.ts';
import { MEETINGS } from './sample-meetings.ts';
import { NOTICES } from './sample-notices.ts';
import type { Role, ScriptedThread, Wording } from './sample-script.ts';

type Day = Temporal.PlainDate;

const ROLES: Record<Role, SamplePerson> = { ...SAMPLE_CAST, ...SAMPLE_SERVICES };

/** The newest day's mail has all come by this hour. */
const LAST_MAIL_HOUR = 10;

const person = (role: Role): Person => ({ name: ROLES[role].name, email: ROLES[role].email });

export function workingDay(from: Day, count: number): Day {
  let day = from;
  for (let left = Math.abs(count); left > 0; left -= Number(isWorkingDay(day))) {
    day = day.add({ days: Math.sign(count) });
  }
  return day;
}

export const mondayOf = (day: Day): Day => day.subtract({ days: day.dayOfWeek - 1 });
const weekday = (day: Day): string => day.toLocaleString('en-GB', { weekday: 'long' });
const dayAndMonth = (day: Day): string => day.toLocaleString('en-GB', { day: 'numeric', month: 'long' });

function wording(written: Day, newest: Day): Wording {
  const isThisWeek = (day: Day): boolean => mondayOf(day).equals(mondayOf(written));
  return {
    day(ahead) {
      const day = workingDay(newest, ahead);
      if (written.add({ days: 1 }).equals(day)) return 'tomorrow';
      return isThisWeek(day) ? weekday(day) : `${weekday(day)} ${dayAndMonth(day)}`;
    },
    nextWeek: isThisWeek(newest) ? 'next week' : `in the week of ${dayAndMonth(mondayOf(newest).add({ weeks: 1 }))}`,
  };
}

function quoted({ from, to, subject, text }: Message, sent: Temporal.ZonedDateTime): string {
  const listed = (people: Person[]): string => people.map(({ name, email }) => `${name} <${email}>`).join('; ');
  const time = sent.toPlainTime().toString({ smallestUnit: 'minute' });
  return `

________________________________
From: ${listed([from])}
Sent: ${dayAndMonth(sent.toPlainDate())} ${sent.year} ${time}
To: ${listed(to)}
Subject: ${subject}

${text}`;
}

function play({ key, subject, mails }: ScriptedThread, newest: Day, timeZone: Zone): Delivery[] {
  let before: { message: Message; sent: Temporal.ZonedDateTime } | undefined;
  return mails.map((mail, index) => {
    const [daysAgo, plainTime] = mail.sent;
    const sent = workingDay(newest, -daysAgo).toZonedDateTime({ timeZone, plainTime });
    const forWriter = sent.withTimeZone(ROLES[mail.from].timeZone ?? timeZone);
    const words = mail.text(wording(forWriter.toPlainDate(), newest));
    const quote = before && !mail.headers?.['auto-submitted'] ? quoted(before.message, before.sent) : '';
    const message: Message = {
      messageId: `<${key}.${index + 1}@sample.${SAMPLE_DOMAIN}>`,
      references: before ? [...before.message.references, before.message.messageId] : [],
      subject: mail.subject ?? (before ? `RE: ${subject}` : subject),
      from: person(mail.from),
      to: mail.to?.map(person) ?? [before?.message.from ?? person('noor')],
      cc: mail.cc?.map(person) ?? [],
      replyTo: [],
      sentAt: instantOf(sent),
      utcOffset: forWriter.offsetNanoseconds / 60e9,
      text: mail.isHtml ? null : words + quote,
      html: mail.isHtml ? words : null,
      headers: Object.entries(mail.headers ?? {}).map(([name, value]) => ({ name, value })),
      attachments: [],
      encrypted: false,
    };
    before = { message, sent };
    return { message, folder: mail.from === 'noor' ? 'sent' : 'inbox', source: `sample/${key}/${index + 1}` };
  });
}

/** The day of the newest mail, from which the whole sample is dated. */
export function newestDay(now: Instant, timeZone: Zone): Day {
  const local = inZone(now, timeZone);
  const today = Temporal.PlainDate.from(local);
  return isWorkingDay(today) && local.hour >= LAST_MAIL_HOUR ? today : workingDay(today, -1);
}

/** An invented mailbox, oldest first, that covers the eight working days up to `now` for a user in `timeZone`. */
export function sampleMail(now: Instant, timeZone: string): Delivery[] {
  const newest = newestDay(now, timeZone);
  return [...ASKS, ...MEETINGS, ...FOLLOW_UPS, ...NOTICES]
    .flatMap((thread) => play(thread, newest, timeZone))
    .sort((a, b) => Date.parse(a.message.sentAt ?? now) - Date.parse(b.message.sentAt ?? now));
}
