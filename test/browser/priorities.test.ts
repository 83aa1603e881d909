import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { DAY } from '../../core/time/instant.ts';
import { openRadar } from '../server/harness.ts';
import { serve, TOKEN } from '../server/http/client.ts';
import { ask, BO, CY, importHabits } from '../server/priority/desk.ts';
import { CY as MANAGER, office } from '../specialists/office.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';

const open = withBrowser();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const NARROW = { viewport: { width: 320, height: 640 } };
const served = async (h) => ({ origin: (await serve(h, { pages })).url, token: TOKEN });

test('a rank shows its reason, a habit is forgotten, and a pin keeps a task while the other retires', async () => {
  const h = await openRadar();
  await importHabits(h);
  await h.receive(ask('Order toner', BO));
  await h.receive(ask('Sign the lease', CY));
  h.radar.runner.start();
  const radar = await served(h);
  const page = await open(radar, '/#page=tasks');
  const rows = () => page.getByRole('list', { name: 'Tasks' }).getByRole('link').allInnerTexts();
  const listed = (...patterns) => eventually(rows).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  await listed(/lease.*You deal with mail from Cy Vale sooner/s, /toner.*You tend to leave mail from Bo Tran/s);

  const settings = await open(radar, '/#page=settings', { ...NARROW, colorScheme: 'dark' });
  await settings.getByText('You dealt with 10 of 10, usually within 1 hour').waitFor();
  expect(await layoutAndAccessFaults(settings)).toEqual([]);
  await button(settings, 'Forget: mail from Cy Vale').click();
  await listed(/lease(?!.*mail from Cy Vale)/s, /toner/);

  await button(page, 'Pin to the top: Order toner').click();
  await listed(/toner.*You pinned it/s, /lease/);

  await h.wait(31 * DAY);
  await listed(/toner/);
  await page.getByLabel('Show', { exact: true }).selectOption('Retired');
  await listed(/lease.*Retired after 30 quiet days/s);
  await button(page, 'Reopen: Sign the lease').click();
  await page.getByText('Nothing has retired').waitFor();
  expect(await h.tasks('open')).toHaveLength(2);
});

test('in the narrow pane, time is blocked for a task and freed again', async () => {
  const o = await office();
  await o.mail(MANAGER, 'Report', 'Please write the safety report by Friday.');
  const space = await o.space();
  const [{ sourceId }] = await space.read.tasks.list({ show: 'open' });
  const page = await open(await served({ radar: space.radar, space }), `/pane.html#message=${sourceId}`, NARROW);
  const holds = async () => (await o.report()).calendar.filter(({ status }) => status === 'hold');

  await button(page, 'Block time…').click();
  expect(await page.getByRole('article').innerText()).not.toMatch(/On your list|Priority/);
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(page, '1 h').click();
  await page.getByText(/^Time is set aside on/).waitFor();
  expect(await holds()).toHaveLength(1);

  await button(page, 'Block time…').click();
  await button(page, 'Free the time').click();
  await eventually(holds).toEqual([]);
  await button(page, 'Why this task?').click();
  await page.getByText(/^Priority: Due/).waitFor();
});
