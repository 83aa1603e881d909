import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();

test('the mail that closes a building leads to a plan, the programme, the speakers and a briefing', async () => {
  const radar = await TestRadar.withSample('--crisis');
  onTestFinished(() => radar.remove());
  const page = await open(radar, '/#page=inbox');
  await page.getByRole('link', { name: /Harbour building closed/ }).click();
  const card = page.getByRole('article', { name: 'Move what is planned in the Harbour building' });
  await card.getByText('It needs 150 seats, and the largest available room, Gallery, has 120.').waitFor();
  await card.getByText(/What the plan allows for/).click();
  await card.getByLabel(/^Hamish Oyelaran cannot come until Tue/).waitFor();
  await card.getByLabel(/^“Keeping the neighbours happy” needs a room with: projector/).waitFor();

  const roomOf = (title) =>
    card
      .getByRole('table')
      .getByRole('button', { name: title })
      .evaluate((one) => one.closest('table').rows[0].cells[one.closest('td').cellIndex].firstChild.textContent);
  await button(card, 'Before').click();
  expect(await roomOf('Retrofitting a terrace')).toBe('Beacon');
  await button(card, 'After').click();
  expect([await roomOf('Retrofitting a terrace'), await roomOf('Training apprentices')]).toEqual([
    'Gallery',
    'Spindle',
  ]);

  await card.getByRole('link', { name: 'Open wide' }).click();
  await page.getByRole('heading', { name: 'Room plan' }).waitFor();
  // The user knows better than the attendance column.
  await card.getByRole('button', { name: 'Closing panel' }).click();
  await card.getByLabel('Room', { exact: true }).selectOption('gallery@tidewell.example');
  await card.getByText('Too few seats').waitFor();
  await button(card, 'Pin and plan again').click();
  await card.getByRole('table').getByRole('button', { name: 'Closing panel' }).waitFor();
  expect(await roomOf('Closing panel')).toBe('Gallery');
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  const pane = await open(radar, `/pane.html#message=${(await radar.message('Harbour building')).id}`, {
    viewport: { width: 320, height: 640 },
    colorScheme: 'dark',
  });
  await pane.getByRole('table').waitFor();
  // The grid alone is meant to scroll sideways.
  expect(await layoutAndAccessFaults(pane)).toEqual(['too wide: SECTION replan-grid']);

  const folder = join(radar.data, 'sample-crisis');
  const programme = async () => {
    const [user] = await readdir(join(folder, 'registers'));
    return readFile(join(folder, 'registers', user, 'programme.csv'), 'utf8');
  };
  expect(await programme()).toMatch(/Beacon/);
  await button(card, 'Approve').click();
  await card.getByText(/^Done: .*Watching for news/).waitFor();
  expect(await programme()).not.toMatch(/Beacon|Anchor/);
  expect(await programme()).toMatch(/Planning permission,Hamish Oyelaran,[\d-]+T14:00,[\d-]+T14:50,Loom/);

  const { state } = JSON.parse(await readFile(join(folder, 'organisation.json'), 'utf8'));
  expect(state.events).toMatchObject([{ subject: 'Installer Days debrief', room: 'spindle@tidewell.example' }]);
  const told = state.written.filter(({ sent }) => sent).flatMap(({ mail }) => mail.to);
  expect(told).toEqual([...new Set(told)]);
  expect(told).toEqual(expect.arrayContaining(['aoife@marlowe.example', 'hamish@brightmoor.example']));

  await eventually(async () => (await radar.api('GET /briefings', {})).briefings).toHaveLength(1);
  await page.getByRole('link', { name: /^Briefings/ }).click();
  await page.getByRole('link', { name: /Changes to the programme/ }).click();
  await page.getByText(/“Planning permission” is now on Tue .* in Loom/).waitFor();
});
