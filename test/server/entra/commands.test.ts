import { randomUUID } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DAY, later, systemClock } from '../../../core/time/instant.ts';
import { startConnected, startTenant } from '../../../testing/stand-in/connected.ts';
import { radar as run } from '../cli/radar.ts';
import { scratchFolder } from '../harness.ts';
import { GRACE } from './connect.ts';

const ADDRESS = ['--public-url', 'https://radar.corp.example:8443'];
const PATIENTLY = { timeout: 60_000, interval: 500 };

test('setup prints the registration, with the least permissions for the features', async () => {
  const clientId = randomUUID();
  const choices = ['--client-id', clientId, '--features', 'writeMail,calendar,writeCalendar'];
  const data = scratchFolder();
  const [printed] = (await run('setup', ...ADDRESS, ...choices, '--data', data, '--json')).lines;
  expect(printed.redirectUris.map(({ uri }) => uri)).toEqual([
    'brk-multihub://radar.corp.example:8443',
    'https://radar.corp.example:8443/sign-in.html',
    'https://radar.corp.example:8443/',
  ]);
  expect(printed).toMatchObject({ applicationIdUri: `api://${clientId}`, requestedAccessTokenVersion: 2 });
  expect(printed.permissions.map(({ name }) => name).join(' ')).toBe(
    'openid profile offline_access User.Read Mail.ReadWrite Calendars.ReadWrite',
  );
  expect(readdirSync(data)).toEqual([]);
});

test('for a group, setup grants mailboxes in Exchange alone, and says that To Do cannot be limited', async () => {
  const choices = ['--group-id', randomUUID(), '--features', 'calendar,todo'];
  const { stdout } = await run('setup', ...ADDRESS, ...choices, '--data', scratchFolder());
  const [inEntra, inExchange] = stdout.split('In Exchange Online PowerShell');
  expect(inEntra).not.toMatch(/Mail\.|Calendars\./);
  expect(inExchange).toMatch(/"Application Mail\.Read".*\n.*"Application Calendars\.Read" /);
  expect(inExchange).toContain('Tasks.ReadWrite.All covers everyone');
});

test('setup saves its settings, keeps the rest of the file, and a flag beats the file', async () => {
  const data = scratchFolder();
  const file = join(data, 'radar.env');
  await run('setup', ...ADDRESS, '--tenant-id', randomUUID(), '--write', '--data', data);
  const filledIn = readFileSync(file, 'utf8').replace('SECRET=', "SECRET='a#b'");
  writeFileSync(file, `${filledIn}RADAR_GRUOP_ID=1\n`);

  const { stderr } = await run('setup', '--public-url', 'https://new.corp.example', '--write', '--data', data);
  expect(stderr).toMatch(/RADAR_GRUOP_ID .* is not a setting/);
  expect(readFileSync(file, 'utf8')).toContain("RADAR_CLIENT_SECRET='a#b'");
  expect(readFileSync(file, 'utf8').match(/RADAR_PUBLIC_URL=.*/g)).toEqual([
    'RADAR_PUBLIC_URL=https://new.corp.example',
  ]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);

  expect(await run('serve', '--data', data)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Set RADAR_CLIENT_ID/),
  });
});

test('a connected server reads mail through a new key and a restart, and leaves no token in clear', async () => {
  const tenant = await startTenant();
  tenant.entra.app.secretEnds = later(systemClock(), 20 * DAY);
  const radar = await startConnected({ RADAR_LOG: 'trace' }, tenant);
  onTestFinished(radar.close);
  const { entra, url, data } = radar;
  for (const [name, value] of Object.entries(radar.env)) {
    if (value && name !== 'RADAR_DATA') appendFileSync(join(data, 'radar.env'), `${name}='${value}'\n`);
  }
  const { clientId, authority, scope } = entra;
  expect(await (await fetch(`${url}/api/v1/sign-in`)).json()).toEqual({ way: 'entra', clientId, authority, scope });
  const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  expect(paths['/sign-in'].get.security).toEqual([]);
  await expect.poll(radar.log, PATIENTLY).toMatch(/The client secret expires on .*, in 20 days/);

  const grace = radar.addUser(GRACE);
  const headers = { authorization: `Bearer ${await entra.apiToken(grace)}` };
  expect((await fetch(`${url}/api/v1/tasks`, { headers })).status).toBe(200);
  expect(await run('doctor', '--data', data)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('leads to this Radar'),
  });

  expect((await run('rotate-key', '--data', data, '--json')).lines).toEqual([{ resealed: 1, unreadable: 0 }]);
  await radar.restart();
  grace.mailbox.receive({
    from: 'bo@corp.example',
    subject: 'Floor plan',
    text: 'Could you send me the floor plan by Friday?',
  });
  const tasks = async () => (await (await fetch(`${url}/api/v1/tasks?show=all`, { headers })).json()).tasks;
  await expect
    .poll(tasks, PATIENTLY)
    .toMatchObject([{ type: 'request', description: expect.stringMatching(/floor plan/) }]);

  const files = readdirSync(data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written = radar.log() + files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  expect(entra.issued.filter((token) => written.includes(token.slice(-30)))).toEqual([]);
  expect(radar.log()).not.toContain(entra.app.secret);

  entra.consent = entra.consent.filter((permission) => permission !== 'Mail.Send');
  const { status, stdout } = await run('doctor', '--data', data);
  expect(status).toBe(1);
  expect(stdout).toContain('The permission Mail.Send is missing');
}, 180_000);
