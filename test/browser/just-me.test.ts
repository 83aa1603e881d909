import { randomUUID } from 'node:crypto';
import { Temporal } from 'temporal-polyfill';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, eventually, layoutAndAccessFaults, withPages } from './setup/browser.ts';
import { startJustMe } from './setup/just-me.ts';
import { DAN, MAYA, mail, openInOutlook, PANE_SIZE, startFramer } from './setup/outlook.ts';

const newPage = withPages();
const framer = await startFramer();
let radar: Awaited<ReturnType<typeof startJustMe>>;

beforeAll(async () => {
  radar = await startJustMe(framer);
});
afterAll(() => radar?.close());

const CONTRACT = 'Please sign the supplier contract.';
const SLIDES = 'Can you review the slides for the board?';

/** A paired pane, for a mailbox that no other test uses. */
async function paired(client = {}, options = {}) {
  const user = { ...MAYA, emailAddress: `maya.${randomUUID().slice(0, 8)}@corp.example` };
  const api = await radar.mailbox(user.emailAddress);
  const page = await newPage({ ...PANE_SIZE, ...options });
  const pane = await openInOutlook(page, framer, radar.url, { user, ...client });
  await pane.getByLabel('Pairing code').fill(await radar.newCode());
  await button(pane, 'Pair').click();
  await pane.getByText('No message is open').waitFor();
  const handedOver = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/outlook/messages') && handedOver.push(request.postDataJSON()),
  );
  return {
    page,
    pane,
    api,
    user,
    handedOver,
    toMe: (subject, text, more = {}) => mail(subject, text, { to: [user], ...more }),
    tasks: async () => (await api('GET /tasks', { query: { show: 'all' } })).tasks,
    subjects: async () => (await api('GET /messages', {})).messages.map(({ subject }) => subject).sort(),
  };
}

test('a wrong code is refused, and the right one pairs as who Outlook says, for good', async () => {
  const page = await newPage(PANE_SIZE);
  const pane = await openInOutlook(page, null, radar.url);
  const code = await radar.newCode();
  await pane.getByLabel('Pairing code').fill('0000-0000');
  await button(pane, 'Pair').click();
  await pane.getByText('That is not the code').waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await pane.getByLabel('Pairing code').fill(code.toLowerCase());
  await page.keyboard.press('Enter');
  await pane.getByText('Radar sees only the mail that you open').click();
  await pane.getByText('It cannot see calendars').waitFor();

  const again = await openInOutlook(page, null, radar.url);
  const [tab] = await Promise.all([page.waitForEvent('popup'), again.getByRole('link', { name: 'All tasks' }).click()]);
  await tab.getByTitle(MAYA.emailAddress).waitFor();
  await tab.goto(new URL('/#page=settings', tab.url()).href);
  expect(await tab.getByLabel('Time zone').inputValue()).toBe('America/New_York');

  const otherAccount = await openInOutlook(page, null, radar.url, { user: DAN });
  await otherAccount.getByText('Pair with Radar').waitFor();
});

test('a mail arrives, the pane shows its task, and the user confirms it and replies in Outlook', async () => {
  const { pane, toMe, tasks, handedOver } = await paired();
  const contract = toMe('Contract', CONTRACT);
  await pane.select(contract);
  await button(pane.getByRole('article', { name: /supplier contract/ }), 'Confirm').click();
  await eventually(tasks).toMatchObject([{ evidence: [CONTRACT], state: expect.not.stringMatching('CREATED') }]);
  await pane.getByText('Mail last read').waitFor();
  await button(pane, 'Reply all').click();
  expect(await pane.forms()).toMatchObject([{ form: 'reply-all', item: contract.id }]);
  expect(await layoutAndAccessFaults(pane)).toEqual([]);

  await pane.select(null);
  await pane.getByText('No message is open').waitFor();
  await pane.select(contract);
  await button(pane, 'Done').waitFor();
  expect(handedOver).toEqual([{ eml: expect.any(String) }]);
});

test.each([
  ['that Radar has planned', 2, 'Radar cannot see your calendar.', 'Open in Outlook'],
  ['on a day off', 6, 'No time fits', 'New meeting'],
])('a meeting %s opens in Outlook’s appointment form', async (_, weekday, says, opener) => {
  const { pane, toMe } = await paired();
  const today = Temporal.Now.plainDateISO('UTC');
  const day = today.add({ days: 7 + weekday - today.dayOfWeek });
  const date = day.toLocaleString('en-US', { weekday: 'long', month: 'long', day: 'numeric' });
  await pane.select(toMe('Budget', `Can we meet on ${date} at 3pm for an hour to go over the budget?`));
  await button(pane, 'Confirm').click();
  await pane.getByText(says).first().waitFor();
  await button(pane, opener).click();
  const [{ data }] = await pane.forms();
  expect(data.requiredAttendees).toEqual([DAN.emailAddress]);
  expect(data.end - data.start).toBe(3_600_000);
});

test('late answers about the message before are neither shown nor stored', async () => {
  const { page, pane, toMe, tasks, subjects } = await paired({ mailboxSet: 8 });
  // Outlook is slow: it answers for the first message with the words of the second.
  await pane.evaluate(() => window.fakeOutlook.hold());
  await pane.select(toMe('Contract', CONTRACT));
  await eventually(() => pane.evaluate(() => window.fakeOutlook.held())).toBe(1);
  await pane.select(toMe('Slides', SLIDES));
  await eventually(() => pane.evaluate(() => window.fakeOutlook.held())).toBe(2);
  await pane.evaluate(() => window.fakeOutlook.release());
  await pane.getByRole('article', { name: /slides/ }).waitFor();
  expect(await subjects()).toEqual(['Slides']);

  // The server is slow: nothing of the last message stays while the next one loads.
  const late = [];
  await page.route('**/outlook/open', (route) => late.push(route));
  await pane.select(toMe('Roster', 'Could you update the holiday roster?'));
  await eventually(async () => late.length).toBeGreaterThan(0);
  expect(await pane.getByRole('article').count()).toBe(0);
  await page.unroute('**/outlook/open');

  for (const day of ['Monday', 'Tuesday', 'Friday']) await pane.select(toMe(day, `It rained on ${day}.`));
  await pane.select(toMe('Invoice', 'Please approve the catering invoice.'));
  await button(pane.getByRole('article', { name: /invoice/ }), 'Confirm').click();
  await button(pane, 'Done').waitFor();
  expect(await pane.getByRole('article').count()).toBe(1);
  const confirmed = (await tasks()).filter(({ state }) => state !== 'CREATED');
  expect(confirmed).toMatchObject([{ description: expect.stringContaining('invoice') }]);
});

test('a draft shows its promises and asks as it is written, and only a selection is kept', async () => {
  const { pane, user, tasks, subjects } = await paired();
  await pane.select(mail('Budget', '', { compose: true, from: user, to: [DAN] }));
  await pane.getByText('No promises or asks so far').waitFor();
  const html = "<p>I'll send you the budget tomorrow.</p><p>Could you send me the signed contract?</p>";
  await pane.evaluate((changes) => window.fakeOutlook.type(changes), { html });
  await pane
    .getByRole('article', { name: /budget/ })
    .getByText('Promise')
    .waitFor();
  await pane
    .getByRole('article', { name: /contract/ })
    .getByText('Waiting')
    .waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  expect([await tasks(), await subjects()]).toEqual([[], []]);

  await pane.evaluate(() => window.fakeOutlook.type({ selectedText: 'send you the budget' }));
  await button(pane, 'Add a task from the selection').click();
  await button(pane, 'Add').click();
  await eventually(tasks).toMatchObject([{ type: 'commitment', evidence: ['send you the budget'] }]);
});

test('a sentence of a mail that is being read is selected in the pane', async () => {
  const { pane, toMe, tasks } = await paired();
  await pane.select(toMe('Printer', 'The printer was out of toner.', { messageId: undefined }));
  await pane.getByText('Select a sentence').click();
  await pane.locator('.mail-body').selectText();
  await button(pane, 'Add a task from the selection').click();
  await button(pane, 'Add').click();
  await eventually(tasks).toMatchObject([
    { evidence: ['The printer was out of toner.'], sourceId: expect.any(String) },
  ]);
});

test('nothing of a shared mailbox reaches the server, and the pane says why', async () => {
  const { page, pane, toMe } = await paired();
  const asked = [];
  page.on('request', (request) => request.url().includes('/api/v1/outlook/') && asked.push(request.url()));
  for (const compose of [false, true]) {
    await pane.select(toMe('Contract', CONTRACT, { sharedBy: `sales.${compose}@corp.example`, compose }));
    await pane.getByText(`is asked of sales.${compose}@corp.example`).waitFor();
  }
  expect(asked).toEqual([]);
  expect(await button(pane, 'Add a task').count()).toBe(0);
});

test('on a phone the message goes as fields, the system sets the theme, and no form is offered', async () => {
  const { pane, toMe, handedOver } = await paired({ mailboxSet: 5, hostName: 'OutlookIOS' }, { colorScheme: 'dark' });
  await pane.select(toMe('Contract', CONTRACT));
  await button(pane, 'Confirm').click();
  await button(pane, 'Done').waitFor();
  expect(handedOver).toMatchObject([{ subject: 'Contract', html: `<p>${CONTRACT}</p>` }]);
  expect(await button(pane, 'Reply all').count()).toBe(0);
  expect(await schemeOf(pane)).toBe('dark');
});

test('a large attachment is not sent along', async () => {
  const { pane, toMe, handedOver } = await paired();
  await pane.select(toMe('Contract', CONTRACT, { attachmentBytes: 30_000_000 }));
  await button(pane, 'Confirm').waitFor();
  expect(handedOver).toMatchObject([
    { headers: expect.stringContaining('From:'), attachments: [{ name: 'scan.pdf' }] },
  ]);
});

const schemeOf = (pane) => pane.locator('.pane-page').evaluate((element) => getComputedStyle(element).colorScheme);

test('the pane follows Outlook’s theme rather than the system’s', async () => {
  const { pane } = await paired({ background: '#1F1F1F' }, { colorScheme: 'light' });
  expect(await schemeOf(pane)).toBe('dark');
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await pane.evaluate(() => window.fakeOutlook.setTheme('#FAFAFA'));
  await eventually(() => schemeOf(pane)).toBe('light');
});

test('the pane works where the browser denies it storage', async () => {
  const page = await newPage(PANE_SIZE);
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    }),
  );
  const pane = await openInOutlook(page, framer, radar.url, { open: mail('Slides', SLIDES) });
  await pane.getByLabel('Pairing code').fill(await radar.newCode());
  await button(pane, 'Pair').click();
  await pane.getByRole('article', { name: /slides/ }).waitFor();
});
