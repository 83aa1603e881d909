import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createApi, sender } from '../../../addin/api/client.ts';
import { scratchFolder } from '../harness.ts';
import { radar, spawnRadar, writeMail } from './radar.ts';

const ADA = 'ada@corp.example';

const filesHolding = (folder, pattern) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(readFileSync(join(entry.parentPath, entry.name), 'latin1')))
    .map(({ name }) => name);

test('a policy file is checked, applied and exported, and applying one does not end a pause', async () => {
  const folder = scratchFolder();
  const [file, data] = [join(folder, 'policy.yaml'), ['--data', join(folder, 'data')]];
  writeFileSync(file, 'maxAutonmy: ask\n');
  expect(await radar('policy', 'check', file, ...data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('maxAutonmy'),
  });

  writeFileSync(file, Buffer.from('\uFEFFskipLabels:\r\n  - Très secret\r\n', 'utf16le'));
  expect((await radar('policy', 'apply', file, ...data, '--json')).lines).toMatchObject([{ version: 1 }]);
  await radar('policy', 'pause', ...data);
  writeFileSync(file, 'maxAutonomy: ask');
  await radar('policy', 'apply', file, ...data);
  expect((await radar('policy', 'export', ...data)).stdout).toBe('maxAutonomy: ask\npaused: true\n');
  expect((await radar('policy', 'export', '--at', '1', ...data)).stdout).toBe('skipLabels:\n  - Très secret\n');
  expect((await radar('audit', ...data, '--json')).lines.map(({ what }) => what)).toEqual([
    'applied',
    'paused',
    'applied',
  ]);
}, 120_000);

test("after an erasure beside a running server, no file or log holds the user's text, even after a restore", async () => {
  const folder = scratchFolder();
  const [mail, data, backup] = ['mail', 'data', 'backup.sqlite'].map((name) => join(folder, name));
  const marked = /zebrafinch|ada@corp/i;
  const body = `Could you send me the zebrafinch report by Friday?\n\n${'The zebrafinch is late. '.repeat(500)}`;
  writeMail(mail, 'one.eml', { subject: 'Zebrafinch', body });
  const event =
    'BEGIN:VEVENT\r\nUID:1\r\nSUMMARY:zebrafinch\r\nDTSTART:20990304T090000Z\r\nDTEND:20990304T100000Z\r\nEND:VEVENT';
  writeFileSync(join(mail, 'calendar.ics'), `BEGIN:VCALENDAR\r\nVERSION:2.0\r\n${event}\r\nEND:VCALENDAR\r\n`);
  await radar('import', mail, '--me', ADA, '--tz', 'UTC', '--data', data);
  copyFileSync(join(data, 'radar.sqlite'), backup);

  const server = spawnRadar(['serve', '--port', '0', '--data', data, '--json'], { RADAR_LOG: 'trace' });
  onTestFinished(() => void server.kill());
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const closed = once(server, 'close');
  const [printed] = await Promise.race([
    once(server.stdout, 'data'),
    closed.then(() => Promise.reject(new Error(log))),
  ]);
  const [origin, token] = JSON.parse(printed).url.split('/#token=');
  const api = createApi(sender(origin, async () => token));
  await api('POST /tasks', { body: { type: 'request', description: 'Feed the zebrafinch' } });
  expect(filesHolding(data, marked)).toEqual(expect.arrayContaining(['radar.sqlite', 'radar.sqlite-wal']));

  const [{ id }] = (await api('GET /admin/health', {})).users;
  mkdirSync(join(data, 'registers', id), { recursive: true });
  writeFileSync(join(data, 'registers', id, 'birds.csv'), 'name\nzebrafinch\n');
  const [held] = (await radar('user', 'export', ADA, '--data', data, '--json')).lines;
  expect([held.mail[0].record.subject, held.files.length]).toEqual(['Zebrafinch', 2]);
  expect((await radar('user', 'erase', ADA, '--data', data)).status).toBe(2);
  const [receipt] = (await radar('user', 'erase', ADA, '--yes', '--data', data, '--json')).lines;
  expect(receipt).toMatchObject({
    deleted: { mail: 1, files: 2 },
    remains: expect.arrayContaining([expect.stringContaining('Backups')]),
  });
  expect(filesHolding(data, marked)).toEqual([]);
  await expect(api('GET /tasks', {})).rejects.toMatchObject({ status: 404 });
  server.kill();
  await closed;
  expect(log).not.toMatch(marked);

  copyFileSync(backup, join(data, 'radar.sqlite'));
  expect((await radar('user', 'list', '--data', data, '--json')).lines).toEqual([]);
  expect(filesHolding(data, marked)).toEqual([]);
}, 180_000);
