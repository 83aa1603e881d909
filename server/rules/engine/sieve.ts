import { printValue } from '../language/print.ts';
import type { Condition, Expression, Test } from '../language/syntax.ts';
import type { Entry } from './book.ts';
import { foldedText } from './compare.ts';
import type { Reasoner } from './reasoner.ts';

/** Rules that each need one value to match some words of theirs. `places` are the rules' places in the book. */
interface Mesh {
  left: Expression;
  comparison: Test['comparison'];
  words: string[];
  places: number[];
}

const MATCHING = ['equals', 'contains', 'starts', 'ends'];

/** Tests of which one must hold for the condition to, as few and as telling as can be found. */
function gatesOf(condition: Condition | undefined): Test[] | undefined {
  if (condition?.is === 'test')
    return !condition.negated && condition.right?.is === 'text' && MATCHING.includes(condition.comparison)
      ? [condition]
      : undefined;
  if (condition?.is === 'any')
    return condition.of.every(gatesOf) ? condition.of.flatMap((one) => gatesOf(one) ?? []) : undefined;
  if (condition?.is !== 'all') return undefined;
  // After "there is", a name may mean the object that was found.
  const end = condition.of.findIndex((one) => JSON.stringify(one).includes('"is":"exists"'));
  const choices = condition.of
    .slice(0, end < 0 ? undefined : end)
    .map(gatesOf)
    .filter((gates) => gates !== undefined);
  return (
    choices.find(([gate]) => !(gate?.left.is === 'attribute' && ['type', 'priority'].includes(gate.left.name))) ??
    choices[0]
  );
}

/** Finds the few rules that could apply, so that a long book costs a mail little more than a short one. */
export class Sieve {
  private readonly meshes = new Map<string, Mesh>();
  private readonly always: number[] = [];

  constructor(private readonly entries: Entry[]) {
    for (const [place, { occasion, rule, free, condition }] of entries.entries()) {
      const gates = occasion === 'standing' || rule.otherwise || free.length > 0 ? undefined : gatesOf(condition);
      if (!gates) this.always.push(place);
      for (const { left, comparison, right } of gates ?? []) {
        const key = `${comparison} ${printValue(left)}`;
        const mesh = this.meshes.get(key) ?? { left, comparison, words: [], places: [] };
        mesh.words.push(right?.is === 'text' ? foldedText(right.text) : '');
        mesh.places.push(place);
        this.meshes.set(key, mesh);
      }
    }
  }

  /** In the book's order. `passed` keeps those that passed earlier in a run, which must see their condition turn false. */
  sift(reasoner: Reasoner, passed: Set<number>): Entry[] {
    for (const { left, comparison, words, places } of this.meshes.values()) {
      const matches = reasoner.comparer.matcher(reasoner.value(left, {}), comparison);
      for (let index = 0; index < words.length; index += 1)
        if (matches(words[index] ?? '')) passed.add(places[index] ?? 0);
    }
    return [...this.always, ...passed].sort((a, b) => a - b).flatMap((place) => this.entries[place] ?? []);
  }
}
