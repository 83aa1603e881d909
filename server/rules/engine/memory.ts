import type { Thing, Value } from './values.ts';

/** Why something is so, as it was recorded. Each reason has reasons of its own. */
export interface Ground {
  text: string;
  because?: Ground[];
}

/** One value of an attribute. Without a value, the user was asked and would not say. */
export interface Belief {
  value?: Value;
  certainty: number;
  why: Ground[];
}

/** All that rules keep between runs. It is plain JSON. */
export interface Memory {
  /** By id. A `noted` one is a task, mail or person on which rules keep attributes of their own. */
  things: Record<string, { type: string; noted?: true; values: Record<string, Belief[]> }>;
  made: number;
  /** For each standing rule: the objects that it has fired for, with the values that it then saw. */
  seen: Record<string, Record<string, string>>;
}

export const emptyMemory = (): Memory => ({ things: {}, made: 0, seen: {} });

/** A belief this weak counts as not known. */
const CREDIBLE = 0.2;

/** Two pieces of evidence for one value, combined as in MYCIN. */
export function combined(a: number, b: number): number {
  if (a * b >= 0) return a + b - Math.sign(a + b) * a * b;
  const doubt = 1 - Math.min(Math.abs(a), Math.abs(b));
  return doubt === 0 ? 0 : (a + b) / doubt;
}

export const likeliest = (beliefs: Belief[] = []): Belief | undefined =>
  beliefs
    .filter(({ value, certainty }) => value !== undefined && certainty > CREDIBLE)
    .sort((a, b) => b.certainty - a.certainty)[0];

export function beliefsIn({ things }: Memory, { id }: Pick<Thing, 'id'>, name: string): Belief[] | undefined {
  const values = things[id]?.values;
  return values && Object.hasOwn(values, name) ? values[name] : undefined;
}

export function ownThing(memory: Memory, id: string, type: string): Thing {
  const name = likeliest(beliefsIn(memory, { id }, 'name'))?.value;
  return {
    kind: 'thing',
    id,
    type,
    title: typeof name === 'string' ? name : `the ${type}`,
    answersTo: (words) => words === String(name).toLowerCase(),
  };
}

/** A copy with at most `room.left` reasons, since a long run's reasons rest on each other without end. */
export function pruned(grounds: Ground[], depth: number, room = { left: 200 }): Ground[] {
  const distinct = [...new Map(grounds.map((ground) => [ground.text, ground])).values()].slice(
    0,
    Math.max(room.left, 0),
  );
  room.left -= distinct.length;
  return distinct.map(({ text, because }) =>
    because && depth > 1 ? { text, because: pruned(because, depth - 1, room) } : { text },
  );
}
