import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

export const SOURCES = ['core', 'extractors', 'specialists', 'connectors', 'server', 'addin', 'testing'];

export const filesUnder = (folders) =>
  folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name.replaceAll(sep, '/')}`),
  );

const FENCED = /^( *)```(\w*)\n(.*?)^\1```$/gms;

function pageAt(path) {
  const text = read(path);
  const prose = text.replace(FENCED, '');
  const blocks = [...text.matchAll(FENCED)].map(({ 1: indent, 2: language, 3: code, index }) => ({
    place: `${path}:${text.slice(0, index).split('\n').length}`,
    language,
    code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));
  return { path, prose, blocks, spans: [...prose.matchAll(/`([^`]+)`/g)].map(([, span]) => span.replace(/\s+/g, ' ')) };
}

export const PAGES = ['README.md', ...filesUnder(['docs', 'examples', 'training', ...SOURCES])]
  .filter((path) => path.endsWith('.md') && !path.includes('/.'))
  .map(pageAt);

export const blocksIn = (language, pages = PAGES) =>
  pages.flatMap(({ blocks }) => blocks.filter((block) => block.language === language));

/** A page's shell commands, without their comments. */
export const linesOf = (page) =>
  blocksIn('sh', [page]).flatMap(({ code }) =>
    code
      .replace(/\\\n/g, '')
      .split('\n')
      .flatMap((line) => line.replace(/(^|\s)#.*/, '').trim() || []),
  );
