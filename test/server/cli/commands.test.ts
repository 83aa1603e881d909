import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../harness.ts';
import { radar, spawnRadar, writeMail } from './radar.ts';

const ME = ['--me', 'ada@corp.example', '--tz', 'Europe/London'];
const ASK = 'Could you send me the seating chart by Friday?';

function smallExport() {
  const folder = scratchFolder();
  writeMail(folder, 'ask.eml', { body: ASK });
  writeMail(folder, 'chat.eml', { from: 'cy@corp.example', body: 'That was a lovely lunch.' });
  writeMail(folder, 'old.eml', {
    from: 'di@corp.example',
    date: '2025-01-06T09:00:00Z',
    body: 'Please sign the lease.',
  });
  return folder;
}

test('extract prints a line a message, names a damaged file and goes on', async () => {
  const folder = smallExport();
  writeFileSync(join(folder, 'broken.msg'), Buffer.from('d0cf11e0a1b11ae1ffff', 'hex'));
  const { status, lines, stderr } = await radar('extract', folder, ...ME, '--json');
  expect(status).toBe(1);
  expect(stderr).toContain('broken.msg');
  expect(lines.map((line) => line.status)).toEqual(['analysed', 'not-analysed', 'analysed', 'analysed']);
  expect(lines[0]).toMatchObject({
    messageId: '<ask.eml@corp.example>',
    text: ASK,
    times: [{ start: '2025-03-07T00:00:00+00:00' }],
    tasks: [{ type: 'request', due: '2025-03-07T17:00:00+00:00', originator: 'bo@corp.example', evidence: [ASK] }],
  });
});

test('readable output lets nothing in a mail steer the terminal', async () => {
  const folder = scratchFolder();
  writeMail(folder, 'ask.eml', { subject: '=?utf-8?Q?Red=1B[31m?=', body: ASK });
  const { stdout } = await radar('extract', folder, ...ME);
  expect(stdout).toContain('due Fri 7 Mar, 17:00');
  expect(stdout).not.toContain('\u001b');
});

test('import works out the owner, reads 14 days unless told otherwise, and never duplicates', async () => {
  const [folder, data] = [smallExport(), scratchFolder()];
  writeMail(folder, 'Junk Email/spam.eml', { body: 'Please wire the money today.' });
  const first = await radar('import', folder, '--data', data, '--json');
  expect(first.stderr).toContain('mailbox of ada@corp.example');
  expect(first.lines).toEqual([{ messages: 2, new: 2, failed: 0, tasks: 1 }]);
  expect((await radar('import', folder, ...ME, '--all', '--data', data, '--json')).lines).toMatchObject([
    { messages: 3, new: 1 },
  ]);
  expect(
    (await radar('tasks', '--all', '--data', data, '--json')).lines.map(({ originator }) => originator).sort(),
  ).toEqual(['bo@corp.example', 'di@corp.example']);
});

test('mail that came to an alias goes to the same user', async () => {
  const [first, second, data] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeMail(first, 'one.eml', { body: ASK });
  writeMail(second, 'two.eml', { to: 'quill@corp.example', body: ASK });
  await radar('import', first, '--me', 'ada@corp.example,quill@corp.example', '--data', data);
  await radar('import', second, '--data', data);
  expect((await radar('tasks', '--data', data, '--json')).lines).toHaveLength(2);
});

test("npm's scripts take a path from the folder that npm was run in", async () => {
  const launcher = fileURLToPath(new URL('../../../scripts/radar.js', import.meta.url));
  const env = { ...process.env, INIT_CWD: scratchFolder() };
  writeMail(env.INIT_CWD, 'empty.eml', { body: '' });
  const { stdout } = await promisify(execFile)(process.execPath, [launcher, 'extract', 'empty.eml', ...ME, '--json'], {
    env,
  });
  expect(JSON.parse(stdout).messageId).toBe('<empty.eml@corp.example>');
});

test('an import that is killed and run again gives the same tasks', async () => {
  const folder = scratchFolder();
  for (let at = 0; at < 300; at += 1)
    writeMail(folder, `${at}.eml`, { date: Date.UTC(2025, 2, 4, 0, at), body: `Please review invoice ${at}.` });
  const [whole, broken] = [scratchFolder(), scratchFolder()];
  const importInto = (data) => ['import', folder, ...ME, '--data', data, '--json'];
  const tasksIn = async (data) =>
    (await radar('tasks', '--all', '--data', data, '--json')).lines.map(({ id, ...task }) => task);
  const stored = () => {
    const db = new Sqlite(join(broken, 'radar.sqlite'), { readonly: true });
    try {
      return db.prepare('select count(*) from mail').pluck().get();
    } finally {
      db.close();
    }
  };

  const child = spawnRadar(importInto(broken));
  await expect.poll(stored, { interval: 10, timeout: 50_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect((await radar(...importInto(broken))).lines[0].new).toBeLessThan(300);
  await radar(...importInto(whole));
  expect(await tasksIn(whole)).toHaveLength(300);
  expect(await tasksIn(broken)).toEqual(await tasksIn(whole));
}, 180_000);

test('start serves a sample mailbox apart from real data, behind the printed token', async () => {
  const data = scratchFolder();
  const child = spawnRadar(['start', '--data', data, '--port', '0']);
  onTestFinished(() => child.kill() && once(child, 'close'));
  const [, address, token] = /(http:\S+)\/#token=(\S+)/.exec(String(await once(child.stdout, 'data')));
  expect((await fetch(`${address}/api/v1/tasks`)).status).toBe(401);
  const status = await (
    await fetch(`${address}/api/v1/status`, { headers: { authorization: `Bearer ${token}` } })
  ).json();
  expect(status.sample).toBe(true);
  expect(status.counts.activeTasks).toBeGreaterThan(8);
  expect(existsSync(join(data, 'radar.sqlite'))).toBe(false);
});

test.each([
  [['extract'], 2, 'paths'],
  [['extract', '.', '--tz', 'Mars/Base'], 2, 'Europe/London'],
  [['extract', '.', '--floor', '7'], 2, '0 to 1'],
  [['import', '.', '--me', 'ada'], 2, 'mail address'],
  [['extract', 'no-such-folder', ...ME], 1, ''],
  [['extract', 'no-such-folder'], 1, 'no such file'],
  [['tasks', '--data', 'no-such-folder'], 1, 'no Radar data'],
])('radar %j exits with %i', async (args, status, words) => {
  expect(await radar(...args)).toMatchObject({ status, stderr: expect.stringContaining(words) });
});
