import { loadImportedConnector } from '../../built-ins.ts';
import { importExport } from '../../intake/import.ts';
import { type Survey, surveyExport } from '../../intake/survey.ts';
import type { Space } from '../../space.ts';
import { importCalendars } from '../calendar-files.ts';
import { openWithConnectors } from '../data-folder.ts';
import { EXIT, type IdentityOptions } from '../options.ts';
import { plural, progressLine, show, warn } from '../output.ts';
import { enrolOwner } from '../owner.ts';

export interface ImportOptions extends IdentityOptions {
  data: string;
  all?: boolean;
  json?: boolean;
}

/** An export's mail, and the paths of its calendar files. */
export type Export = Survey & { calendars: string[] };

/** Surveys the export, and stops if it holds no mail and no calendar. */
export async function surveyOrStop(paths: string[]): Promise<Export> {
  const { calendars, others } = await (await loadImportedConnector()).findCalendars(paths);
  const survey = { ...(await surveyExport(others)), calendars };
  if (survey.items.length + survey.damaged.length + calendars.length === 0)
    throw new Error(`There is no mail in ${paths.join(', ')}.`);
  return survey;
}

/** Reads the export, makes its tasks, and prints how it went. False if any of it failed. */
export async function readExport(
  space: Space,
  survey: Export,
  { all = false, json, data }: ImportOptions,
): Promise<boolean> {
  const calendar = survey.calendars.length > 0 ? await importCalendars(space, survey.calendars, data) : undefined;
  const totals = await importExport(space, survey, {
    all,
    onProgress: progressLine(),
    onDamaged: ({ source, cause }) => warn(`${source}: ${cause}`),
  });
  await space.radar.runner.settle(space.userId);
  const older = survey.items.length + survey.damaged.length - totals.messages;
  if (older > 0) warn(`Read the newest 14 days. Add --all to read the ${plural(older, 'older message')} too.`);
  const failed = totals.failed + (calendar?.failed ?? 0);
  const tasks = await space.read.tasks.count({ show: 'open' });
  const loaded = calendar ? ` ${plural(calendar.entries, 'calendar event')}.` : '';
  await show(
    json,
    { ...totals, failed, tasks, calendarEntries: calendar?.entries },
    (it) =>
      `${plural(it.messages, 'message')}: ${it.new} new, ${failed} failed.${loaded} ${plural(tasks, 'open task')}.`,
  );
  return failed === 0;
}

export async function importMail(paths: string[], options: ImportOptions): Promise<void> {
  const survey = await surveyOrStop(paths);
  const radar = await openWithConnectors(options.data);
  try {
    if (!(await readExport(await enrolOwner(radar, survey, options), survey, options))) process.exitCode = EXIT.failed;
  } finally {
    await radar.close();
  }
}
