import { type Briefing, briefingInWords } from '../../core/briefing.ts';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { Notice, Question } from '../../core/dialog.ts';
import { withOffset } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { withoutDismissed } from '../briefings/shelf.ts';
import type { LocalOrganisation } from '../built-ins.ts';
import type { Space } from '../space.ts';
import { type TaskLine, taskLine } from '../tasks/lines.ts';
import type { Simulation } from './simulation.ts';

interface MailLine {
  at: string;
  to: string[];
  cc: string[];
  subject: string;
  text: string;
  offered: Span[];
}

export interface UserReport {
  timeZone: string;
  tasks: TaskLine[];
  questions: Pick<Question, 'kind' | 'taskId' | 'text'>[];
  notices: Pick<Notice, 'at' | 'text'>[];
  calendar: Pick<CalendarEntry, 'subject' | 'start' | 'end' | 'organizer' | 'attendees' | 'room' | 'status'>[];
  sent: MailLine[];
  drafts: MailLine[];
  briefings: (Pick<Briefing, 'kind' | 'at'> & { text: string })[];
  unread: { subject: string; reason?: string }[];
}

const EVERYTHING = { offset: 0, limit: 100_000 };

async function userReport({ read }: Space, world: LocalOrganisation): Promise<UserReport> {
  const { email, timeZone } = await read.account.get();
  const local = ({ start, end }: Span): Span => ({
    start: withOffset(start, timeZone),
    end: withOffset(end, timeZone),
  });
  const written = (sent: boolean): MailLine[] =>
    world.state.written
      .filter((one) => one.owner === email && one.sent === sent)
      .map(({ at, mail: { to, cc, subject, text, offered = [] } }) => ({
        at: withOffset(at, timeZone),
        to,
        cc,
        subject,
        text,
        offered: offered.map(local),
      }));
  const notices = (await read.notices.list(EVERYTHING.limit)).reverse();
  const briefings = await Promise.all(
    (await read.briefings.list()).reverse().map((one) => withoutDismissed(read, one)),
  );
  return {
    timeZone,
    tasks: (await read.tasks.list({ show: 'all' })).map((task) => taskLine(task, timeZone)),
    questions: (await read.questions.list()).map(({ kind, taskId, text }) => ({ kind, taskId, text })),
    notices: notices.map(({ at, text }) => ({ at: withOffset(at, timeZone), text })),
    calendar: world.calendars.eventsOf(email).map(({ subject, organizer, attendees, room, status, ...time }) => ({
      subject,
      ...local(time),
      organizer,
      attendees,
      room,
      status,
    })),
    sent: written(true),
    drafts: written(false),
    briefings: briefings.map((one) => ({
      kind: one.kind,
      at: withOffset(one.at, timeZone),
      text: briefingInWords(one),
    })),
    unread: (await read.mail.list({ only: 'not-analysed' }, EVERYTHING)).map(({ subject, reason }) => ({
      subject,
      reason,
    })),
  };
}

/** How things stand for everyone who uses Radar. */
export async function reportOn({ radar, world }: Simulation): Promise<Record<string, UserReport>> {
  const users: Record<string, UserReport> = {};
  for (const { id, email } of await radar.store.users.all()) users[email] = await userReport(radar.space(id), world);
  return users;
}
