import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.asking([{ subject: 'News', body: 'I have moved to the North building.\n\nThanks,\nDanny' }]);
}, 180_000);
afterAll(() => radar?.remove());

test('a fact is traced to its mail, corrected and removed, and a group is made', { timeout: 180_000 }, async () => {
  const page = await open(radar, '/#page=knowledge');
  const dan = page.getByRole('listitem', { name: 'Dan Reyes' });
  await dan.getByRole('listitem').filter({ hasText: 'Danny' }).getByRole('link', { name: 'this mail' }).click();
  await page.getByRole('heading', { name: 'News', exact: true }).waitFor();
  await page.goBack();

  await button(dan, 'Correct: Building North').click();
  await dan.getByRole('textbox', { name: 'Building' }).fill('South');
  await page.keyboard.press('Enter');
  await dan.getByRole('listitem').filter({ hasText: 'South' }).getByText('You said so').waitFor();
  await dan.getByRole('listitem').filter({ hasText: 'North' }).getByText('overruled').waitFor();
  await button(dan, 'Remove: Also called Danny').click();
  await dan.getByText('Danny').waitFor({ state: 'detached' });

  await button(page, 'Add').click();
  await page.getByLabel('What to add').selectOption('group');
  await page.getByLabel('Group name').fill('<b>Design</b>');
  await page.getByLabel('Members').fill('Dan, ines@corp.example');
  await button(page, 'Save').click();
  await dan.waitFor({ state: 'detached' });
  await button(page, 'Add a fact about <b>Design</b>').click();
  await page.getByLabel('Kind of fact').selectOption('timeZone');
  await page.getByRole('combobox', { name: 'Time zone' }).selectOption('Europe/Lisbon');
  await button(page, 'Save').click();
  await button(page, 'Remove: Time zone Europe/Lisbon').waitFor();

  await page.getByLabel('Show').selectOption('');
  await page.getByLabel('Search facts').fill('lisbon');
  await dan.getByText('Inferred: they are in <b>Design</b>').waitFor();
  await button(dan, 'Add a fact about Dan Reyes').click();
  for (const [colorScheme, width] of [
    ['light', 1360],
    ['dark', 320],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 700 });
    expect(await layoutAndAccessFaults(page)).toEqual([]);
  }
});
