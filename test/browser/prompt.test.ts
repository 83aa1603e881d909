import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { HOUR, later, MINUTE } from '../../core/time/instant.ts';
import { asker, asking, telling } from '../server/dialog/asker.ts';
import { openRadar, proposal, START } from '../server/harness.ts';
import { serve, TOKEN } from '../server/http/client.ts';
import { button, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';

const open = withBrowser();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const NARROW = { viewport: { width: 320, height: 640 } };

test('one prompt is put off and then answered, and what is held back is a click away', async () => {
  // In this process, so that the test moves the clock.
  const h = await openRadar({ specialists: [asker], settings: { confirmationsPerDay: 1, learning: false } });
  const radar = { origin: (await serve(h, { pages })).url, token: TOKEN };
  const arrives = (description, fields) =>
    h.receive({ subject: description, proposals: [proposal({ description, ...fields })] });
  await arrives('Book a room', { contents: asking('Which room?'), due: later(START, 48 * HOUR) });
  await arrives('Sign the lease', { confidence: 0.8 });
  const mail = await arrives('Order toner', { confidence: 0.6 });
  await h.wait(15 * MINUTE);

  const page = await open(radar, '/#page=tasks', NARROW);
  const prompt = page.getByRole('region', { name: 'From Radar' });
  await prompt.getByText('Radar has a question').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(prompt, 'Later').click();
  await prompt.waitFor({ state: 'detached' });

  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: 'Settings' }).waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await page.getByLabel('Tasks to confirm each day').waitFor();

  await page.getByRole('link', { name: /^Review/ }).click();
  await page.getByText('2 left').waitFor();
  await button(page, 'Show 1 more').click();
  await page.getByText('3 left').waitFor();

  await h.wait(2 * HOUR);
  const pane = await open(radar, `/pane.html#message=${mail.id}`, { ...NARROW, colorScheme: 'dark' });
  await button(pane, 'Answer').click();
  await button(pane, 'Oak').waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await button(pane, 'Oak').click();
  await page.getByText('2 left').waitFor();

  await arrives('Send the figures', { contents: telling('Your mail to Bo bounced.', true) });
  await prompt.getByText('Your mail to Bo bounced.').waitFor();
  await button(pane, 'Got it').click();
  await prompt.waitFor({ state: 'detached' });

  await h.write(async (tx) => tx.mail.update({ ...(await tx.mail.get(mail.id)), gone: true }));
  await page.goto(`${radar.origin}/#page=inbox&message=${mail.id}`);
  await page.getByText('This message has been deleted from your mailbox.').waitFor();
});
