import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { followChanges } from '../../addin/api/changes.ts';
import { createApi, sender } from '../../addin/api/client.ts';

async function serving(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return sender(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, async () => 'secret');
}

test('a route’s name, id, query and body make the request', async () => {
  const api = createApi(
    await serving(async (request, response) => {
      response.end(JSON.stringify([request.method, request.url, request.headers.authorization, await text(request)]));
    }),
  );
  expect(await api('POST /tasks/:id/done', { id: 'a/b', body: { version: 2 } })).toEqual([
    'POST',
    '/api/v1/tasks/a%2Fb/done',
    'Bearer secret',
    '{"version":2}',
  ]);
  expect(await api('GET /tasks', { query: { search: 'R&D', type: undefined } })).toContain(
    '/api/v1/tasks?search=R%26D',
  );
});

test('a refusal keeps its status and cause, even from a proxy', async () => {
  const replies = [JSON.stringify({ error: { code: 'conflict', message: 'It changed.' } }), '<h1>Conflict</h1>'];
  const api = createApi(await serving((_, response) => response.writeHead(409).end(replies.shift())));
  await expect(api('GET /status', {})).rejects.toMatchObject({ status: 409, message: 'It changed.' });
  await expect(api('GET /status', {})).rejects.toMatchObject({
    status: 409,
    message: 'Radar answered with error 409.',
  });
});

test('changes are followed through split events, comments and a lost connection', async () => {
  let connections = 0;
  const send = await serving((_, response) => {
    connections += 1;
    if (connections === 2) return void response.writeHead(503).end();
    response.write(': still here\n\nda');
    if (connections === 1) setTimeout(() => response.end('ta: {}\n\n'), 20);
  });
  const heard: unknown[] = [];
  const stop = new AbortController();
  const following = followChanges(
    send,
    { changed: () => heard.push('changed'), connected: (up) => heard.push(up) },
    stop.signal,
  );

  await vi.waitFor(() => expect(heard).toEqual([true, 'changed', 'changed', false, true, 'changed']), 20_000);
  stop.abort();
  await following;
});
