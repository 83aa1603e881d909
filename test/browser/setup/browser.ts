import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { TestRadar } from './radar.ts';

const PATIENCE_MS = 20_000;

/** Launches one browser for the test file, and gives the way to open a signed-in page in it. */
export function withBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    const executablePath = process.env.RADAR_TEST_BROWSER;
    if (!executablePath) throw new Error('Run `npm test`, or set RADAR_TEST_BROWSER to Chrome, Edge or Chromium.');
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  /** A page that throws, breaks the Content-Security-Policy or asks another host for anything fails its test. */
  return async function open(radar: TestRadar, path = '/', options: BrowserContextOptions = {}) {
    // Far from the user's own zone, so that a time shown in the computer's zone is caught.
    const page = await browser.newPage({
      viewport: { width: 1360, height: 850 },
      locale: 'en-GB',
      timezoneId: 'Asia/Tokyo',
      ...options,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
    page.on(
      'request',
      (request) =>
        request.url().startsWith('http') && !request.url().startsWith(radar.origin) && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${radar.origin}${path}${path.includes('#') ? '&' : '#'}token=${radar.token}`);
    return page;
  };
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });

/** What axe objects to, and whatever scrolls sideways or sticks out of the window. */
export async function layoutAndAccessFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    await Promise.allSettled(
      document
        .getAnimations()
        .filter((one) => one instanceof CSSTransition)
        .map(({ finished }) => finished),
    );
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run();
    const sideways = [...document.querySelectorAll('html, div, main, nav, section, ul')].filter((element) => {
      const scrolls = element === document.documentElement || getComputedStyle(element).overflowX === 'auto';
      return (
        (scrolls && element.scrollWidth > element.clientWidth) || element.getBoundingClientRect().right > innerWidth + 1
      );
    });
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...sideways.map(({ tagName, className }) => `too wide: ${tagName} ${className}`),
    ];
  });
}
