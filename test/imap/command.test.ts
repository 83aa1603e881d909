import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { ADA, BO } from '../connectors/ports/worlds.ts';
import { radar, spawnRadar } from '../server/cli/radar.ts';
import { dovecot, mimeOf, openPostOffice, relayTo, SENT, scratchFolder } from './servers.ts';

/** Well under the minute between polls, so what comes in this time came by IDLE. */
const soon = (look) => expect.poll(look, { timeout: 40_000, interval: 200 });

async function connect(password, ...args) {
  const child = spawnRadar(['connect', '--me', ADA, ...args]);
  child.stdin.end(password);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

async function serve(data) {
  const child = spawnRadar(['start', '--data', data, '--port', '0']);
  onTestFinished(() => child.kill('SIGKILL'));
  const log = text(child.stderr);
  const [line] = await once(createInterface({ input: child.stdout }), 'line');
  const { origin, hash } = new URL(line.split(' ').at(-1));
  const headers = { authorization: `Bearer ${hash.replace('#token=', '')}`, 'content-type': 'application/json' };
  const call = async (path, body, method = body ? 'POST' : 'GET') =>
    (await fetch(`${origin}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) })).json();
  return { call, stop: () => child.kill() && log };
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('a mailbox is connected, served, booked from and left', { timeout: 240_000 }, async () => {
  const { ada, port, taken } = await openPostOffice();
  const { password, username } = ada.account.imap;
  const relay = await relayTo(ada.account.imap.port);
  const folder = scratchFolder();
  const data = ['--data', folder];
  const servers = ['--imap', `127.0.0.1:${relay.port}`, '--smtp', `smtp://127.0.0.1:${port}`, '--user', username];
  const flags = [...data, ...servers, '--ca-file', dovecot().caFile, '--tz', 'UTC', '--name', 'Ada Quill'];

  expect(await connect('', ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining('standard input') });
  expect(await connect('guess', ...flags)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('refused the login'),
  });
  expect(filesIn(folder)).toEqual([]);
  expect(await connect(`${password}\r\n`, ...flags)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(SENT),
  });

  await ada.receive({ subject: 'Budget', text: 'Hi Ada,\n\nCould you send me the budget by Friday?\n\nBo' });
  const { call, stop } = await serve(folder);
  const tasks = async () => (await call('/tasks')).tasks;
  await soon(tasks).toMatchObject([{ type: 'request' }]);
  expect(await call('/status')).toMatchObject({ imap: true, problem: null });
  const settings = await call('/settings');
  await call('/settings', { ...settings, autonomy: { ...settings.autonomy, label: 'auto' } }, 'PUT');
  await soon(() => ada.list('INBOX')).toEqual([{ subject: 'Budget', flags: ['radar-request'] }]);

  // The key changes under the running server, and the inbox is numbered afresh.
  expect((await radar('rotate-key', ...data, '--json')).lines).toEqual([{ resealed: 1, unreadable: 0 }]);
  const validity = () => readFileSync(join(ada.maildir, 'dovecot-uidlist'), 'utf8').match(/ V\d+/)[0];
  const before = validity();
  await ada.client.logout();
  relay.cut();
  for (const name of readdirSync(ada.maildir))
    if (/^dovecot(\.index|-uidlist)/.test(name)) rmSync(join(ada.maildir, name));
  const day = new Date(Date.now() + 7 * 86_400_000);
  day.setUTCDate(day.getUTCDate() + ((9 - day.getUTCDay()) % 7));
  const date = day.toLocaleDateString('en-GB', { timeZone: 'UTC', day: 'numeric', month: 'long', year: 'numeric' });
  const mime = await mimeOf({
    subject: 'Roadmap',
    text: `Hi Ada,\n\nCan we meet on ${date} at 2pm to discuss the roadmap?\n\nBo`,
  });
  writeFileSync(join(ada.maildir, 'new', 'roadmap'), mime);
  await soon(async () => (await tasks()).map(({ type }) => type).sort()).toEqual(['meeting', 'request']);
  expect(validity()).not.toBe(before);
  expect((await call('/messages')).total).toBe(2);

  const meeting = (await tasks()).find(({ type }) => type === 'meeting');
  if (meeting.state === 'CREATED') await call(`/tasks/${meeting.id}/confirm`, { version: meeting.version });
  const booking = async () => (await call('/plans')).plans.find(({ taskId }) => taskId === meeting.id);
  await soon(booking).toBeDefined();
  expect(taken).toEqual([]);
  await call(`/plans/${(await booking()).id}/approve`, {});
  await soon(async () => (await call('/calendar')).entries).toMatchObject([
    { subject: 'Roadmap', people: ['Bo Tran'] },
  ]);
  expect(taken.filter(({ mime }) => /method=REQUEST/.test(mime))).toMatchObject([{ to: [BO] }]);

  await radar('user', 'disable', ADA, ...data);
  await soon(() => relay.sockets.size).toBe(0);
  await radar('user', 'enable', ADA, ...data);
  await soon(() => relay.sockets.size).toBe(1);
  const exported = (await radar('user', 'export', ADA, ...data, '--json')).stdout;
  expect(exported).toContain(username);
  expect(exported).not.toContain('secrets.');
  for (const path of filesIn(folder)) expect(readFileSync(path).includes(password), path).toBe(false);

  const backup = join(scratchFolder(), 'connected.radar');
  await radar('backup', backup, ...data);
  expect((await radar('disconnect', ...data)).status).toBe(0);
  await soon(() => relay.sockets.size).toBe(0);
  // A restore does not undo it.
  expect((await radar('restore', backup, '--replace', ...data)).status).toBe(0);
  expect(await call('/status')).toMatchObject({ imap: false });
  expect((await radar('rotate-key', ...data, '--json')).lines).toEqual([{ resealed: 0, unreadable: 0 }]);
  expect(await tasks()).not.toEqual([]);

  await connect(password, ...flags);
  await soon(() => relay.sockets.size).toBe(1);
  await radar('user', 'erase', ADA, '--yes', ...data);
  await soon(() => relay.sockets.size).toBe(0);
  expect(filesIn(folder).filter((path) => /calendars|sending/.test(path))).toEqual([]);
  expect(await stop()).not.toContain(password);
});
