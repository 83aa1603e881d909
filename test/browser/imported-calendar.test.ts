import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { calendar, event } from '../connectors/calendar-fixtures.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();

test('Radar cannot see a calendar until one is imported; then it offers free times, and saves the mail in the outbox', async () => {
  const radar = await TestRadar.asking([
    { subject: 'Budget', body: 'Could we meet for an hour next week about the budget?' },
  ]);
  onTestFinished(() => radar.remove());
  const { id } = await radar.message('Budget');
  const page = await open(radar, `/pane.html#message=${id}`, { viewport: { width: 320, height: 720 } });
  await button(page, 'Confirm').click();
  await page.getByText(/Radar cannot see your calendar/).waitFor();
  expect(await radar.api('GET /outbox', {})).toEqual({ folder: null });
  await expect(radar.api('GET /sample/replies/:id', { id })).rejects.toThrow(/Only in the sample/);

  const mornings = ['DTSTART;TZID=Eastern Standard Time:20250106T080000', 'DURATION:PT6H', 'RRULE:FREQ=DAILY'];
  await radar.importCalendar(calendar(event('Workshop', ...mornings)));
  await page.getByText(/14:00 to 15:00|2:00 pm to 3:00 pm/).waitFor();
  const { folder } = await radar.api('GET /outbox', {});
  await page.getByText(folder).waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  await button(page, 'Approve').click();
  await eventually(async () => (await radar.message('Budget')).tasks[0].contents.stage).toBe('offered');
  const [name, ...others] = readdirSync(folder);
  expect([name, others]).toEqual([expect.stringMatching(/RE Budget \w+\.eml$/), []]);
  expect(readFileSync(join(folder, name), 'utf8')).toMatch(/To: dan@corp\.example.*2:00 pm to 3:00 pm/s);
}, 180_000);
