import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, ROOT } from './manual.ts';

/** As GitHub makes them. */
const anchorsIn = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksIn = ({ path, prose }) =>
  [...prose.replace(/`[^`]+`/g, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    from: path,
    to: file ? posix.join(posix.dirname(path), file) : path,
    anchor,
  }));

test('every link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap(linksIn);
  const leads = ({ to, anchor }) =>
    anchor ? PAGES.some((page) => page.path === to && anchorsIn(page).includes(anchor)) : existsSync(join(ROOT, to));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test('the README lists every page', () => {
  const [{ prose }] = PAGES;
  const listed = linksIn({ path: 'README.md', prose: prose.slice(prose.indexOf('## Manual')) }).map(({ to }) => to);
  expect(PAGES.map(({ path }) => path).filter((path) => path.startsWith('docs/') && !listed.includes(path))).toEqual(
    [],
  );
});
