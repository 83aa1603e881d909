import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.withSample();
}, 180_000);
afterAll(() => radar?.remove());

test('the user rejects a room in the pane, gets another, and finds it on the health page', async () => {
  const { tasks } = await radar.api('GET /tasks', { query: { type: 'meeting' } });
  const { id, state, version, sourceId } = tasks.find(({ originator }) => originator.startsWith('wen'));
  if (state === 'CREATED') await radar.api('POST /tasks/:id/confirm', { id, body: { version } });
  const pane = await open(radar, `/pane.html#message=${sourceId}`, { viewport: { width: 320, height: 900 } });
  const objection = pane.getByRole('button', { name: /^Not in / });
  const first = await objection.innerText();
  await objection.click();
  await eventually(() => objection.innerText()).not.toBe(first);
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await button(pane, 'Approve').click();
  await pane.getByText(/^Booked for/).waitFor();

  const page = await open(radar, '/#page=health');
  await page.getByText('Noticed in the last two weeks').click();
  await page.getByText(/to be the right room\. That was probably a wrong guess/).waitFor();
  await page.getByText('Worked 1 of 1 time').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await page.getByRole('button', { name: /^Forget: Trying the next likely/ }).click();
  await eventually(async () => (await radar.api('GET /health', {})).remedies).toEqual([]);
}, 180_000);
