import { FACT_SOURCES, type Fact, type Knowledge, type Profile } from '../../core/knowledge.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { outsiderTest } from '../actions/outsiders.ts';
import type { Transaction, Why } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import type { User } from '../store/users.ts';

export function knowledgeOf(read: UserTables, user: Omit<User, 'id' | 'settings'>, connector: Connector): Knowledge {
  const { directory } = connector;
  const person = async (email: string): Promise<Profile> => ({
    email,
    ...(await directory?.person(email)),
    holidays: [],
  });
  return {
    person,
    find: async (words) => ((await directory?.search(words)) ?? []).map((found) => [{ ...found, holidays: [] }]),
    relationTo: async (email) => {
      if (outsiderTest(user, connector)(email)) return 'outsider';
      return (await person(user.email)).manager === email ? 'manager' : 'colleague';
    },
    value: async (about, property) =>
      (await read.facts.about(about))
        .filter((fact) => fact.property === property)
        .sort((a, b) => FACT_SOURCES.indexOf(a.source) - FACT_SOURCES.indexOf(b.source))[0]?.value,
  };
}

/** Stores what a specialist has learned, and announces it. */
export async function learn(tx: Transaction, fact: Omit<Fact, 'source' | 'at'>, why: Why): Promise<void> {
  await tx.facts.save({ ...fact, source: 'learned', at: tx.now });
  await tx.record('fact.learned', why, null, { property: fact.property });
}
