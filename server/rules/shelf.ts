import { createHash, randomUUID } from 'node:crypto';
import type { Transaction, Why } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { StoredRule } from '../store/rules.ts';
import type { UserTables } from '../store/store.ts';
import { type Book, compile, type Source } from './engine/book.ts';
import type { Rule } from './language/syntax.ts';

// Rules are stored as their text, and read again whenever one has changed.

/** The parser is slow to load, and many commands never read a rule. */
export const parser = () => import('./language/read.ts');

const SHELF: Slot<{ revision: string; ordered: boolean }> = {
  key: 'rules.shelf',
  initial: { revision: '', ordered: false },
};
const MOST_BOOKS = 2000;

export interface Shelved extends StoredRule {
  text: string;
  locked: boolean;
  /** Absent when its text no longer makes sense. */
  rule?: Rule;
}

export const isOrdered = async (tables: UserTables): Promise<boolean> => (await tables.memory.get(SHELF)).ordered;

/** The organisation's rules, then the user's. An organisation's rule has a row only to count its firings, or once stopped. */
export async function shelvedRules(tables: UserTables): Promise<Shelved[]> {
  const [rows, policy] = [await tables.rules.list(), await tables.account.policy()];
  if (rows.length === 0 && !policy.rules) return [];
  const { readEach, readRules } = await parser();
  const locked = readRules(policy.rules).rules.map(({ rule, text }): Shelved => {
    const id = `policy-${createHash('sha256').update(text).digest('hex').slice(0, 16)}`;
    return { id, on: true, fired: 0, versions: [], ...rows.find((row) => row.id === id), rule, text, locked: true };
  });
  const own = rows
    .filter(({ versions }) => versions.length > 0)
    .map((row) => ({ ...row, text: row.versions.at(-1)?.text ?? '', locked: false }));
  const read = readEach([...locked, ...own].map(({ text }) => text)).slice(locked.length);
  return [
    ...locked,
    ...own.map((row, index) =>
      typeof read[index] === 'string' ? { ...row, trouble: read[index] } : { ...row, rule: read[index] },
    ),
  ];
}

export const sourcesOf = (rules: Shelved[]): Source[] =>
  rules.flatMap(({ id, on, rule, text, versions, locked }) =>
    on && rule ? { id, rule, text, locked, version: Math.max(versions.length, 1) } : [],
  );

const books = new Map<string, Book>();

/** The rules in force, or undefined if there are none. */
export async function bookOf(tables: UserTables): Promise<Book | undefined> {
  const [{ revision, ordered }, { rules }] = [await tables.memory.get(SHELF), await tables.account.policy()];
  if (!revision && !rules) return undefined;
  if (books.size > MOST_BOOKS) books.clear();
  const book = books.get(`${revision}:${rules}`) ?? compile(sourcesOf(await shelvedRules(tables)), ordered);
  books.set(`${revision}:${rules}`, book);
  if (revision) books.set(revision, book);
  return book.entries.length > 0 ? book : undefined;
}

/** The same at the cost of one query, for use on every event. It follows the policy once `policy.changed` is recorded. */
export async function lastBookOf(tables: UserTables): Promise<Book | undefined> {
  const { revision } = await tables.memory.get(SHELF);
  return revision ? (books.get(revision) ?? bookOf(tables)) : undefined;
}

export async function notePolicy(tx: Transaction): Promise<void> {
  const shelf = await tx.memory.get(SHELF);
  if (shelf.revision || (await tx.account.policy()).rules)
    await tx.memory.set(SHELF, { ...shelf, revision: randomUUID() });
}

export async function revise(tx: Transaction, why: Why, ids: string[], ordered?: boolean): Promise<void> {
  await tx.memory.set(SHELF, { revision: randomUUID(), ordered: ordered ?? (await isOrdered(tx)) });
  await tx.record('rules.changed', why, null, { rules: ids });
}

/** The user's rules as a file that `saveRules` reads. One that is off stands in it as a comment. */
export async function exportRules(tables: UserTables): Promise<string> {
  const own = (await shelvedRules(tables)).filter(({ locked }) => !locked);
  const texts = own.map(({ on, text }) =>
    on ? `${text}${/[.;]$/.test(text) ? '' : '\n.'}` : `# Switched off:\n${text.replace(/^/gm, '# ')}\n.`,
  );
  return [...((await isOrdered(tables)) ? ['Rules are ordered.'] : []), ...texts].join('\n\n');
}
