import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startConnected } from '../../../testing/stand-in/connected.ts';
import { radar as run } from '../cli/radar.ts';
import { GRACE } from '../entra/connect.ts';
import { scratchFolder } from '../harness.ts';

const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 250 });

test('a running server is backed up and restored, and invites nobody again', { timeout: 240_000 }, async () => {
  const server = await startConnected();
  onTestFinished(server.close);
  const [grace, bo] = [server.addUser(GRACE), server.addUser({ email: 'bo@corp.example', name: 'Bo Tran' })];
  const headers = { authorization: `Bearer ${await server.entra.apiToken(grace)}`, 'content-type': 'application/json' };
  const call = async (path, method = 'GET', body = undefined) =>
    (await fetch(`${server.url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  const radar = (...args) => run(...args, '--data', server.data);
  const tasks = async () => (await call('tasks?show=all')).tasks;
  const states = async () => (await tasks()).map(({ state }) => state);

  await call('settings', 'PUT', { ...(await call('settings')), threshold: 0.5 });
  await eventually(async () => (await call('status')).lastReadAt).toBeTruthy();
  const [made] = (await radar('backup', scratchFolder(), '--json')).lines;
  expect(made.users).toBe(1);

  grace.mailbox.receive({ from: bo.mailbox.address, subject: 'Rota', text: 'Can we meet next week about the rota?' });
  const approvals = async () => (await call('plans')).plans.filter(({ state }) => state === 'asking');
  await eventually(approvals).toHaveLength(1);
  await call(`plans/${(await approvals())[0].id}/approve`, 'POST', {});
  await eventually(states).toEqual(['COMPLETED']);
  const [first] = await tasks();

  expect(await radar('restore', made.file)).toMatchObject({ status: 2, stderr: expect.stringContaining('--replace') });
  expect((await radar('restore', made.file, '--replace')).stdout).toMatch(/Restored 1 user.*before-restore.*paused/s);
  await radar('policy', 'resume');
  await eventually(states).toEqual(['COMPLETED']);
  expect((await tasks())[0].id).not.toBe(first.id);
  expect(bo.mailbox.calendar.entries).toHaveLength(1);
  expect(server.log()).toBe('');

  const [keys, cut] = [join(server.data, 'encryption-keys'), join(scratchFolder(), 'cut.radar')];
  expect(await radar('backup', keys)).toMatchObject({ status: 2, stderr: expect.stringContaining('is not a backup') });
  writeFileSync(cut, readFileSync(made.file).subarray(0, -9));
  expect(await radar('restore', cut, '--check')).toMatchObject({ status: 1, stderr: `radar: ${cut} is cut short.\n` });
});
