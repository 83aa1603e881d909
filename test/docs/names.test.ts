// Whatever the manual names exists.
import { beforeAll, expect, test } from 'vitest';
import { routes } from '../../core/api/index.ts';
import { radar } from '../server/cli/radar.ts';
import { filesUnder, linesOf, PAGES, read, SOURCES } from './manual.ts';

const MENTIONS = PAGES.flatMap((page) => [...page.spans, ...linesOf(page)].map((text) => ({ page: page.path, text })));

/** The matches in the manual's code that `exists` denies. */
function unknown(pattern, exists) {
  const found = MENTIONS.flatMap(({ page, text }) => (text.match(pattern) ?? []).map((name) => ({ page, name })));
  expect(found).not.toEqual([]);
  return found.filter(({ name }) => !exists(name));
}

const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][\w-]*/g) ?? [];

/** By command, such as `radar policy check`. */
const commands = new Map();

async function readHelp(...path) {
  const { stdout } = await radar(...path, '--help');
  const children = (stdout.split('\nCommands:\n')[1]?.match(/(?<=^ {2})[a-z-]+/gm) ?? []).filter(
    (one) => one !== 'help',
  );
  commands.set(['radar', ...path].join(' '), { children, flags: stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm) });
  for (const child of children) await readHelp(...path, child);
}

beforeAll(() => readHelp(), 180_000);

function isCall(call) {
  let [name, ...words] = call.split(/ +/);
  while (commands.get(name)?.children.length > 0 && /^[a-z]/.test(words[0] ?? '')) name += ` ${words.shift()}`;
  return commands.has(name) && flagsIn(call).every((flag) => commands.get(name).flags.includes(flag));
}

test('commands, with their flags', () => {
  expect(['radar task', 'radar policy paws', 'radar tasks --yes'].filter(isCall)).toEqual([]);
  expect(unknown(/(?<=^(?:npx )?)radar .*/g, isCall)).toEqual([]);
  expect(unknown(/(?<=^npm start -- ).*/g, (rest) => isCall(`radar start ${rest}`))).toEqual([]);
});

test('flags that stand alone', () => {
  const others = flagsIn(read('bench/main.ts') + read('training/radar_training/__main__.py'));
  const flags = [...[...commands.values()].flatMap(({ flags }) => flags), ...others];
  expect(unknown(/^--[a-z][\w-]*/g, (flag) => flags.includes(flag))).toEqual([]);
});

test('the page on the command line has every command', () => {
  const firstColumn = read('docs/command-line.md')
    .match(/^\| `radar [^|]*/gm)
    .join();
  const listed = firstColumn.match(/(?<=`(?:radar )?)[a-z-]+/g);
  expect(commands.get('radar').children.filter((name) => !listed.includes(name))).toEqual([]);
});

test('scripts, and benchmarks with their flags', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const bench = read('bench/main.ts');
  const isKnown = (word) => /^(\d+|--help)$/.test(word) || new RegExp(`^ +'?${word}'?: |'${word}[ ']`, 'm').test(bench);
  expect(unknown(/(?<=^npm run )\S+/g, (name) => name in scripts)).toEqual([]);
  expect(unknown(/(?<=^npm run bench --(?: \S+)* )[a-z-]\S*/g, isKnown)).toEqual([]);
});

test('variables and metrics', () => {
  const sources = filesUnder([...SOURCES, 'scripts']).filter((path) => /\.[jt]s$/.test(path));
  const names = new Set(sources.flatMap((path) => read(path).match(/\bradar_\w+/gi) ?? []));
  expect(unknown(/\bRADAR_\w+/g, (name) => names.has(name))).toEqual([]);
  const metrics = read('server/operations/metrics.ts');
  const listed = read('docs/operations.md').match(/(?<=[`(]radar_)\w+/g);
  expect(listed.filter((name) => !new RegExp(`['_]${name}'`).test(metrics))).toEqual([]);
});

test('routes', () => {
  const besideTheApi = ['GET /healthz', 'GET /readyz', 'GET /changes'];
  const exists = (route) => [...Object.keys(routes), ...besideTheApi].includes(route.replace('/api/v1', ''));
  expect(unknown(/^(?:GET|POST|PUT|PATCH|DELETE) \/\S+/g, exists)).toEqual([]);
});

test('source files and folders', () => {
  const folders = [...SOURCES, 'bench', 'scripts', 'test', 'deploy'];
  const paths = filesUnder(folders);
  const exists = (name) => paths.some((path) => `/${path}`.endsWith(`/${name}`));
  expect(unknown(new RegExp(`^(?:[\\w/-]+\\.tsx?|(?:${folders.join('|')})/[\\w./-]*\\w)$`, 'g'), exists)).toEqual([]);
});
