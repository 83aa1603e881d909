import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../core/time/instant.ts';
import { OFFICE_JS } from '../../server/http/headers.ts';
import { localCertificate } from '../../server/outlook/certificate.ts';
import { answerOfficeJs, installMicrosoftAjax } from '../../testing/fake-office/web-host.ts';
import { scratchFolder } from '../server/harness.ts';
import { button, withPages } from './setup/browser.ts';
import { startJustMe } from './setup/just-me.ts';
import { framePane, MAYA, mail, startFramer } from './setup/outlook.ts';

const newPage = withPages();
const framer = await startFramer();

const CDN = new URL('.', OFFICE_JS).href;
const PACKAGE = new URL('../../node_modules/@microsoft/office-js/dist/', import.meta.url);

async function started(allowed = framer) {
  const radar = await startJustMe(allowed);
  onTestFinished(radar.close);
  return { ...radar, pane: `${radar.url}/outlook.html` };
}

async function withRealOfficeJs() {
  // The policy stops Office.js from sending its telemetry, and that must be all that it stops.
  const page = await newPage(
    {},
    /^Connecting to 'https:\/\/browser\.pipe\.aria\.microsoft\.com\/.*Content Security Policy/,
  );
  await page.route(`${CDN}**`, (route) =>
    route.fulfill({ path: fileURLToPath(new URL(route.request().url().slice(CDN.length), PACKAGE)) }),
  );
  await page.route('**/ajax/3.5/MicrosoftAjax.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: `(${installMicrosoftAjax})()` }),
  );
  return page;
}

test('on the real office.js, under the Content-Security-Policy, the pane pairs and shows a task', async () => {
  // Office.js trusts a host that is HTTPS and has the pane's own host name.
  const outlook = await startFramer(await localCertificate(scratchFolder(), systemClock()));
  const radar = await started(outlook);
  const page = await withRealOfficeJs();
  const message = mail('Contract', 'Please sign the supplier contract.');
  await page.addInitScript(`if (self === top) (${answerOfficeJs})(${JSON.stringify({ user: MAYA, message })})`);
  const address = `${radar.pane}?_host_Info=Outlook$Web$16.01$en-US#&_xdm_Info=talk|radar|${outlook}`;
  const pane = await framePane(page, outlook, address);
  await pane.getByLabel('Pairing code').fill(await radar.newCode());
  await button(pane, 'Pair').click();
  await pane.getByRole('article', { name: /supplier contract/ }).waitFor();
});

test('outside Outlook, the real office.js starts and the pane says where it belongs', async () => {
  const page = await withRealOfficeJs();
  await page.goto((await started()).pane);
  await page.getByText('This page runs inside Outlook').waitFor();
  expect(await page.evaluate(() => [typeof OSF, history.pushState])).toEqual(['object', null]);
});

test('without Office.js the pane says so', async () => {
  const page = await newPage({}, /appsforoffice/);
  const pane = await framePane(page, framer, (await started()).pane);
  await pane.getByText('Office.js did not load').waitFor();
});

test('a site that is not listed cannot frame the pane', async () => {
  const page = await newPage({}, /frame-ancestors/);
  const refusal = page.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
  const pane = await framePane(page, framer, (await started('https://mail.corp.example')).pane);
  await refusal;
  expect(await pane.locator('#root').count()).toBe(0);
});
