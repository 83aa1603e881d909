import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.asking([{ subject: 'Invoice 12', body: 'Could you approve invoice 12 by Friday?' }]);
}, 180_000);
afterAll(() => radar?.remove());

test('a rule is written with help, tried, saved, seen to fire, changed and switched off', {
  timeout: 180_000,
}, async () => {
  const page = await open(radar, '/#page=rules');
  const field = page.getByRole('textbox', { name: 'Write a rule' });
  await field.pressSequentially('Rule Bills: If the subj');
  await eventually(() => page.getByRole('group', { name: 'What can come next' }).innerText()).toBe(
    'the subject of the message',
  );
  await page.getByText('column 24').waitFor();
  await page.keyboard.press('Tab');
  await field.pressSequentially('contians "invoice" then make it urgent.');
  await page.getByText('Did you mean “contains”?').waitFor();
  expect(await page.locator('.rule-field mark').innerText()).toBe('contians');

  await field.fill((await field.inputValue()).replace('contians', 'contains'));
  await page.getByText('then set the priority of the task to "urgent".').first().waitFor();
  await button(page, 'Try it on the last 14 days').click();
  await page.getByText('It would have acted 1 time').waitFor();
  await page.getByText('Step by step').first().click();
  await page.getByText('(it is “Invoice 12”)').waitFor();
  expect((await radar.message('Invoice 12')).tasks[0].level).toBeUndefined();
  await button(page, 'Save').click();

  const rule = page.getByRole('listitem', { name: 'Bills' });
  await rule.getByText('Has not fired yet').waitFor();
  await radar.import([{ subject: 'Invoice 13', body: 'Please pay invoice 13 by Monday.' }]);
  await page.reload();
  await rule.getByText('Fired 1 time').waitFor();

  await button(rule, 'Edit Bills').click();
  await page
    .getByRole('textbox', { name: 'Edit “Bills”' })
    .fill('Rule Bills: If the subject contains "<b>invoice" then make it low.');
  await page.getByText('to "low"').waitFor();
  await button(page, 'Save').click();
  await rule.getByText('1 earlier version').click();
  await field.fill('If the sender is Dan then make it high');
  await page.getByText('is "Dan"').waitFor();
  await button(page, 'Try it on the last 14 days').click();
  await page.getByText('Where both apply').waitFor();
  await page.getByText('Step by step').first().click();
  await rule.getByRole('switch').click();
  await eventually(async () => (await radar.api('GET /rules', {})).rules[0].on).toBe(false);
  for (const [colorScheme, width] of [
    ['light', 1360],
    ['dark', 320],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 1300 });
    expect(await layoutAndAccessFaults(page)).toEqual([]);
  }
});
