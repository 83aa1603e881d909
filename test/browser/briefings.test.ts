import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { serve, TOKEN } from '../server/http/client.ts';
import { ADA, BO, CY, entry, office, UMA } from '../specialists/office.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';

const open = withBrowser();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const link = (page, name) => page.getByRole('link', { name });

async function busyOffice(settings) {
  const o = await office({ settings, calendar: [entry('Check-in', 3, '15:00', '15:30', { attendees: [UMA] })] });
  await o.mail(UMA, 'Prices', 'Please send me the price list by Thursday.');
  await o.mail(BO, 'Leaflet', 'Please proofread the leaflet.');
  await o.mail(BO, 'Warehouse', 'The warehouse lease ends on 30 September.', { to: [ADA, CY] });
  await o.reply(CY, 'We have decided to renew for two years. Ada, please sign the new lease.');
  const space = await o.space();
  return { o, space, radar: { origin: (await serve({ radar: space.radar, space }, { pages })).url, token: TOKEN } };
}

test('in the console, a status is cut, reordered, reworded and sent with leave', async () => {
  const { o, radar } = await busyOffice({ autonomy: 'ask' });
  const page = await open(radar, '/#page=briefings');
  await link(page, /leaflet/).click();
  await page.waitForURL(/page=tasks&task=/);
  await page.goBack();

  await page.getByRole('tab', { name: 'Status' }).click();
  await button(page, 'Draft it').click();
  const tools = (name) => page.getByRole('group', { name });
  const lines = () => page.getByRole('article').getByRole('link').allInnerTexts();
  await button(tools(/leaflet/), 'Cut').click();
  await eventually(lines).toHaveLength(2);
  await page.getByText('1 left out').click();
  await button(page, 'Keep: Proofread the leaflet').click();
  await button(tools(/leaflet/), 'Reword').click();
  await page.getByLabel('Your wording').fill('Leaflet: last read');
  await button(page, 'Save').click();
  await button(tools(/lease/), 'Cut').click();
  await eventually(lines).toEqual([expect.stringMatching(/price list/), 'Leaflet: last read']);
  await button(tools(/Leaflet/), 'Move up').click();
  await eventually(async () => (await lines())[0]).toBe('Leaflet: last read');
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  await button(page, 'Send').click();
  await eventually(async () => (await o.report()).questions).toHaveLength(1);
  const { sent } = await o.say('yes');
  expect(sent).toMatchObject([{ to: [CY], text: expect.stringMatching(/Leaflet: last read.*price list/s) }]);
  expect(sent[0].text).not.toMatch(/lease/);
  await page.getByText(`Sent to ${CY}`).waitFor();
});

test('a briefing that was set in the settings shows in the narrow pane, beside a catch-up', async () => {
  const { o, space, radar } = await busyOffice();
  const settings = await open(radar, '/#page=settings');
  await settings.getByLabel('Brief me at a set time').check();
  await button(settings, 'Save').click();
  await settings.getByText('Saved').first().waitFor();
  await o.simulation.settle();
  await o.wait('P1D');

  const [{ id }] = await space.read.mail.list({ search: 'Warehouse' }, { offset: 0, limit: 1 });
  const page = await open(radar, `/pane.html#message=${id}`, {
    viewport: { width: 320, height: 640 },
    colorScheme: 'dark',
  });
  await page.getByText('Catch up on these 2 messages').click();
  await link(page, 'We have decided to renew for two years.').waitFor();
  await button(page, 'My day new').click();
  await link(page, 'Check-in').waitFor();
  await button(page, 'My day').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  await button(page, 'Next meeting').click();
  await page.getByRole('heading', { name: 'You owe them' }).waitFor();
  await button(page, 'Edit or send').click();
  await button(page, 'Cut').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
});
