import { expect, test } from 'vitest';
import { Refusal } from '../../../core/errors.ts';
import { ME, openRadar } from '../harness.ts';
import { serve } from '../http/client.ts';

async function twoUsers(options) {
  const h = await openRadar();
  const ids = { ada: h.space.userId, bo: (await h.radar.store.users.enrol({ ...ME, email: 'bo@corp.example' })).id };
  const authenticate = async (token) => ids[token] ?? Promise.reject(new Refusal('unauthorised', 'Wrong token.'));
  const { url, call } = await serve(h, { authenticate, ...options });
  const get = (token, path, headers) =>
    fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}`, ...headers } });
  const status = async (token, from) => (await get(token, '/tasks', from && { 'x-forwarded-for': from })).status;
  return { url, call, get, status };
}

test('a user past the limit is told when to come back, and holds up no one else', async () => {
  const { url, get, status } = await twoUsers({ rateLimit: 2 });
  expect([await status('ada'), await status('ada')]).toEqual([200, 200]);
  const refused = await get('ada', '/tasks');
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await refused.json()).error).toEqual({ code: 'too-many', message: expect.stringMatching(/in \d+ s/) });
  expect([await status('bo'), await status('wrong'), (await fetch(`${url}/readyz`)).status]).toEqual([200, 401, 200]);
});

test.each([
  ['behind a proxy', {}, '192.0.2.1', '192.0.2.2', 401],
  ['with an address of their own put first', {}, '192.0.2.1', '192.0.2.2, 192.0.2.1', 429],
  ['from another port', {}, '192.0.2.1:5001', '192.0.2.1:5002', 429],
  ['from the same IPv6 network', {}, '2001:db8::1', '[2001:db8::2]:5002', 429],
  ['through a proxy that is not trusted', { trustProxy: [] }, '192.0.2.1', '192.0.2.2', 429],
  ['with no limit', { rateLimit: 0 }, '192.0.2.1', '192.0.2.1', 401],
])('callers with no valid token count by address: %s', async (_, options, first, second, expected) => {
  const { status } = await twoUsers({ rateLimit: 10, ...options });
  expect([await status('wrong', first), await status('wrong', second)]).toEqual([401, expected]);
  expect(await status('ada', second)).toBe(200);
});

test('change streams are capped for each user and in all, and a closed one frees its place', async () => {
  const { get } = await twoUsers({ maxStreams: 21 });
  const streams = await Promise.all(Array.from({ length: 20 }, () => get('ada', '/changes')));
  expect(new Set(streams.map(({ status }) => status))).toEqual(new Set([200]));
  const refused = await get('ada', '/changes');
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '5']);
  streams.push(await get('bo', '/changes'));
  expect([streams[20].status, (await get('bo', '/changes')).status]).toEqual([200, 503]);
  await streams[0].body.cancel();
  await expect.poll(async () => (await get('ada', '/changes')).status).toBe(200);
});

test('a body that is too large is refused with the limit', async () => {
  const { call } = await serve(await openRadar());
  expect(await call('POST /tasks', { description: 'x'.repeat(2 ** 20) })).toMatchObject({
    status: 413,
    body: { error: { message: expect.stringContaining('1,048,576 bytes') } },
  });
});
