import { X509Certificate } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, later, MINUTE } from '../../../core/time/instant.ts';
import { localCertificate, trustCommand } from '../../../server/outlook/certificate.ts';
import { Pairing } from '../../../server/outlook/pairing.ts';
import { ME, openRadar, START, scratchFolder } from '../harness.ts';
import { serve } from '../http/client.ts';

const NOOR = { email: 'Noor@Corp.example', name: 'Noor Aziz', timeZone: 'Pacific Standard Time', locale: 'en-US' };

async function paired() {
  const h = await openRadar();
  const pairing = new Pairing(h.radar, 'secret', 'Europe/Oslo');
  const { call } = await serve(h, { pair: pairing.pair, authenticate: pairing.authenticate });
  const pair = (code, profile = NOOR) => call('POST /pair', { code, profile: profile ?? undefined });
  const status = (token) => call('GET /status', undefined, { authorization: `Bearer ${token}` });
  const whoIs = async (profile) => (await status((await pair(pairing.code.renew(), profile)).body.token)).body.me;
  return { h, code: pairing.code, pair, status, whoIs };
}

test("a code works once, however it is typed, and the user is who Office's profile says", async () => {
  const { code, pair, status } = await paired();
  const shown = code.renew();
  const { body } = await pair(` ${shown.toLowerCase().replace('-', ' ')}`);
  expect((await status(body.token)).body.me).toMatchObject({
    email: 'noor@corp.example',
    timeZone: 'America/Los_Angeles',
  });
  expect((await pair(shown)).status).toBe(401);
});

test('a code ends after ten minutes, or when a new one is asked for', async () => {
  const { h, code, pair } = await paired();
  const [replaced, expiring] = [code.renew(), code.renew()];
  expect((await pair(replaced)).status).toBe(401);
  await h.wait(10 * MINUTE);
  expect((await pair(expiring)).body.error.message).toContain('expired');
});

test('after five wrong codes even the right one is refused, until there is a new one', async () => {
  const { code, pair } = await paired();
  const shown = code.renew();
  for (let tries = 0; tries < 5; tries++) expect((await pair('0000-0000')).status).toBe(401);
  expect((await pair(shown)).status).toBe(429);
  expect((await pair(code.renew())).status).toBe(200);
});

test("a token opens only its own mailbox's space", async () => {
  const { h, code, pair, status } = await paired();
  const { token } = (await pair(code.renew())).body;
  for (const wrong of [token.replace(/^[^.]+/, h.space.userId), h.space.userId, `${token}x`])
    expect((await status(wrong)).status).toBe(401);
});

test('someone known keeps their space, and a page outside Outlook gets the only mailbox', async () => {
  const { whoIs, pair, code } = await paired();
  expect(await whoIs({ ...NOOR, email: ME.email })).toMatchObject(ME);
  expect(await whoIs(null)).toMatchObject(ME);
  expect(await whoIs({ ...NOOR, timeZone: 'Custom' })).toMatchObject({ timeZone: 'Europe/Oslo' });
  expect((await pair(code.renew(), null)).status).toBe(400);
});

test('a server that does not pair says so', async () => {
  const { call } = await serve(await openRadar());
  expect((await call('POST /pair', { code: 'ABCD-EFGH' })).status).toBe(404);
});

test('the certificate is for localhost alone, signs nothing, and is kept until it nears its end', async () => {
  const folder = scratchFolder();
  const first = await localCertificate(folder, START);
  expect(new X509Certificate(first.cert)).toMatchObject({ subjectAltName: 'DNS:localhost', ca: false });
  if (process.platform !== 'win32') expect(statSync(join(folder, 'localhost.key')).mode & 0o077).toBe(0);
  expect(await localCertificate(folder, later(START, 700 * DAY))).toEqual({ ...first, fresh: false });
  expect((await localCertificate(folder, later(START, 790 * DAY))).fresh).toBe(true);
  writeFileSync(join(folder, 'localhost.key'), first.key);
  expect((await localCertificate(folder, later(START, 790 * DAY))).fresh).toBe(true);
});

test('the command to trust it keeps an odd path as one word', () => {
  expect(trustCommand("/home/o'neil/$x/localhost.crt", 'darwin')).toContain(`'/home/o'\\''neil/$x/localhost.crt'`);
  expect(trustCommand('C:\\My Data\\localhost.crt', 'win32')).toBe(
    'certutil -user -addstore Root "C:\\My Data\\localhost.crt"',
  );
});
