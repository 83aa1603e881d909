// Runs the tests with a browser and PostgreSQL where it can have them, and says which tests did not run.
import { findBrowser } from './find-browser.js';
import { startPostgres } from './postgres.js';
import { runTool } from './run.js';

const browser = await findBrowser();
const postgres = await startPostgres().catch(() => undefined);
if (browser) process.env.RADAR_TEST_BROWSER = browser;
if (postgres) process.env.RADAR_TEST_POSTGRES = postgres.url;

const passed = runTool('vitest', 'vitest', [
  'run',
  ...(browser ? [] : ['--exclude', 'test/browser/**']),
  ...process.argv.slice(2),
]);
postgres?.stop();

if (!browser)
  console.error('The tests in test/browser did not run: install Chrome, Edge or Chromium, or set RADAR_TEST_BROWSER.');
if (!postgres) console.error("The store's tests ran on SQLite only: PostgreSQL is not installed, or would not start.");
process.exit(passed && ((browser && postgres) || !process.env.CI) ? 0 : 1);
