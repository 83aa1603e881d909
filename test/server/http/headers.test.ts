import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { OFFICE_JS } from '../../../server/http/headers.ts';
import { openRadar } from '../harness.ts';
import { serve } from './client.ts';

const pages = fileURLToPath(new URL('../../../dist/pages', import.meta.url));

async function served(options = {}) {
  const { url } = await serve(await openRadar(), { pages, ...options });
  return async (path) => {
    const response = await fetch(url + path);
    const directives = response.headers.get('content-security-policy').split(';');
    const policy = Object.fromEntries(directives.map((one) => one.split(' ')).map(([name, ...rest]) => [name, rest]));
    return { ...Object.fromEntries(response.headers), policy, text: await response.text() };
  };
}

test.each(['/outlook.html', '/sign-in.html'])(
  'Outlook may frame %s, which loads Office.js in its head',
  async (path) => {
    const page = await (await served())(path);
    expect(page.text.split('</head>')[0]).toContain(`<script src="${OFFICE_JS}">`);
    expect(page.policy['frame-ancestors']).toContain('https://outlook.office.com');
    expect(page.policy['script-src']).toEqual([
      "'self'",
      'https://appsforoffice.microsoft.com',
      'https://ajax.aspnetcdn.com/ajax/3.5/',
    ]);
    expect(page).not.toHaveProperty('x-frame-options');
    expect(page).not.toHaveProperty('cross-origin-opener-policy');
  },
);

test('no other site may frame the console, and it runs no script but its own', async () => {
  const page = await (await served())('/');
  expect(page.policy).toMatchObject({
    'frame-ancestors': ["'self'"],
    'default-src': ["'self'"],
    'connect-src': ["'self'"],
  });
  expect(page.policy).not.toHaveProperty('script-src');
});

test('Outlook may show and cache the icons', async () => {
  expect(await (await served())('/icons/radar-32.png')).toMatchObject({
    'content-type': 'image/png',
    'cross-origin-resource-policy': 'cross-origin',
    'cache-control': 'public, max-age=86400',
  });
});

test("another cloud's Outlook, Office.js and sign-in replace the usual ones", async () => {
  const get = await served({
    frameAncestors: ['https://mail.cloud.example'],
    officeJs: new URL('https://cdn.cloud.example/lib/office.js'),
    signIn: { way: 'entra', authority: 'https://login.cloud.example/tenant', clientId: 'id', scope: 'scope' },
  });
  const { text, policy } = await get('/outlook.html');
  expect(text).toContain('src="https://cdn.cloud.example/lib/office.js"');
  expect(text + policy['script-src']).not.toContain('appsforoffice');
  expect(policy).toMatchObject({
    'frame-ancestors': ['https://mail.cloud.example'],
    'script-src': expect.arrayContaining(['https://cdn.cloud.example']),
    'connect-src': ["'self'", 'https://login.cloud.example'],
  });
});
