import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../server/harness.ts';
import { serve, TOKEN } from '../server/http/client.ts';
import { BO, office } from '../specialists/office.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';

const open = withBrowser();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));
const STAFF = `name;email;phone;desk;badge\r\nBo Tran;${BO};555-0101;4A;Red\r\nDevika Rao;dev@firm.example;555-0102;2C;Blue\r\n`;

test('a register is added, and a change is corrected, approved and learned from', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'staff.csv');
  writeFileSync(path, STAFF);
  const o = await office({ settings: { autonomy: 'ask' } });
  await o.play({ policy: { registerFolders: [folder] } });
  const space = await o.space();
  const origin = (await serve({ radar: space.radar, space }, { pages })).url;
  const page = await open({ origin, token: TOKEN }, '/#page=registers');
  await page.getByLabel('Name').fill('Staff page');
  await page.getByLabel('File').fill(path);
  await button(page, 'Add').click();
  await page.getByRole('cell', { name: 'Devika Rao' }).waitFor();

  const { tasks } = await o.mail(BO, 'Site', 'My locker on the staff page is wrong, it should be 7B.');
  await o.choose(/desk/);
  await page.goto(`${origin}/#page=tasks&task=${tasks[0].id}`);
  await page.getByRole('row', { name: 'desk 4A 7B' }).waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(page, 'Correct the change').click();
  await page.getByRole('textbox', { name: 'desk' }).fill('4A');
  await page.getByRole('textbox', { name: 'badge' }).fill('7B');
  await button(page, 'Use this').click();
  await page.getByRole('row', { name: 'badge Red 7B' }).waitFor();
  await button(page, 'Approve').click();
  await eventually(async () => (await o.wait('PT1M')).sent).toHaveLength(1);
  expect(readFileSync(path, 'utf8')).toBe(STAFF.replace('Red', '7B'));

  await page.goto(`${origin}/#page=registers`);
  await page.getByText('“locker” means badge').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(page, 'Forget “locker”').click();
  await page.getByText('“locker” means badge').waitFor({ state: 'detached' });
});
