import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { serve, TOKEN } from '../server/http/client.ts';
import { BO, office, UMA } from '../specialists/office.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';

const open = withBrowser();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const served = async (space) => ({ origin: (await serve({ radar: space.radar, space }, { pages })).url, token: TOKEN });

test('a letter is written, answered by mail, by form and by hand, and exported', async () => {
  const o = await office({ settings: { autonomy: 'ask' }, people: { [BO]: { radar: true } } });
  const page = await open(await served(await o.space()), '/#page=letters');
  await button(page, 'New letter').click();
  await page.getByLabel(/^To/).fill(`Tran, Bo <${BO}>; uma`);
  await page.getByLabel('Subject').fill('Summer dinner');
  await page.getByRole('textbox', { name: 'Question 1' }).fill('Which main course would you like?');
  await page.getByLabel('Options').fill('Fish\nBeef');
  await button(page, 'Add a question').click();
  await page.getByRole('textbox', { name: 'Question 2' }).fill('How many seats do you need?');
  await page.getByLabel('Answered with').last().selectOption('number');
  await page.getByLabel('At most').fill('6');
  await button(page, 'Write the mail').click();
  await page.getByText('Not a mail address: uma').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await page.getByLabel(/^To/).fill(`Tran, Bo <${BO}>; ${UMA}`);
  await button(page, 'Write the mail').click();
  await button(page, 'Approve').click();
  await eventually(async () => (await o.wait('PT1M')).sent).toHaveLength(1);

  const his = await o.simulation.spaceOf(BO);
  const [{ id }] = await his.read.mail.list({}, { offset: 0, limit: 1 });
  const narrow = { viewport: { width: 320, height: 640 }, colorScheme: 'dark' };
  const pane = await open(await served(his), `/pane.html#message=${id}`, narrow);
  await pane.getByLabel('Which main course').selectOption('Beef');
  await pane.getByLabel('How many seats').fill('2');
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await button(pane, 'Send my answers').click();
  await eventually(async () => (await o.report(BO)).tasks).toMatchObject([{ state: 'COMPLETED' }]);

  await o.reply(UMA, '1. fish\n2. lots');
  await page.getByText('Unclear: “lots”').waitFor();
  await button(page, 'Type in answers for Uma Lind').click();
  await page.getByLabel('How many seats').fill('5');
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(page, 'Save').click();
  await page.getByRole('article').getByText('2 of 2 answered').waitFor();

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export as CSV').click()]);
  expect(download.suggestedFilename()).toBe('Summer dinner.csv');
  expect(await readFile(await download.path(), 'utf8')).toContain(
    `"Bo Tran","${BO}","Answered","Beef",2\n"Uma Lind","${UMA}","Answered","Fish",5\n`,
  );
});
