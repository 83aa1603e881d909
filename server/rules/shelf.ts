import { createHash, randomUUID } from 'node:crypto';
import type { RuleError } from '../../core/api/rules.ts';
import { Refusal } from '../../core/errors.ts';
import { BY_USER, type Transaction, type Why } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { StoredRule } from '../store/rules.ts';
import type { UserTables } from '../store/store.ts';
import { type Book, compile, type Source } from './engine/book.ts';
import type { Reading } from './language/read.ts';
import type { Rule } from './language/syntax.ts';

// Rules are stored as their text, and read again whenever one has changed.

/** The parser is slow to load, and many commands never read a rule. */
export const parser = () => import('./language/read.ts');

const SHELF: Slot<{ revision: string; ordered: boolean }> = {
  key: 'rules.shelf',
  initial: { revision: '', ordered: false },
};
const MOST_RULES = 1000;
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

async function revise(tx: Transaction, why: Why, ids: string[], ordered?: boolean): Promise<void> {
  await tx.memory.set(SHELF, { revision: randomUUID(), ordered: ordered ?? (await isOrdered(tx)) });
  await tx.record('rules.changed', why, null, { rules: ids });
}

/** Reads new rules beside those that there are. */
export const readBeside = async (text: string, rules: Shelved[], replaces?: string): Promise<Reading> =>
  (await parser()).readRules(
    text,
    rules.flatMap(({ id, rule }) => (id !== replaces && rule) || []),
  );

const errorInWords = ({ line, column, message }: RuleError): string => `Line ${line}, column ${column}: ${message}`;

export function refuseErrors({ errors, rules, ordered }: Reading): void {
  if (errors.length > 0) throw new Refusal('invalid', errors.map(errorInWords).join('\n'));
  if (rules.length === 0 && ordered === undefined) throw new Refusal('invalid', 'There is no rule in this text.');
}

async function ownRule(tx: Transaction, id: string): Promise<StoredRule> {
  if (id.startsWith('policy-'))
    throw new Refusal('forbidden', 'This rule is your organisation’s. Only an admin can change it.');
  const stored = await tx.rules.get(id);
  if (!stored) throw new Refusal('not-found', 'There is no such rule.');
  return stored;
}

/** The stored rule that a new one is the next version of: the one being edited, or one of its name or wording. */
export const predecessorOf = (
  rules: Shelved[],
  { rule, text }: Reading['rules'][number],
  replaces?: string,
): Shelved | undefined =>
  rules.find(({ id }) => id === replaces) ??
  rules.find(
    (one) => !one.locked && (rule.name ? one.rule?.name?.toLowerCase() === rule.name.toLowerCase() : one.text === text),
  );

/** Saves all the rules in a text, or none. */
export async function saveRules(tx: Transaction, text: string, replaces?: string): Promise<string[]> {
  if (replaces !== undefined) await ownRule(tx, replaces);
  const rules = await shelvedRules(tx);
  const reading = await readBeside(text, rules, replaces);
  refuseErrors(reading);
  const ids: string[] = [];
  for (const [index, written] of reading.rules.entries()) {
    const before = predecessorOf(rules, written, index === 0 ? replaces : undefined);
    const { id = randomUUID(), versions = [] } = before ?? {};
    await tx.rules.save({
      id,
      on: true,
      versions: before?.text === written.text ? versions : [...versions, { text: written.text, at: tx.now }],
    });
    ids.push(id);
  }
  if (new Set([...ids, ...rules.map(({ id }) => id)]).size > MOST_RULES)
    throw new Refusal('invalid', `You can have at most ${MOST_RULES} rules.`);
  await revise(tx, BY_USER, ids, reading.ordered);
  return ids;
}

export async function switchRule(tx: Transaction, id: string, on: boolean): Promise<void> {
  await tx.rules.save({ id, on, versions: (await ownRule(tx, id)).versions });
  await revise(tx, BY_USER, [id]);
}

/** Switches off a rule that ran away, the organisation's too. */
export async function stopRule(tx: Transaction, id: string, trouble: string, why: Why): Promise<void> {
  await tx.rules.save({ id, on: false, trouble, versions: (await tx.rules.get(id))?.versions ?? [] });
  await revise(tx, why, [id]);
}

export async function deleteRule(tx: Transaction, id: string): Promise<void> {
  await tx.rules.remove((await ownRule(tx, id)).id);
  await revise(tx, BY_USER, [id]);
}

export async function orderRules(tx: Transaction, ordered: boolean, ids: string[] = []): Promise<void> {
  await tx.rules.reorder(ids);
  await revise(tx, BY_USER, [], ordered);
}

/** The user's rules as a file that `saveRules` reads. One that is off stands in it as a comment. */
export async function exportRules(tables: UserTables): Promise<string> {
  const own = (await shelvedRules(tables)).filter(({ locked }) => !locked);
  const texts = own.map(({ on, text }) =>
    on ? `${text}${/[.;]$/.test(text) ? '' : '\n.'}` : `# Switched off:\n${text.replace(/^/gm, '# ')}\n.`,
  );
  return [...((await isOrdered(tables)) ? ['Rules are ordered.'] : []), ...texts].join('\n\n');
}
