import type { Notice, Question } from '../../core/dialog.ts';
import { withOffset } from '../../core/time/local-time.ts';
import type { Space } from '../space.ts';
import { type TaskLine, taskLine } from '../tasks/lines.ts';
import type { Simulation } from './simulation.ts';

export interface UserReport {
  timeZone: string;
  tasks: TaskLine[];
  questions: Pick<Question, 'kind' | 'taskId' | 'text'>[];
  notices: Pick<Notice, 'at' | 'text'>[];
  calendar: object[];
  sent: object[];
  drafts: object[];
  briefings: object[];
  unread: { subject: string; reason?: string }[];
}

const EVERYTHING = { offset: 0, limit: 100_000 };

async function userReport({ read }: Space): Promise<UserReport> {
  const { timeZone } = await read.account.get();
  const notices = (await read.notices.list(EVERYTHING.limit)).reverse();
  return {
    timeZone,
    tasks: (await read.tasks.list({ show: 'all' })).map((task) => taskLine(task, timeZone)),
    questions: (await read.questions.list()).map(({ kind, taskId, text }) => ({ kind, taskId, text })),
    notices: notices.map(({ at, text }) => ({ at: withOffset(at, timeZone), text })),
    calendar: [],
    sent: [],
    drafts: [],
    briefings: [],
    unread: (await read.mail.list({ only: 'not-analysed' }, EVERYTHING)).map(({ subject, reason }) => ({
      subject,
      reason,
    })),
  };
}

/** How things stand for everyone who uses Radar. */
export async function reportOn({ radar }: Simulation): Promise<Record<string, UserReport>> {
  const users: Record<string, UserReport> = {};
  for (const { id, email } of await radar.store.users.all()) users[email] = await userReport(radar.space(id));
  return users;
}
