import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { takeIn } from '../../intake/intake.ts';
import { loadLocalConnector } from '../../plugins.ts';
import { hasData, openDataFolder } from '../data-folder.ts';
import { systemZone } from '../identity.ts';
import { warn } from '../output.ts';
import { enrolOwner, type ImportOptions, readExport, surveyOrStop } from './import.ts';
import { type ServeOptions, serve, serveRadar } from './serve.ts';

type StartOptions = ImportOptions & ServeOptions & { sample?: boolean };

/** The sample is dated from today, so yesterday's is thrown away. Its token's file tells when it was made. */
async function dropStaleSample(folder: string): Promise<void> {
  const made = await stat(join(folder, 'token')).catch(() => undefined);
  if (made?.mtime.toDateString() !== new Date().toDateString()) await rm(folder, { recursive: true, force: true });
}

async function startSample(options: StartOptions): Promise<void> {
  const data = join(options.data, 'sample-mailbox');
  await dropStaleSample(data);
  const { SAMPLE_USER, sampleMail } = await loadLocalConnector();
  const radar = await openDataFolder(data);
  const user = await radar.store.users.enrol({ ...SAMPLE_USER, timeZone: options.tz ?? systemZone(), sample: true });
  const space = radar.space(user.id);
  if ((await space.read.mail.count({})) === 0) {
    const context = { me: user, people: [], rooms: [] };
    const read = await Promise.all(
      sampleMail(space.now, user.timeZone).map((item) => radar.reader.read({ item, context, now: space.now })),
    );
    await space.write(async (tx) => {
      for (const one of read) if ('mail' in one) await takeIn(tx, one, false);
    });
    await radar.runner.settle();
  }
  warn('This is a sample mailbox of invented mail. For your own, add the path of an export: npm start -- PATH');
  await serveRadar(radar, { ...options, data, me: undefined });
}

/** Serves first and reads meanwhile, so that the console shows the import as it goes. */
async function startOnExport(paths: string[], options: StartOptions): Promise<void> {
  const survey = await surveyOrStop(paths);
  if (survey.items.length === 0)
    throw new Error(survey.damaged.map(({ source, cause }) => `${source}: ${cause}`).join('\n'));
  const radar = await openDataFolder(options.data);
  const space = await enrolOwner(radar, survey, options);
  await serveRadar(radar, { ...options, me: [(await space.read.account.get()).email] });
  await readExport(space, survey, options);
}

export async function start(paths: string[], options: StartOptions): Promise<void> {
  if (paths.length > 0) return startOnExport(paths, options);
  return hasData(options.data) && !options.sample ? serve(options) : startSample(options);
}
