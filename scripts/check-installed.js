// Uses an installed Radar as a newcomer would, in an empty folder that is also the home folder.
// Usage: node scripts/check-installed.js PATH-OF-THE-RADAR-COMMAND
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT, runTool, stop } from './run.js';

const command = resolve(process.argv[2] ?? stop('Give the path of an installed "radar" command.'));
const installed = resolve(realpathSync(command), '../../../..');
const example = join(installed, 'examples/expense-approvals');
const home = mkdtempSync(join(tmpdir(), 'radar-installed-'));
const options = { cwd: home, env: { HOME: home, PATH: dirname(process.execPath) } };
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

/** @type {(...args: string[]) => string} */
const radar = (...args) => execFileSync(command, args, { ...options, encoding: 'utf8' });

/** @type {(name: string, ...lines: string[]) => void} */
function write(name, ...lines) {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), `${lines.join('\n')}\n`);
}

/** @type {(url: string | URL, token?: string) => Promise<string>} */
async function get(url, token) {
  const response = await fetch(url, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  assert.equal(response.status, 200, `${url} answered ${response.status}`);
  return response.text();
}

function importsMail() {
  const headers = ['From: bo@corp.example', 'To: ada@corp.example', `Date: ${new Date().toUTCString()}`];
  write('Inbox/1.eml', ...headers, 'Subject: Plan', '', 'Could you send me the floor plan by Friday?');
  const summary = JSON.parse(radar('import', 'Inbox', '--me', 'ada@corp.example', '--json'));
  assert.deepEqual(summary, { messages: 1, new: 1, failed: 0, tasks: 1 });
}

async function servesThePages() {
  const server = spawn(command, ['serve', '--port', '0', '--json'], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const [origin, token] = JSON.parse(line ?? assert.fail('It printed no address')).url.split('/#token=');
    assert.match(await get(`${origin}/api/v1/tasks`, token), /floor plan/);
    for (const page of ['/', '/pane.html', '/outlook.html', '/sign-in.html']) {
      const parts = (await get(origin + page)).match(/(?<=(?:src|href)=")\/[^"]+/g) ?? [];
      assert.match(parts.join(), /\.js\b/, `${page} loads no script`);
      for (const part of parts) await get(origin + part);
    }
  } finally {
    server.kill();
    await ended;
  }
}

function solves() {
  write('rooms.csv', 'room,building,capacity,features', 'A,East,50,', 'B,West,50,');
  write('talks.csv', 'id,speakers,start,end,room,attendance,needs', '1,Uma,2027-06-07T09:00,2027-06-07T10:00,A,40,');
  const plan = JSON.parse(radar('replan', '--sessions=talks.csv', '--rooms=rooms.csv', '--close=East', '--json'));
  assert.equal(plan.sessions[0].room, 'B');
}

function runsAPlugIn() {
  assert.match(radar('simulate', join(example, 'scenario.yaml'), '--plugin', example, '--json'), /"COMPLETED"/);
}

function offersItsEntryPointsWithTypes() {
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(installed, join(home, 'node_modules/radar-assistant'), 'junction');
  const use = [
    "import { definePlugIn } from 'radar-assistant';",
    "import { startConnected } from 'radar-assistant/testing';",
    'const radar = await startConnected();',
    '// @ts-expect-error',
    'definePlugIn({ extract: ({ mail }) => mail.noSuchField });',
    '// @ts-expect-error',
    'radar.noSuchField;',
    'await radar.close();',
  ];
  write('use.mjs', ...use);
  execFileSync(process.execPath, ['use.mjs'], options);
  const compilerOptions = { module: 'NodeNext', strict: true, checkJs: true, skipLibCheck: true, noEmit: true };
  const ofNode = { types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] };
  write('tsconfig.json', JSON.stringify({ compilerOptions: { ...compilerOptions, ...ofNode }, files: ['use.mjs'] }));
  assert.ok(runTool('typescript', 'tsc', ['-p', home]), 'The types are missing or wrong');
}

for (const check of [importsMail, servesThePages, solves, runsAPlugIn, offersItsEntryPointsWithTypes]) {
  await check();
  console.log(`ok ${check.name}`);
}
