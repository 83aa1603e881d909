import { importExport } from '../../intake/import.ts';
import { type Survey, surveyExport } from '../../intake/survey.ts';
import type { Radar } from '../../radar.ts';
import type { Space } from '../../space.ts';
import { openDataFolder } from '../data-folder.ts';
import { identify } from '../identity.ts';
import { EXIT, type IdentityOptions } from '../options.ts';
import { plural, progressLine, show, warn } from '../output.ts';

export interface ImportOptions extends IdentityOptions {
  data: string;
  all?: boolean;
  json?: boolean;
}

/** Surveys the export, and stops if it holds no mail at all. */
export async function surveyOrStop(paths: string[]): Promise<Survey> {
  const survey = await surveyExport(paths);
  if (survey.items.length + survey.damaged.length === 0) throw new Error(`There is no mail in ${paths.join(', ')}.`);
  return survey;
}

/** The space of the export's owner. What the options say replaces what was known of them. */
export async function enrolOwner(radar: Radar, survey: Survey, options: IdentityOptions): Promise<Space> {
  const identity = await identify(options, async () => survey);
  const space = radar.space((await radar.store.users.enrol(identity)).id);
  await space.write(({ account, user }) =>
    account.save({
      ...user,
      aliases: [...new Set([...user.aliases, ...identity.aliases])],
      name: options.name ?? user.name ?? survey.people.find(({ email }) => email === user.email)?.name,
      timeZone: options.tz ?? user.timeZone,
      locale: options.locale ?? user.locale,
    }),
  );
  return space;
}

/** Reads the export, makes its tasks, and prints how it went. False if any of it failed. */
export async function readExport(space: Space, survey: Survey, { all = false, json }: ImportOptions): Promise<boolean> {
  const totals = await importExport(space, survey, {
    all,
    onProgress: progressLine(),
    onDamaged: ({ source, cause }) => warn(`${source}: ${cause}`),
  });
  await space.radar.runner.settle();
  const older = survey.items.length + survey.damaged.length - totals.messages;
  if (older > 0) warn(`Read the newest 14 days. Add --all to read the ${plural(older, 'older message')} too.`);
  const summary = { ...totals, tasks: await space.read.tasks.count({ show: 'open' }) };
  await show(
    json,
    summary,
    (it) => `${plural(it.messages, 'message')}: ${it.new} new, ${it.failed} failed. ${plural(it.tasks, 'open task')}.`,
  );
  return totals.failed === 0;
}

export async function importMail(paths: string[], options: ImportOptions): Promise<void> {
  const survey = await surveyOrStop(paths);
  const radar = await openDataFolder(options.data);
  try {
    if (!(await readExport(await enrolOwner(radar, survey, options), survey, options))) process.exitCode = EXIT.failed;
  } finally {
    await radar.close();
  }
}
