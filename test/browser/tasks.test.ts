import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, eventually, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const MARKUP = '<img src=/trap onerror=document.title=1><b>bold</b>';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.asking([
    { subject: 'Budget', body: 'Hi Maya,\n\nCould you send me the budget for the\nnew warehouse by Friday?\n\nDan' },
    { subject: 'Contract', body: 'Please sign the supplier contract today.' },
    { subject: 'Slides', body: 'Can you review the slides for the board?' },
    { subject: 'Invoice', body: 'Please approve the catering invoice.' },
    { subject: 'Roster', body: 'Could you update the holiday roster?' },
    { subject: 'Printer', body: 'The printer on the third floor is out of toner. It was fine last week.' },
    { subject: `Markup ${MARKUP}`, body: `Please check the new banner.\n\nIt reads ${MARKUP}` },
    {
      subject: 'Styled',
      type: 'text/html',
      body: '<p>The <a href="/trap">photos</a> came out well.</p><img src="/trap">',
    },
  ]);
}, 180_000);
afterAll(() => radar?.remove());

const taskOf = async (subject: string) => (await radar.message(subject)).tasks[0];
const openPane = async (subject: string) => open(radar, `/pane.html#message=${(await radar.message(subject)).id}`);

test('a task is corrected and confirmed beside its mail, and is still there after a restart', async () => {
  const page = await open(radar);
  await page.getByRole('link', { name: /Budget/ }).click();
  expect(page.url()).not.toContain('token');
  expect(await page.locator('mark').innerText()).toMatch(
    /^Could you send me the budget for the\snew warehouse by Friday\?$/,
  );

  await button(page, 'Edit').click();
  await page.getByLabel('Description').fill('Send Dan the warehouse budget');
  await page.getByLabel('Due').fill('2041-03-15');
  await page.getByLabel('Time').fill('12:30');
  await button(page, 'Save and confirm').click();
  await button(page, 'Done').waitFor();

  await radar.stop();
  await page.getByText('Radar is not answering.').waitFor();
  await radar.start();
  await page.getByText('Radar is not answering.').waitFor({ state: 'hidden' });

  await page.reload();
  await page.getByRole('link', { name: 'Tasks', exact: true }).click();
  await page.getByRole('link', { name: /Send Dan the warehouse budget/ }).click();
  await page.getByText('Due: 15 Mar 2041, 12:30').waitFor();
  await button(page, 'History').click();
  await page.getByText(/You corrected .* and confirmed it/).waitFor();
  expect((await taskOf('Budget')).due).toBe('2041-03-15T16:30:00.000Z');
});

test('half-typed edits survive a live update, another message and a reload', async () => {
  const page = await openPane('Contract');
  const here = page.url();
  await button(page, 'Edit').click();
  await page.getByLabel('Description').fill('Sign the sup');

  const { id, version } = await taskOf('Contract');
  await radar.api('PATCH /tasks/:id', { id, body: { version, changes: { due: '2041-01-10T15:00:00.000Z' } } });
  await eventually(() => page.getByLabel('Due').inputValue()).toBe('2041-01-10');

  await page.goto(`${radar.origin}/pane.html#message=${(await radar.message('Lunch')).id}`);
  await page.getByText('No task in this message').waitFor();
  await page.goto(here);
  await page.reload();
  expect(await page.getByLabel('Description').inputValue()).toBe('Sign the sup');
});

test('the pane lets go of a message at once, however slow the next one is', async () => {
  const page = await openPane('Slides');
  await button(page, 'Confirm').waitFor();
  const next = await radar.message('Invoice');
  await page.route(`**/messages/${next.id}`, () => {});

  await page.goto(`${radar.origin}/pane.html#message=${next.id}`);
  await page.getByText(/^Loading/).waitFor();
  expect(await page.getByRole('article').count()).toBe(0);
});

test('an answer to a task that changed meanwhile is refused, and the newer task is shown', async () => {
  const page = await openPane('Invoice');
  await page.route('**/changes', () => {});
  await page.reload();
  await button(page, 'Dismiss').waitFor();
  const { id, version } = await taskOf('Invoice');
  await radar.api('PATCH /tasks/:id', { id, body: { version, changes: { description: 'Approve both invoices' } } });

  await button(page, 'Dismiss').click();
  await page.getByText('This changed in the meantime').waitFor();
  await page.getByRole('heading', { name: 'Approve both invoices' }).waitFor();
  expect((await taskOf('Invoice')).state).toBe('CREATED');
});

test('a double click counts once, and done and snooze can be taken back', async () => {
  const page = await openPane('Roster');
  await button(page, 'Confirm').click();
  await button(page, 'Done').click({ clickCount: 2, delay: 300 });
  await button(page, 'Reopen').waitFor();
  expect((await taskOf('Roster')).state).toBe('COMPLETED');
  await button(page, 'Undo').click();

  await button(page, 'Snooze').click();
  await page.getByRole('button', { name: /^Tomorrow/ }).click();
  await page.getByRole('article').getByText('Snoozed: Tomorrow, 09:00').waitFor();
  await button(page, 'Stop snoozing').click();
  await eventually(async () => (await taskOf('Roster')).snoozedUntil).toBeNull();
});

test('a missed task is made from selected text in two clicks', async () => {
  const page = await open(radar, `/#message=${(await radar.message('Printer')).id}`);
  await page.locator('.mail-body').getByText('out of toner').selectText();
  await button(page, 'Add a task from the selection').click();
  await button(page, 'Add').click();

  expect(await page.locator('mark').first().innerText()).toContain('out of toner');
  expect((await radar.message('Printer')).tasks).toContainEqual(
    expect.objectContaining({ confidence: 1, originator: 'dan@corp.example' }),
  );
});

test('markup in mail stays text', async () => {
  const page = await open(radar);
  await page.getByRole('link', { name: /Markup/ }).click();
  expect(await page.locator('.mail-body').innerText()).toContain(MARKUP);
  expect(await page.getByRole('region', { name: 'Message', exact: true }).getByRole('heading').innerText()).toContain(
    MARKUP,
  );
  expect(await page.locator('main :is(img, b)').count()).toBe(0);

  await page.getByRole('link', { name: /Styled/ }).click();
  await page.locator('.mail-body').getByText('came out well').waitFor();
  expect(await page.locator('.mail-body :is(a, img)').count()).toBe(0);
});

test('new mail’s task appears without a reload, and search narrows the list', async () => {
  const page = await open(radar, '/#page=tasks');
  const rows = page.getByRole('list', { name: 'Tasks' }).getByRole('link');
  await rows.first().waitFor();
  await radar.import([{ subject: 'Plants', body: 'Could you water the ficus while I am away?' }]);
  await rows.getByText('ficus').waitFor();

  await page.getByRole('searchbox').fill('ficus');
  await eventually(() => rows.count()).toBe(1);
  await page.getByLabel('Task type').selectOption('Meeting');
  await page.getByText('No task matches').waitFor();
});

test('settings are saved section by section, and a lesson can be forgotten', async () => {
  const { id, version } = await taskOf('Markup');
  await radar.api('POST /tasks/:id/dismiss', { id, body: { version } });
  const page = await open(radar, '/#page=settings');

  await page.getByLabel('Ask about every task').uncheck();
  await page.getByLabel(/^Ask when less than/).press('ArrowLeft');
  await page.getByText(/^At 85%/).waitFor();
  await page.getByLabel('Meeting: ask below').selectOption('Always');
  await button(page, 'Save').first().click();
  await eventually(() => button(page, 'Save').count()).toBe(1);
  await button(page, 'Save').click();
  await eventually(() => radar.api('GET /settings', {})).toMatchObject({
    threshold: 0.85,
    byType: { meeting: { threshold: 'always' } },
  });

  const lessons = async () => (await radar.api('GET /lessons', {})).lessons.map(({ about }) => about);
  const [first] = await lessons();
  await button(page, `Forget: ${first}`).click();
  await eventually(lessons).not.toContain(first);
});

test('a browser without the token is told what to do, and is let in by the printed address', async () => {
  const page = await open(radar);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByText('Open Radar from its own address').waitFor();

  await page.goto(`${radar.origin}/#token=${radar.token}`);
  await page.getByRole('link', { name: /Budget/ }).waitFor();
  expect(page.url()).not.toContain('token');
});
