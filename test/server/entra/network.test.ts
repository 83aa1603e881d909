import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect as dial } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { connect, GRACE, openTenant } from './connect.ts';

/** A proxy that leads to the stand-in alone, and notes who was asked for. */
async function proxyTo({ standIn }) {
  const tunnels = [];
  const sockets = [];
  const server = createServer().on('connect', ({ url, headers }, client) => {
    const upstream = dial(Number(new URL(standIn.url).port), '127.0.0.1', () => {
      tunnels.push({ url, credentials: headers['proxy-authorization'], port: upstream.localPort });
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    sockets.push(...[client, upstream].map((socket) => socket.on('error', () => {})));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { tunnels, url: `http://radar:hunter2@127.0.0.1:${server.address().port}` };
}

test('sign-in, keys and Graph all go through HTTPS_PROXY', async () => {
  const tenant = await openTenant();
  const proxy = await proxyTo(tenant);
  const { standIn, addUser, signIn, readMail } = await connect({ tenant, env: { HTTPS_PROXY: proxy.url } });
  const seen = [];
  standIn.server.prependListener('request', ({ url, socket }) => seen.push({ url, port: socket.remotePort }));
  const grace = addUser(GRACE);
  await signIn(grace);
  await readMail(grace);

  for (const part of ['/keys', '/token', '/delta']) expect(seen.some(({ url }) => url.includes(part))).toBe(true);
  expect(seen.filter(({ port }) => !proxy.tunnels.some((tunnel) => tunnel.port === port))).toEqual([]);
  expect(proxy.tunnels[0].credentials).toBe(`Basic ${btoa('radar:hunter2')}`);
});

test('NO_PROXY goes round the proxy', async () => {
  const tenant = await openTenant();
  const proxy = await proxyTo(tenant);
  const env = { HTTPS_PROXY: proxy.url, no_proxy: 'corp.example,127.0.0.1' };
  const { addUser, signIn } = await connect({ tenant, env });
  expect(await signIn(addUser(GRACE))).toMatchObject({ status: 200 });
  expect(proxy.tunnels).toEqual([]);
});

test('a private CA is trusted only when it is named', async () => {
  const { addUser, signIn } = await connect({ env: { RADAR_CA_FILE: '' } });
  const { status, error } = await signIn(addUser(GRACE));
  expect(status).toBe(503);
  expect(error.message).toMatch(/not trusted.*RADAR_CA_FILE/);
});
