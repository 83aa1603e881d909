import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { spawnRadar } from '../cli/radar.ts';
import { openRadar, scratchFolder } from '../harness.ts';

/** A server with a change stream open, and a request whose body has yet to come. */
async function busyServer(...flags) {
  const data = scratchFolder();
  await openRadar({ location: { file: join(data, 'radar.sqlite') } });
  const child = spawnRadar(['serve', '--data', data, '--port', '0', ...flags]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]).then(([[status], log]) => ({ status, log }));
  const [, url, token] = /(http:\S+)\/#token=(\S+)/.exec(String(await once(child.stdout, 'data')));
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const stream = await fetch(`${url}/api/v1/changes`, { headers });
  const inHand = request(`${url}/api/v1/outlook/open`, {
    method: 'POST',
    headers: { ...headers, expect: '100-continue' },
  });
  await once(inHand, 'continue');
  inHand.on('error', () => {});
  return { child, url, stream, inHand, ended };
}

test('told to stop, it is no longer ready, ends its streams and answers the request in hand', async () => {
  const { child, url, stream, inHand, ended } = await busyServer('--drain-seconds', '2');
  child.kill('SIGTERM');
  await expect.poll(async () => (await fetch(`${url}/readyz`)).json()).toEqual({ ok: false, cause: 'stopping' });
  expect(await stream.text()).toMatch(/^data: /);
  await expect(fetch(`${url}/healthz`)).rejects.toThrow();
  const [reply] = await once(inHand.end('{"messageId":"<a@corp.example>","from":"bo@corp.example"}'), 'response');
  expect([reply.statusCode, await text(reply)]).toEqual([200, '{"found":"send-it"}']);
  expect(await ended).toEqual({ status: 0, log: '' });
}, 60_000);

test('it waits no longer than the deadline', async () => {
  const { child, ended } = await busyServer('--stop-seconds', '1');
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: 1, log: expect.stringContaining('did not stop within 1 s') });
}, 60_000);

test('a second signal ends it at once', async () => {
  const { child, stream, ended } = await busyServer('--stop-seconds', '3600');
  child.kill('SIGTERM');
  await stream.text();
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: 1, log: expect.stringContaining('told again') });
}, 60_000);

test('every wrong setting is named at the start, wherever it was given, and no password is', async () => {
  const data = scratchFolder();
  writeFileSync(join(data, 'radar.env'), 'RADAR_TRUST_PROXY=10.0.0.0/33\nRADAR_LOG=loud\nRADAR_CLOUD=moon\n');
  const wrong = {
    RADAR_RATE_LIMIT: 'many',
    RADAR_PUBLIC_URL: 'ada:hunter2@radar.corp.example',
    DATABASE_URL: 'postgres://radar:hunter2#@db.corp.example/radar',
    HTTPS_PROXY: 'ada:hunter2@proxy.corp.example',
    RADAR_TENANT_ID: 'corp',
    RADAR_TLS_CERTIFICATE: '-----BEGIN PRIVATE KEY-----\nhunter2',
    RADAR_ENCRYPTION_KEYS: 'hunter2',
  };
  const child = spawnRadar(['serve', '--data', data, '--port', '70000'], wrong);
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect(status).toBe(2);
  const others = ['--port', 'RADAR_TRUST_PROXY', 'RADAR_LOG', 'RADAR_CLOUD', 'RADAR_CLIENT_ID', 'RADAR_CLIENT_SECRET'];
  for (const name of [...Object.keys(wrong), ...others]) expect(said).toContain(name);
  expect(said).not.toContain('hunter2');
}, 60_000);
