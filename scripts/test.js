// Runs the tests with a browser, PostgreSQL and Dovecot where it can have them, and says which tests did not run.
import { startDovecot } from './dovecot.js';
import { findBrowser } from './find-browser.js';
import { startPostgres } from './postgres.js';
import { runTool } from './run.js';

const browser = await findBrowser();
const postgres = await startPostgres().catch(() => undefined);
const dovecot = await startDovecot().catch((error) => console.error(error.message));
if (browser) process.env.RADAR_TEST_BROWSER = browser;
if (postgres) process.env.RADAR_TEST_POSTGRES = postgres.url;
if (dovecot) process.env.RADAR_TEST_DOVECOT = dovecot.folder;

const passed = runTool('vitest', 'vitest', [
  'run',
  ...(browser ? [] : ['--exclude', 'test/browser/**']),
  ...(dovecot ? [] : ['--exclude', 'test/imap/**']),
  ...process.argv.slice(2),
]);
postgres?.stop();
await dovecot?.stop();

if (!browser)
  console.error('The tests in test/browser did not run: install Chrome, Edge or Chromium, or set RADAR_TEST_BROWSER.');
if (!postgres) console.error("The store's tests ran on SQLite only: PostgreSQL is not installed, or would not start.");
if (!dovecot)
  console.error(
    'The tests in test/imap, and the port suites for IMAP, did not run: install Dovecot 2.3 (dovecot-imapd).',
  );
process.exit(passed && ((browser && postgres && dovecot) || !process.env.CI) ? 0 : 1);
