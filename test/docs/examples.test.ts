// The manual's fenced blocks, each tried as its language allows.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transformWithOxc } from 'vite';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { letterSchema } from '../../core/interactive-letter.ts';
import { writeMail } from '../server/cli/radar.ts';
import { scratchFolder } from '../server/harness.ts';
import { blocksIn, linesOf, PAGES, ROOT, read } from './manual.ts';

vi.setConfig({ testTimeout: 180_000 });

const RADAR = join(ROOT, 'dist/server/cli/main.js');
const EXAMPLE = 'examples/expense-approvals';

const SAMPLES = {
  'Calendar.ics':
    'BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Lunch\nDTSTART:20270607T120000Z\nDTEND:20270607T130000Z\nEND:VEVENT\nEND:VCALENDAR\n',
  'rooms.csv': 'room,building,capacity,features\nA,East,50,\nB,West,50,\n',
  'sessions.csv': 'id,speakers,start,end,room,attendance,needs\n1,Uma,2027-06-07T09:00,2027-06-07T10:00,A,40,\n',
  'away.csv': 'speaker,start,end\nUma,2027-06-08T09:00,2027-06-08T18:00\n',
  'scenario.yaml': blocksIn('yaml').find(({ place }) => place.startsWith('docs/scenarios.md')).code,
};

/** These serve for ever, call a server, or need data that only time makes. names.test.ts checks their flags. */
const CANNOT_RUN = /^radar (serve|connect|doctor|letters .* --csv|restore DATA_FOLDER)/;

/** A failure rejects, with what was printed. */
const node = (folder, args, from = '.') =>
  promisify(execFile)(process.execPath, args, {
    cwd: join(folder, from),
    env: { ...process.env, RADAR_DATA: join(folder, 'data') },
  }).catch((error) => Promise.reject(new Error(error.message + error.stdout)));

const radarIn = (folder, ...args) => node(folder, [RADAR, ...args]);

let samples: string;

beforeAll(async () => {
  samples = mkdtempSync(join(tmpdir(), 'radar-manual-'));
  cpSync(join(ROOT, EXAMPLE), join(samples, EXAMPLE), { recursive: true });
  for (const [name, text] of Object.entries(SAMPLES)) writeFileSync(join(samples, name), text);
  writeMail(samples, 'Mail/1.eml', { body: 'Could you send me the budget by Friday?' });
  await radarIn(samples, 'import', 'Mail', '--me', 'ada@corp.example');
});
afterAll(() => rmSync(samples, { recursive: true, force: true }));

function copyOf(source, files = {}) {
  const folder = scratchFolder();
  cpSync(source, folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test('every block has a language that is tried here', () => {
  const tried = ['sh', 'js', 'ts', 'yaml', 'rules', 'json', 'text'];
  expect(PAGES.flatMap(({ blocks }) => blocks).filter(({ language }) => !tried.includes(language))).toEqual([]);
});

const callsIn = (page) => linesOf(page).filter((line) => line.startsWith('radar ') && !CANNOT_RUN.test(line));

test.each(PAGES.filter((page) => callsIn(page).length > 0))('the commands in $path run', async (page) => {
  const folder = copyOf(samples);
  const from = page.path.startsWith(EXAMPLE) ? EXAMPLE : '.';
  for (const call of callsIn(page)) {
    const [, ...args] = call
      .replace(/ > \S+$/, '')
      .replace(/\b[A-Z]+_ID\b/g, () => randomUUID())
      .split(/ +/);
    const outcome = node(folder, [RADAR, ...args], from);
    if (/^radar plugin add \S+$/.test(call)) await expect(outcome).rejects.toThrow('To agree, add --yes.');
    else await expect(outcome).resolves.toBeDefined();
  }
});

test.each(blocksIn('rules'))('the rules at $place are understood', async ({ code }) => {
  const { stdout } = await radarIn(copyOf(samples, { 'my.rules': code }), 'rules', 'check', 'my.rules', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ errors: [], rules: { length: code.match(/\bthen\b/g).length } });
});

test.each(blocksIn('yaml'))('the scenario or policy at $place works', async ({ code }) => {
  const isScenario = /^steps:/m.test(code);
  const command = isScenario ? ['simulate'] : ['policy', 'apply'];
  const { stdout } = await radarIn(copyOf(samples, { 'my.yaml': code }), ...command, 'my.yaml', '--json');
  expect(JSON.parse(stdout)).toMatchObject(isScenario ? { report: expect.any(String) } : { version: 1 });
});

test.each(blocksIn('json'))('the JSON at $place has the real shape', async ({ code }) => {
  const shown = JSON.parse(code);
  if (shown.radar) expect(JSON.parse(read(`${EXAMPLE}/package.json`))).toMatchObject(shown);
  if (!shown.tasks) return;
  const real = JSON.parse((await radarIn(samples, 'extract', 'Mail', '--me', 'ada@corp.example', '--json')).stdout);
  const keysOf = (line) => [line, line.tasks[0]].map((part) => Object.keys(part).sort());
  expect(keysOf(shown)).toEqual(keysOf(real));
});

test.each(blocksIn('ts'))('the TypeScript at $place parses', async ({ code }) => {
  await expect(transformWithOxc(code, 'example.ts')).resolves.toBeDefined();
});

test('the JavaScript fits the types of the built package, and runs', async () => {
  const files = Object.fromEntries(blocksIn('js').map(({ place, code }) => [`${place.replace(/\W/g, '-')}.mjs`, code]));
  const compilerOptions = { module: 'NodeNext', strict: true, checkJs: true, skipLibCheck: true, noEmit: true };
  const tsconfig = { compilerOptions: { ...compilerOptions, types: ['node'] }, files: Object.keys(files) };
  const folder = copyOf(join(ROOT, EXAMPLE), { ...files, 'tsconfig.json': JSON.stringify(tsconfig) });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/radar-assistant'), 'junction');
  for (const name of ['@types', 'playwright-core'])
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');

  await node(folder, [join(ROOT, 'node_modules/typescript/bin/tsc')]);
  const exported = {};
  for (const name of Object.keys(files)) {
    const printExports = `import('./${name}').then(({ default: _, ...named }) => console.log(JSON.stringify(named)))`;
    Object.assign(exported, JSON.parse((await node(folder, ['--eval', printExports])).stdout));
  }
  expect(letterSchema.parse(exported.askAboutDinner.task.contents).questions).toHaveLength(2);
});
