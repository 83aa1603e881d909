import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Frame, Page } from 'playwright-core';
import { OFFICE_JS } from '../../../server/http/headers.ts';
import { fakeOfficeScript } from '../../../testing/fake-office/index.ts';
import type { FakeClient, FakeMessage } from '../../../testing/fake-office/types.ts';

export const MAYA = { displayName: 'Maya Okafor', emailAddress: 'maya@corp.example' };
export const DAN = { displayName: 'Dan Reyes', emailAddress: 'dan@corp.example' };

export function mail(subject: string, text: string, more: Partial<FakeMessage> = {}): FakeMessage {
  const id = randomUUID();
  return {
    id,
    messageId: `<${id}@corp.example>`,
    subject,
    from: DAN,
    to: [MAYA],
    cc: [],
    html: `<p>${text}</p>`,
    ...more,
  };
}

/** Another site that frames the address in its query, as Outlook on the web does. Gives its origin. */
export async function startFramer(tls?: { cert: string; key: string }): Promise<string> {
  const frame: RequestListener = ({ url = '' }, response) => {
    const source = new URLSearchParams(url.slice(1)).get('pane');
    response.setHeader('Content-Type', 'text/html');
    response.end(`<body style="margin:0"><iframe name="pane" src="${source}" allow="clipboard-write"
      style="display:block;border:0;width:100vw;height:100vh"></iframe>`);
  };
  // It holds nothing, and ends with the test file's process.
  const server = (tls ? createTlsServer(tls, frame) : createServer(frame)).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  return `${tls ? 'https://localhost' : 'http://127.0.0.1'}:${(server.address() as AddressInfo).port}`;
}

export async function framePane(page: Page, framer: string, address: string): Promise<Frame> {
  await page.goto(`${framer}/?${new URLSearchParams({ pane: address })}`);
  // By its element, since a frame from another site may be reported before its name is.
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  if (!frame) throw new Error('The pane has no frame.');
  return frame;
}

/** The built pane with the fake in place of Office.js: framed as on the web, or with no framer as on a desktop. */
export async function openInOutlook(
  page: Page,
  framer: string | null,
  origin: string,
  given: Partial<FakeClient> = {},
) {
  const client: FakeClient = {
    mailboxSet: 14,
    hostName: 'OutlookWebApp',
    nestedAppAuth: false,
    user: MAYA,
    open: null,
    ...given,
  };
  const body = fakeOfficeScript(client);
  await page.context().route(OFFICE_JS, (route) => route.fulfill({ contentType: 'text/javascript', body }));
  const address = `${origin}/outlook.html`;
  const pane = framer ? await framePane(page, framer, address) : await page.goto(address).then(() => page.mainFrame());
  return Object.assign(pane, {
    select: (message: FakeMessage | null) => pane.evaluate((one) => window.fakeOutlook.select(one), message),
    forms: () => pane.evaluate(() => window.fakeOutlook.forms),
  });
}

export const PANE_SIZE = { viewport: { width: 320, height: 720 } };
