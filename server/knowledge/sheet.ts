import { createHash } from 'node:crypto';
import { FACT_SOURCES, type Fact } from '../../core/knowledge.ts';
import type { Property, ValueOf } from '../../core/properties.ts';
import type { HeldFact } from '../store/facts.ts';

export type FactKey = Pick<Fact, 'about' | 'property' | 'source'>;

export const factId = ({ about, property, source }: FactKey): string =>
  createHash('sha256')
    .update(JSON.stringify([about, property, source]))
    .digest('base64url')
    .slice(0, 22);

/** The fact less what the user has removed, or undefined if that leaves nothing. */
export function standing({ refused, ...fact }: HeldFact): Fact | undefined {
  if (fact.value === null || fact.value === undefined || refused?.includes(fact.value)) return undefined;
  if (!refused || !Array.isArray(fact.value)) return fact;
  const value = fact.value.filter((item) => !refused.includes(item));
  return value.length > 0 ? { ...fact, value } : undefined;
}

/** Some of a user's facts in memory, with the rule of whose word counts. */
export class Sheet {
  private readonly bySubject = new Map<string, HeldFact[]>();

  constructor(facts: HeldFact[]) {
    for (const fact of facts) this.put(fact);
  }

  get subjects(): string[] {
    return [...this.bySubject.keys()].sort();
  }

  put(fact: HeldFact): void {
    const replaced = this.held(fact);
    const facts = [...(this.bySubject.get(fact.about) ?? []).filter((other) => other !== replaced), fact];
    facts.sort((a, b) => FACT_SOURCES.indexOf(a.source) - FACT_SOURCES.indexOf(b.source));
    this.bySubject.set(fact.about, facts);
  }

  held({ about, property, source }: FactKey): HeldFact | undefined {
    return this.bySubject.get(about)?.find((fact) => fact.property === property && fact.source === source);
  }

  /** The most trusted first. */
  about(subject: string): Fact[] {
    return (this.bySubject.get(subject) ?? []).flatMap((fact) => standing(fact) ?? []);
  }

  best(about: string, property: string): Fact | undefined {
    const fact = this.bySubject.get(about)?.find((held) => held.property === property && standing(held));
    return fact && standing(fact);
  }

  /** Values were checked against their property's schema when they were stored. */
  value<Name extends Property>(about: string, property: Name): ValueOf<Name> | undefined {
    return this.best(about, property)?.value as ValueOf<Name> | undefined;
  }

  /** The best fact of each subject that has the property. */
  having(property: Property): Fact[] {
    return this.subjects.flatMap((about) => this.best(about, property) ?? []);
  }
}
