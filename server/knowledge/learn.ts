import { isDeepStrictEqual } from 'node:util';
import type { Fact } from '../../core/knowledge.ts';
import { describe, isProperty } from '../../core/properties.ts';
import { validate } from '../../core/validate.ts';
import { tell } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import type { HeldFact } from '../store/facts.ts';
import { factId, Sheet, standing } from './sheet.ts';
import { CORRESPONDENCE } from './world.ts';

/** One event for each source and property, so that an import does not flood the log. */
async function announce(tx: Transaction, news: Fact[], why: Why): Promise<void> {
  for (const kind of new Set(news.map(({ source, property }) => `${source} ${property}`))) {
    const facts = news.filter(({ source, property }) => `${source} ${property}` === kind);
    const [{ source, property, mailId }] = facts as [Fact];
    const cause = { ...why.cause, ...(facts.length === 1 && mailId && { message: mailId }) };
    await tx.record('fact.learned', { ...why, cause }, null, { source, property, facts: facts.map(factId) });
  }
}

async function tellOfManager(tx: Transaction, { value, source }: Fact, why: Why): Promise<void> {
  const email = String(value);
  const name = new Sheet(await tx.facts.about([email])).value(email, 'name') ?? email;
  const basis = source === 'directory' ? 'The directory says' : 'From your mail it seems';
  await tell(tx, `${basis} that ${name} is now your manager. You can correct this under Knowledge.`, null, why);
}

/**
 * Stores what sources say, and announces what is new. A value of null takes a source's word back.
 * With `quietly` the user gets no notice, even of a new manager.
 */
export async function hold(tx: Transaction, claims: Fact[], why: Why, quietly: boolean): Promise<void> {
  if (claims.length === 0) return;
  const me = tx.user.email;
  const sheet = new Sheet(await tx.facts.about([me, ...claims.map(({ about }) => about)]));
  const formerManager = sheet.value(me, 'manager');
  const news: Fact[] = [];
  const changed = new Map<string, HeldFact>();
  for (const claim of claims) {
    const held = sheet.held(claim);
    if (isDeepStrictEqual(held?.value ?? null, claim.value) && held?.words === claim.words) continue;
    const fact = { ...claim, refused: held?.refused };
    changed.set(factId(fact), fact);
    sheet.put(fact);
    if (standing(fact) && fact.property !== CORRESPONDENCE) news.push(fact);
  }
  const isEmpty = ({ value, refused }: HeldFact): boolean => value === null && !refused;
  for (const fact of [...changed.values()].filter(isEmpty)) await tx.facts.remove(fact);
  await tx.facts.save([...changed.values()].filter((fact) => !isEmpty(fact)));
  await announce(tx, news, why);
  const manager = sheet.best(me, 'manager');
  if (!quietly && formerManager && manager && manager.value !== formerManager) await tellOfManager(tx, manager, why);
}

/** Stores what a specialist has learned. */
export async function learn(tx: Transaction, fact: Omit<Fact, 'source' | 'at'>, why: Why): Promise<void> {
  const value = isProperty(fact.property) ? validate(describe(fact.property).schema, fact.value) : (fact.value ?? null);
  await hold(tx, [{ ...fact, value, source: 'learned', at: tx.now }], why, false);
}
