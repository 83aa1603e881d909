import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.withSample();
}, 300_000);
afterAll(() => radar?.remove());

test('a booking is taken over, handed back, approved, explained, and undone from the history at a cost shown first', async () => {
  const { tasks } = await radar.api('GET /tasks', { query: { type: 'meeting' } });
  const { id, state, version, sourceId, description } = tasks.find(({ originator }) => originator.startsWith('wen'));
  if (state === 'CREATED') await radar.api('POST /tasks/:id/confirm', { id, body: { version } });
  const meetings = async () =>
    (await radar.api('GET /calendar', {})).entries.filter(({ status }) => status === 'confirmed').length;
  const before = await meetings();

  const page = await open(radar, `/pane.html#message=${sourceId}`, { viewport: { width: 320, height: 720 } });
  await button(page, 'Why does Radar ask?').click();
  await page.getByText(/^Radar planned this: Book/).waitFor();
  await button(page, 'I’ll do it myself').click();
  await button(page, 'Approve').waitFor({ state: 'hidden' });
  await button(page, 'Let Radar carry on').click();
  await button(page, 'Approve').click();
  await page.getByText(/^Booked for /).waitFor();
  expect(await meetings()).toBe(before + 1);
  await button(page, 'Why this task?').click();
  await page
    .getByText(/^The mail says: /)
    .first()
    .waitFor();
  await button(page, 'History').click();
  await page.getByText('You handed it back to Radar').waitFor();
  await page.getByText('What next?').click();
  await eventually(() => page.getByRole('list', { name: 'What next?' }).getByRole('listitem').count()).toBe(3);
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  await page.setViewportSize({ width: 1360, height: 1200 });
  await page.goto(`${radar.origin}/#page=history`);
  const goal = page.getByRole('list', { name: 'History' }).locator('> li', { hasText: description });
  await goal.locator('summary').click();
  await goal.locator('.act', { hasText: 'Booked “' }).getByRole('button', { name: 'Why?' }).click();
  await button(goal, 'Undo').click();
  await goal.getByText(/will be cancelled\. Two people will get a cancellation\./).waitFor();
  expect(await meetings()).toBe(before + 1);
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(goal, 'Undo it').click();
  await goal.locator('.act', { hasText: 'Cancelled “' }).waitFor();
  await goal.locator('summary').getByText('Undone').waitFor();
  expect(await meetings()).toBe(before);
}, 300_000);
