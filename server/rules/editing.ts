import { randomUUID } from 'node:crypto';
import type { RuleError } from '../../core/api/rules.ts';
import { Refusal } from '../../core/errors.ts';
import { BY_USER, type Transaction, type Why } from '../space.ts';
import type { StoredRule } from '../store/rules.ts';
import type { Reading } from './language/read.ts';
import { parser, revise, type Shelved, shelvedRules } from './shelf.ts';

const MOST_RULES = 1000;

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
