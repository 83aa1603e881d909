import type { RuleView } from '../../core/api/rules.ts';
import { Refusal } from '../../core/errors.ts';
import { BY_USER, type Transaction } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import { nameOf } from './engine/book.ts';
import { likeliest } from './engine/memory.ts';
import { shown } from './engine/values.ts';
import { readBack } from './language/print.ts';
import { STATE } from './session.ts';
import { shelvedRules } from './shelf.ts';

export async function listRules(tables: UserTables): Promise<RuleView[]> {
  return (await shelvedRules(tables)).map(({ rule, ...stored }) => ({
    ...stored,
    name: rule ? nameOf(rule) : 'A rule that cannot be read',
    readBack: rule ? readBack(rule) : stored.text,
  }));
}

/** What rules remember: the user's own objects, and attributes that they have given to people. */
export async function listObjects(tables: UserTables): Promise<{ id: string; text: string }[]> {
  const [{ memory }, { timeZone }] = [await tables.memory.get(STATE), await tables.account.get()];
  return Object.entries(memory.things)
    .filter(([, { noted, type }]) => !noted || type === 'person')
    .map(([id, { type, noted, values }]) => {
      const traits = Object.entries(values).map(
        ([name, beliefs]) => `whose ${name} is ${shown(likeliest(beliefs)?.value, timeZone)}`,
      );
      return { id, text: `${noted ? `${id.slice('person:'.length)},` : `A ${type}`} ${traits.join(' and ')}`.trim() };
    });
}

export async function deleteObject(tx: Transaction, id: string): Promise<void> {
  const state = await tx.memory.get(STATE);
  if (!Object.hasOwn(state.memory.things, id)) throw new Refusal('not-found', 'There is no such object.');
  const { [id]: _deleted, ...things } = state.memory.things;
  await tx.memory.set(STATE, { ...state, memory: { ...state.memory, things } });
  await tx.record('rules.changed', BY_USER, null, { rules: [] });
}
