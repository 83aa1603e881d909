import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { STATES } from '../../core/task-states.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.withSample();
}, 180_000);
afterAll(() => radar?.remove());

const OUR_OWN_TERMS = new RegExp(
  ['[Ss]pecialist', 'segment', 'recipe', 'blackboard', 'expectation', 'extractor', ...STATES].join('|'),
);

const LOOKS = [
  { colorScheme: 'light', width: 1360 },
  { colorScheme: 'dark', width: 1360 },
  { colorScheme: 'light', width: 320 },
  { colorScheme: 'dark', width: 320 },
] as const;

test.each(LOOKS)(
  'every page fits $width px and passes axe in $colorScheme',
  { timeout: 180_000 },
  async ({ colorScheme, width }) => {
    const [meeting] = (await radar.api('GET /tasks', { query: { type: 'meeting' } })).tasks;
    const page = await open(radar, '/', { colorScheme, viewport: { width, height: 700 } });
    const pages = {
      '/#page=inbox': '.rows a',
      [`/#page=inbox&message=${meeting.sourceId}`]: 'article',
      '/#page=inbox&message=gone': '[role=alert]',
      '/#page=tasks&show=all': '.task-row',
      [`/#page=tasks&task=${meeting.id}`]: '.mail-body',
      '/#page=review': '.mail-body',
      '/#page=notices': '.surface :is(h2, .empty-title)',
      '/#page=history': '.goals summary',
      '/#page=settings': '.chart',
      [`/pane.html#message=${meeting.sourceId}`]: 'article',
    };
    for (const [path, content] of Object.entries(pages)) {
      await page.goto(radar.origin + path);
      await page.locator(content).first().waitFor();
      expect.soft(await layoutAndAccessFaults(page), path).toEqual([]);
      expect.soft(await page.locator('body').innerText(), path).not.toMatch(OUR_OWN_TERMS);
    }

    const card = page.getByRole('article', { name: meeting.description });
    for (const name of ['Snooze', 'History', 'Edit']) {
      await button(card, name).click();
      expect.soft(await layoutAndAccessFaults(page), name).toEqual([]);
    }
  },
);

test('the inbox is read by keyboard', async () => {
  const page = await open(radar);
  await page.getByText('Sample mailbox.').waitFor();
  const { messages } = await radar.api('GET /messages', {});
  await page.getByRole('list', { name: 'Messages' }).waitFor();
  await page.getByLabel('Show').focus();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('heading', { name: messages[0].subject, exact: true }).waitFor();
  await page.keyboard.press('ArrowDown');
  await eventually(async () => page.url()).toContain(messages[1].id);
});

test.each(['/pane.html', '/outlook.html'])('the first load of %s is under 250 kB gzipped', async (page) => {
  const built = (path: string) => readFile(new URL(`../../dist/pages${path}`, import.meta.url));
  const html = await built(page);
  const assets = await Promise.all((String(html).match(/\/assets\/[^"]+/g) ?? []).map(built));
  expect(assets.length).toBeGreaterThan(0);
  expect([html, ...assets].reduce((bytes, file) => bytes + gzipSync(file).length, 0)).toBeLessThan(250_000);
});
