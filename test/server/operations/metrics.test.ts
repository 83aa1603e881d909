import { expect, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { requestSync } from '../../../server/intake/sync.ts';
import { byRadar } from '../../../server/space.ts';
import { DATABASES, emptyLocation, openRadar, proposal, START } from '../harness.ts';
import { serve } from '../http/client.ts';
import { relayTo } from './relay.ts';

async function measured(h, options) {
  const server = await serve(h, { metricsPort: 0, ...options });
  const text = async () => (await fetch(server.metricsUrl)).text();
  const scrape = async () =>
    Object.fromEntries([...(await text()).matchAll(/^radar_(.+) (\S+)$/gm)].map(([, name, value]) => [name, +value]));
  return { ...server, text, scrape };
}

test('metrics are off unless asked for, and never on the port that users reach', async () => {
  const h = await openRadar();
  expect((await serve(h)).metricsUrl).toBeUndefined();
  const { url, metricsUrl } = await measured(h);
  expect((await fetch(`${url}/metrics`)).status).toBe(404);
  expect((await fetch(new URL('/api/v1/sign-in', metricsUrl))).status).toBe(404);
});

test('requests, jobs, mail and actions are counted, under no name of a user or a caller', async () => {
  const h = await openRadar();
  const { call, url, text, scrape } = await measured(h);
  const mail = await h.receive({ proposals: [proposal()] });
  await h.write((tx) => tx.record('action.failed', byRadar(), null, { action: 'sendMail' }));
  const undone = h.write(async (tx) => {
    await tx.record('action.failed', byRadar(), null, { action: 'sendMail' });
    throw new Error('rolled back');
  });
  await expect(undone).rejects.toThrow('rolled back');
  await call(`GET /messages/${mail.id}`);
  await call('GET /floor-plan');
  await fetch(`${url}/floor-plan`);

  expect(await scrape()).toMatchObject({
    'http_request_seconds_count{route="GET /messages/:id",status="200"}': 1,
    'http_request_seconds_count{route="other",status="404"}': 2,
    'job_seconds_count{kind="admit",outcome="done"}': 1,
    'mail_read_total{status="analysed"}': 1,
    'actions_total{action="sendMail",outcome="failed"}': 1,
  });
  expect(await text()).not.toMatch(new RegExp(`corp\\.example|floor.plan|${mail.id}|${h.space.userId}`, 'i'));
});

test.each(DATABASES)('on %s, a ready server that reads nothing shows in the metrics', async (database) => {
  let broken = false;
  const changes = async () => {
    if (broken) throw new PortFailure('sign-in', 'Sign in again.');
    return { arrived: [], cursor: 'end', more: false };
  };
  const h = await openRadar({ database, connect: () => ({ readMail: { changes }, pollEvery: HOUR }) });
  const { url, scrape } = await measured(h);
  await h.write(requestSync);
  expect(await scrape()).toMatchObject({ mailboxes: 1, mailboxes_failing: 0, mailbox_stalest_seconds: 0 });

  broken = true;
  await h.wait(HOUR + MINUTE);
  await h.space.write((tx) => requestSync(tx, later(START, HOUR)));
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect(await scrape()).toMatchObject({
    mailboxes_failing: 1,
    mailbox_stalest_seconds: 3660,
    'work_due{lane="mail"}': 1,
    'work_oldest_due_seconds{lane="mail"}': 60,
    'work_oldest_due_seconds{lane="tasks"}': 0,
  });
});

test.each(DATABASES.slice(1))('while %s is away, Radar lives, is not ready, and says why', async (database) => {
  const relay = await relayTo(await emptyLocation(database));
  const { url, call, scrape } = await measured(await openRadar({ location: relay.location }));
  relay.cut();
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  const ready = await fetch(`${url}/readyz`);
  expect([ready.status, await ready.json()]).toEqual([503, { ok: false, cause: 'database' }]);
  expect(await call('GET /tasks')).toMatchObject({
    status: 503,
    body: { error: { code: 'unavailable', message: expect.stringContaining('cannot reach its database') } },
  });
  expect(await scrape()).toMatchObject({ database_up: 0 });
  expect(await scrape()).not.toHaveProperty('mailboxes_failing');

  relay.mend();
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect((await call('GET /tasks')).status).toBe(200);
});

test.each([
  ['SQLITE_FULL', 503, 'disk'],
  ['57P01', 503, 'cannot reach'],
  ['SQLITE_CONSTRAINT', 500, 'log'],
])('a failure with the code %s is answered with %i', async (code, status, words) => {
  const authenticate = () => Promise.reject(Object.assign(new Error(), { code }));
  const { call } = await serve(await openRadar(), { authenticate });
  expect(await call('GET /tasks')).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(words) } },
  });
});
