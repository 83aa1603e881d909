import { expect, onTestFinished, test } from 'vitest';
import { eventually, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();

test('the queue is cleared by single keys, and a slip is mended', async () => {
  const radar = await TestRadar.asking([
    { subject: 'Contract', body: 'Please sign the supplier contract.' },
    { subject: 'Slides', body: 'Can you review the slides for the board?' },
    { subject: 'Invoice', body: 'Please approve the catering invoice.' },
    { subject: 'Roster', body: 'Could you update the holiday roster?' },
  ]);
  onTestFinished(() => radar.remove());
  const ids = (await radar.api('GET /review', {})).questions.map(({ taskId }) => taskId ?? '');
  const task = (index: number) => radar.api('GET /tasks/:id', { id: ids[index] });
  const states = () => Promise.all(ids.map(async (_, index) => (await task(index)).state));
  const kept = expect.stringMatching(/READY|ASSIGNED|RUNNING|SUSPENDED/);

  const page = await open(radar, '/#page=review');
  await page.getByText('4 left').waitFor();
  await page.keyboard.type('ynjd');
  await eventually(states).toEqual([kept, 'DELETED', 'CREATED', 'COMPLETED']);

  await page.keyboard.type('uu');
  await page.getByRole('article').getByText('You dismissed it').waitFor();
  await page.keyboard.press('y');
  await eventually(states).toEqual([kept, kept, 'CREATED', 'COMPLETED']);

  // Every letter of this is also a key of the queue.
  await page.keyboard.press('e');
  await page.getByLabel('Description').clear();
  await page.keyboard.type('deny junk\n');
  await page.getByText('Nothing to review').waitFor();
  await eventually(() => task(2)).toMatchObject({ description: 'deny junk', state: kept });
}, 180_000);

test('an unclear date is settled by the digit of a choice', async () => {
  const radar = await TestRadar.asking([{ subject: 'Lease', body: 'Please send me the signed lease by 04/05/2041.' }]);
  onTestFinished(() => radar.remove());
  const page = await open(radar, '/#page=review');
  await page.getByText('2 left').waitFor();
  const [{ dueOptions = [] }] = (await radar.message('Lease')).tasks;
  expect(dueOptions).toHaveLength(2);

  const keys = () => page.getByRole('list', { name: 'Keys' }).innerText();
  expect(await keys()).toContain('Confirm');
  await page.keyboard.press('y');
  await page.getByRole('group', { name: /^Which date is meant/ }).waitFor();
  expect(await keys()).not.toContain('Confirm');
  await page.keyboard.press('2');
  await page.getByText('Nothing to review').waitFor();
  await eventually(async () => (await radar.message('Lease')).tasks[0].due).toBe(dueOptions[1]);
}, 180_000);
