// Draws every icon that manifest.xml names from addin/public/icon.svg. Run it whenever the mark changes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser } from './find-browser.js';
import { ROOT } from './run.js';

const sizes = readFileSync(join(ROOT, 'manifest.xml'), 'utf8').match(/(?<=radar-)\d+(?=\.png)/g) ?? [];
const browser = await chromium.launch({ executablePath: await findBrowser() });
const page = await browser.newPage();
for (const size of new Set(sizes.map(Number))) {
  // At 16 pixels the rings would blur into one, so the details go.
  const style = `body { margin: 0 } svg { display: block } ${size < 24 ? '.detail { display: none }' : ''}`;
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<style>${style}</style>${readFileSync(join(ROOT, 'addin/public/icon.svg'), 'utf8')}`);
  await page.screenshot({ path: join(ROOT, `addin/public/icons/radar-${size}.png`), omitBackground: true });
}
await browser.close();
