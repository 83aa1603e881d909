import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { routes } from '../../../core/api/index.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { DATABASES, openRadar, proposal, START } from '../harness.ts';
import { serve, TOKEN } from './client.ts';

async function withTask(fields = {}) {
  const h = await openRadar();
  const mail = await h.receive({ proposals: [proposal({ confidence: 0.7, ...fields })] });
  return { h, mail, task: await h.task(), ...(await serve(h)) };
}

test('every route in the OpenAPI document needs the token', async () => {
  const { url, call } = await serve(await openRadar());
  const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  const listed = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { security }]) => (security ? [] : `${method.toUpperCase()} ${path}`)),
  );
  expect(listed).toHaveLength(Object.keys(routes).length + 1);
  for (const route of listed) {
    for (const authorization of ['', 'Bearer wrong'])
      expect((await call(route, undefined, { authorization })).status, route).toBe(401);
  }
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test('another host name or origin is refused', async () => {
  const { url, call } = await serve(await openRadar());
  const headers = { host: 'rebound.example', authorization: `Bearer ${TOKEN}` };
  const rebound = await new Promise((resolve) => get(`${url}/api/v1/tasks`, { headers }, resolve));
  expect(rebound.statusCode).toBe(403);
  for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
    expect((await call('GET /tasks', undefined, { origin })).status).toBe(403);
  }
  expect((await call('GET /tasks', undefined, { origin: url })).status).toBe(200);
});

test('a task is corrected, confirmed, finished and reopened, and its history says so', async () => {
  const { call, task } = await withTask();
  const act = async (verb, { version }, rest) =>
    (await call(`POST /tasks/${task.id}/${verb}`, { version, ...rest })).body;
  const confirmed = await act('confirm', task, { changes: { description: 'Send both plans' } });
  expect(confirmed).toMatchObject({ state: 'RUNNING', description: 'Send both plans', typedByUser: ['description'] });
  expect((await call('GET /questions')).body.total).toBe(0);
  expect(await act('reopen', await act('done', confirmed))).toMatchObject({ state: 'RUNNING', ended: null });
  const acts = ({ items, ...act }) => (items ? items.flatMap(acts) : [act]);
  const { segments } = (await call(`GET /history?taskId=${task.id}`)).body;
  const mine = segments
    .toReversed()
    .flatMap(acts)
    .filter(({ by }) => by === 'user');
  expect(mine.map(({ text }) => text)).toEqual([
    'You corrected its description and confirmed it',
    'You marked it done',
    'You reopened it',
  ]);
});

test.each(DATABASES)('questions are listed by the page or for one task, on %s', async (database) => {
  const h = await openRadar({ database });
  await h.receive({ proposals: ['One', 'Two'].map((description) => proposal({ description, confidence: 0.7 })) });
  const [{ call }, [one, two]] = [await serve(h), await h.tasks()];
  expect((await call('GET /questions?limit=1')).body).toMatchObject({ questions: [{ taskId: one.id }], total: 2 });
  expect((await call(`GET /questions?taskId=${two.id}`)).body).toMatchObject({
    questions: [{ task: { description: 'Two' } }],
    total: 1,
  });
  expect((await call('GET /questions?taskId=%00')).body).toEqual({ questions: [], total: 0 });
});

test('a task has the name of its originator and is found by it, unless the mail is forged', async () => {
  const { h, call } = await withTask();
  await h.receive({ proposals: [proposal()], headers: [{ name: 'authentication-results', value: 'mx; dmarc=fail' }] });
  const to = [{ email: 'cy@corp.example', name: 'Cy Okafor' }];
  await h.receive({ folder: 'sent', to, proposals: [proposal({ type: 'waiting', originator: 'cy@corp.example' })] });
  const names = async (query) => (await call(`GET /tasks${query}`)).body.tasks.map((task) => task.originatorName);
  expect(await names('')).toEqual(['Bo Tran', 'Cy Okafor', undefined]);
  expect(await names('?search=okafor')).toEqual(['Cy Okafor']);
});

test('a write on an old version is refused', async () => {
  const { call, task } = await withTask();
  const edit = { version: task.version, changes: { description: 'Edited' } };
  expect((await call(`PATCH /tasks/${task.id}`, edit)).body.state).toBe('CREATED');
  expect((await call(`PATCH /tasks/${task.id}`, edit)).status).toBe(409);
});

test('a snoozed task leaves the list and comes back on time', async () => {
  const { h, call, task } = await withTask();
  await call(`POST /tasks/${task.id}/snooze`, { version: task.version, until: later(START, DAY) });
  await h.wait(23 * HOUR);
  expect((await call('GET /tasks')).body.total).toBe(0);
  await h.wait(HOUR);
  expect((await call('GET /tasks')).body.total).toBe(1);
});

test('the inbox shows task types, and a message shows its tasks and nothing internal', async () => {
  const { call, mail, task } = await withTask();
  expect((await call('GET /messages?search=floor&only=with-tasks')).body.messages).toMatchObject([
    { taskTypes: ['request'], needsReview: true },
  ]);
  const { body } = await call(`GET /messages/${mail.id}`);
  expect(body).toMatchObject({ tasks: [{ id: task.id }], questions: [{ kind: 'confirm-task' }], explanation: null });
  expect(body).not.toHaveProperty('fingerprint');
});

test('settings and the profile are kept', async () => {
  const { call } = await serve(await openRadar());
  await call('PUT /settings', { threshold: 'always' });
  await call('PUT /profile', { aliases: ['A.Quill@corp.example'], timeZone: 'Asia/Tokyo' });
  expect((await call('GET /settings')).body).toMatchObject({ threshold: 'always', floor: 0.5 });
  expect((await call('GET /status')).body.me).toMatchObject({
    aliases: ['a.quill@corp.example'],
    timeZone: 'Asia/Tokyo',
  });
});

test.each([
  ['PUT /settings', { treshold: 0.5 }, 400, 'treshold'],
  ['PUT /profile', { aliases: [], timeZone: 'Mars/Base' }, 400, 'timeZone'],
  ['POST /tasks', { type: 'wish', description: 'x' }, 400, 'wish'],
  ['POST /tasks', '{"type": ', 400, 'malformed'],
  ['POST /tasks', { description: 'x'.repeat(2e6) }, 413, 'too large'],
  ['GET /tasks?limit=0', undefined, 400, 'limit'],
  ['GET /tasks/nothing', undefined, 404, 'no such task'],
  ['GET /nowhere', undefined, 404, 'no such route'],
])('bad input names its cause: %s %#', async (route, body, status, cause) => {
  const { call } = await serve(await openRadar());
  expect(await call(route, body)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(cause) } },
  });
});

test('the change stream reports new mail', async () => {
  const h = await openRadar();
  const { url } = await serve(h);
  const response = await fetch(`${url}/api/v1/changes`, { headers: { authorization: `Bearer ${TOKEN}` } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toBe('data: 0\n\n');
  await h.receive();
  expect((await reader.read()).value).toMatch(/^data: [1-9]\d*\n\n/);
  await reader.cancel();
});

test('a caller who leaves while their token is checked leaves no stream behind', async () => {
  const h = await openRadar();
  const gate = new EventEmitter();
  const authenticate = async () => {
    gate.emit('asked');
    await once(gate, 'open');
    return h.space.userId;
  };
  const { url } = await serve(h, { authenticate });
  const request = get(`${url}/api/v1/changes`, { headers: { authorization: 'Bearer any' } }).on('error', () => {});
  await once(gate, 'asked');
  request.destroy();
  await fetch(`${url}/healthz`); // By its end, the server has seen the first connection close.
  gate.emit('open');
  await fetch(`${url}/healthz`);
  expect(h.radar.changes.listenerCount('commit')).toBe(0);
});
