import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { messageOf, Refusal } from '../../core/errors.ts';
import type { CommitNote, Written } from '../../core/ports/registers.ts';
import { MAX_BYTES } from './file.ts';

// Whoever can write to a checkout can name programs in its configuration. So only plumbing is used,
// with every way to a program switched off: hooks, filters, the file monitor, signing and fetching.

type Setting = [key: string, value: string];
type Git = (args: string[], input?: Buffer | string, env?: NodeJS.ProcessEnv) => Promise<Buffer>;

const INERT: Setting[] = [
  ['core.hooksPath', devNull],
  ['core.fsmonitor', ''],
  ['core.splitIndex', 'false'],
];

function gitIn(root: string, settings: Setting[]): Git {
  const { PATH, HOME, USERPROFILE, SystemRoot } = process.env;
  const numbered = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const base = {
    ...{ PATH, HOME, USERPROFILE, SystemRoot, LC_ALL: 'C' },
    ...{ GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_LITERAL_PATHSPECS: '1' },
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(numbered),
  };
  return (args, input, env) =>
    new Promise((resolve, reject) => {
      const options = {
        env: { ...base, ...env },
        encoding: 'buffer',
        timeout: 30_000,
        maxBuffer: 2 * MAX_BYTES,
      } as const;
      const child = execFile('git', ['-C', root, ...args], options, (error, output, said) => {
        const why = error?.code === 'ENOENT' ? 'Git is not installed.' : `Git says: ${String(said).split('\n')[0]}`;
        return error ? reject(new Error(why)) : resolve(output);
      });
      // Git may exit without reading, and its exit status then says why.
      child.stdin?.on('error', () => {}).end(input);
    });
}

async function inertGit(root: string): Promise<Git> {
  const keys = String(await gitIn(root, INERT)(['config', '--list', '--name-only', '-z'])).split('\0');
  if (!keys.includes('core.splitindex')) throw new Error('Radar needs git 2.31 or later.');
  const off = keys.flatMap((key): Setting[] => {
    if (key.startsWith('filter.')) return [[key, key.endsWith('.required') ? 'false' : '']];
    return /^hook\..+\.command$/s.test(key) ? [[key.replace(/command$/, 'enabled'), 'false']] : [];
  });
  return gitIn(root, [...INERT, ...off]);
}

function checkoutOf(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return existsSync(join(folder, '.git')) ? folder : checkoutOf(folder);
}

async function commitIn(root: string, path: string, change: (bytes: Buffer) => Buffer, note: CommitNote) {
  const git = await inertGit(root);
  const line: (...call: Parameters<Git>) => Promise<string> = async (...call) => String(await git(...call)).trim();
  const [mode, staged = '', stage] = (await line(['ls-files', '--stage', '--', path])).split(/\s/);
  if (!mode) throw new Error('Git does not track the file.');
  if (stage !== '0') throw new Error('The file is part of an unfinished merge.');
  const head = await line(['rev-parse', '--verify', 'HEAD']);
  const committed = await line(['rev-parse', '--verify', `${head}:${path}`]);
  const changed = async (blob: string): Promise<string> =>
    line(['hash-object', '-w', '--no-filters', '--stdin'], change(await git(['cat-file', 'blob', blob])));
  const blob = await changed(committed);
  const newStaged = staged === committed ? blob : await changed(staged);

  const scratch = await mkdtemp(join(tmpdir(), 'radar-git-'));
  try {
    const { name, email } = note.author;
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: 'Radar', GIT_COMMITTER_EMAIL: email },
    };
    await git(['read-tree', head], '', env);
    await git(['update-index', '--cacheinfo', mode, blob, path], '', env);
    const tree = await line(['write-tree'], '', env);
    const commit = await line(['commit-tree', '--no-gpg-sign', '-p', head, tree], note.message, env);
    await git(['update-index', '--cacheinfo', mode, newStaged, path]);
    await git(['update-ref', '-m', 'commit: by Radar', 'HEAD', commit, head]);
    return commit;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Makes the same change to the committed file, so that nobody's unfinished work gets into the commit. Never pushes. */
export async function commitChange(
  file: string,
  change: (bytes: Buffer) => Buffer,
  note: CommitNote,
): Promise<Omit<Written, 'rows'>> {
  const root = checkoutOf(file);
  if (!root) return {};
  try {
    return { commit: await commitIn(root, relative(root, file).replaceAll(sep, '/'), change, note) };
  } catch (error) {
    return { uncommitted: error instanceof Refusal ? 'The last commit has this row otherwise.' : messageOf(error) };
  }
}
