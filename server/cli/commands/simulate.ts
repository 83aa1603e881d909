import { messageOf } from '../../../core/errors.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { play } from '../../simulate/play.ts';
import type { UserReport } from '../../simulate/report.ts';
import { readScenario } from '../../simulate/scenario.ts';
import { EXIT } from '../options.ts';
import { show, taskInWords, warn } from '../output.ts';

function userInWords(email: string, report: UserReport): string {
  const lines = [
    ...report.tasks.map((task) => taskInWords(task, report.timeZone)),
    ...report.questions.map(({ text }) => `asks        ${text}`),
    ...report.notices.map(({ text }) => `says        ${text}`),
    ...report.calendar.map(
      ({ subject, start, status }) => `calendar    ${subject}, ${spokenTime(start, report.timeZone)} (${status})`,
    ),
    ...report.sent.map(({ subject, to }) => `sent        ${subject}, to ${to.join(', ')}`),
    ...report.drafts.map(({ subject, to }) => `draft       ${subject}, to ${to.join(', ')}`),
    ...report.briefings.map(({ text }) => `briefing    ${text.replaceAll('\n', `\n${' '.repeat(12)}`)}`),
    ...report.unread.map(({ subject, reason }) => `unread      ${subject}: ${reason}`),
  ];
  return `  ${email}\n${(lines.join('\n') || 'nothing').replace(/^/gm, '    ')}`;
}

/** A scenario that cannot be played is named with its cause, and the rest go on. */
export async function simulate(
  paths: string[],
  { json, plugin }: { json?: boolean; plugin?: string[] },
): Promise<void> {
  for (const path of paths) {
    try {
      for await (const report of play(await readScenario(path), plugin)) {
        await show(json, { scenario: path, ...report }, ({ report: label, users }) =>
          [`${path}: ${label}`, ...Object.entries(users).map(([email, user]) => userInWords(email, user))].join('\n'),
        );
      }
    } catch (error) {
      warn(`${path}: ${messageOf(error)}`);
      process.exitCode = EXIT.failed;
    }
  }
}
