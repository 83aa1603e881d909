import axe from 'axe-core';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Frame,
  type Locator,
  type Page,
} from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import type { TestRadar } from './radar.ts';

/** The first message that a server reads waits for the model to load, which on a busy machine is slow. */
const PATIENCE_MS = 60_000;

const isOutside = ({ protocol, hostname }: URL) =>
  protocol.startsWith('http') && !['localhost', '127.0.0.1', '[::1]'].includes(hostname);

/** Launches one browser for the test file, and gives the way to open a blank page in it. */
export function withPages() {
  vi.setConfig({ testTimeout: 3 * PATIENCE_MS });
  let browser: Browser;
  beforeAll(async () => {
    const executablePath = process.env.RADAR_TEST_BROWSER;
    if (!executablePath) throw new Error('Run `npm test`, or set RADAR_TEST_BROWSER to Chrome, Edge or Chromium.');
    // Routing misses redirects and the browser's own connections, so no outside name resolves either.
    const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1', '--no-proxy-server'];
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser?.close());

  /** A page that throws, breaks the Content-Security-Policy or asks beyond loopback fails its test, unless `expected`. */
  return async function newPage(options: BrowserContextOptions = {}, expected?: RegExp) {
    // Far from the user's own zone, so that a time shown in the computer's zone is caught.
    const context = await browser.newContext({
      viewport: { width: 1360, height: 850 },
      locale: 'en-GB',
      timezoneId: 'Asia/Tokyo',
      ignoreHTTPSErrors: true,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on('weberror', (thrown) => faults.push(thrown.error().message));
    context.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
    await context.route(isOutside, (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    onTestFinished(async ({ task }) => {
      // A timeout says only what was missing, so a failed test also prints what was there.
      for (const frame of task.result?.state === 'fail' ? context.pages().flatMap((page) => page.frames()) : [])
        console.error(await frame.evaluate(() => document.body.textContent).catch(String));
      await context.close();
      expect(faults.filter((fault) => !expected?.test(fault))).toEqual([]);
    });
    return context.newPage();
  };
}

/** The same, for a signed-in page. */
export function withBrowser() {
  const newPage = withPages();
  return async function open(radar: TestRadar, path = '/', options: BrowserContextOptions = {}) {
    const page = await newPage(options);
    await page.goto(`${radar.origin}${path}${path.includes('#') ? '&' : '#'}token=${radar.token}`);
    return page;
  };
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });

export const button = (within: Page | Frame | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

/** What axe objects to, and whatever scrolls sideways or sticks out of the window. */
export async function layoutAndAccessFaults(page: Page | Frame): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // What is fading in has too little contrast. A spinner never finishes.
    await new Promise(requestAnimationFrame);
    await Promise.allSettled(
      document
        .getAnimations()
        .filter(({ effect, playState }) => playState === 'running' && effect?.getComputedTiming().endTime !== Infinity)
        .map(({ finished }) => finished),
    );
    // Fluent's invisible focus guards pass the focus on at once, which axe cannot know.
    const scope = { exclude: '[data-tabster-dummy]' };
    const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run(scope);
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
