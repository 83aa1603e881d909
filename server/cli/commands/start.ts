import { join } from 'node:path';
import { readerProcess } from '../../intake/reader-process.ts';
import { hasData, openWithConnectors } from '../data-folder.ts';
import { systemZone } from '../identity.ts';
import { warn } from '../output.ts';
import { enrolOwner } from '../owner.ts';
import type { ServeOptions } from '../run-server.ts';
import { openSample } from '../sample.ts';
import { type ImportOptions, readExport, surveyOrStop } from './import.ts';
import { serve, serveRadar } from './serve.ts';

type StartOptions = ImportOptions & ServeOptions & { sample?: boolean; crisis?: boolean };

async function startSample(options: StartOptions): Promise<void> {
  const data = join(options.data, options.crisis ? 'sample-crisis' : 'sample-mailbox');
  const radar = await openSample(data, options.tz ?? systemZone(), {}, options.crisis ? 'CRISIS' : 'EVERYDAY');
  const again = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'radar start';
  warn(`This is a sample mailbox of invented mail. For your own, add the path of an export: ${again} PATH`);
  if (!options.crisis) warn(`In a second sample, a conference loses its building: ${again} --crisis`);
  await serveRadar(radar, { ...options, data, me: undefined });
}

/** Serves first and reads meanwhile, so that the console shows the import as it goes. */
async function startOnExport(paths: string[], options: StartOptions): Promise<void> {
  const survey = await surveyOrStop(paths);
  if (survey.items.length + survey.calendars.length === 0)
    throw new Error(survey.damaged.map(({ source, cause }) => `${source}: ${cause}`).join('\n'));
  const radar = await openWithConnectors(options.data, { reader: readerProcess() });
  const space = await enrolOwner(radar, survey, options);
  await serveRadar(radar, { ...options, me: [(await space.read.account.get()).email] });
  await readExport(space, survey, options);
}

export async function start(paths: string[], options: StartOptions): Promise<void> {
  if (paths.length > 0) return startOnExport(paths, options);
  return hasData(options.data) && !options.sample && !options.crisis ? serve(options) : startSample(options);
}
