import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runTool } from './run.js';

/** The shell opens a page in a third of the time. */
const ON_PATH = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
];
const ON_WINDOWS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
const ON_MAC = ['Google Chrome', 'Microsoft Edge', 'Chromium'];

/**
 * Chrome, Edge or Chromium. If there is none, it tries to install Playwright's Chromium.
 * @returns {Promise<string | undefined>}
 */
export async function findBrowser() {
  const { env } = process;
  const playwrights = (await import('playwright-core')).chromium.executablePath();
  const windowsFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap(
    (folder) => folder ?? [],
  );
  const places = [
    env.RADAR_TEST_BROWSER ?? '',
    ...(env.PATH ?? '').split(delimiter).flatMap((folder) => ON_PATH.map((name) => join(folder, name))),
    ...windowsFolders.flatMap((folder) => ON_WINDOWS.map((program) => join(folder, program))),
    ...ON_MAC.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    playwrights,
  ];
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  console.error('No browser was found. Trying to install Chromium.');
  return runTool('playwright-core', 'playwright-core', ['install', '--no-shell', 'chromium']) ? playwrights : undefined;
}
