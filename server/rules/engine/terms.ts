import type { Test } from '../language/syntax.ts';
import type { Ground } from './memory.ts';
import type { Moment } from './time.ts';
import type { Thing, Value } from './values.ts';

/** Radar's world, as the engine sees it. */
export interface Surroundings extends Moment {
  /** The message, task, meeting or calendar that this run is about. */
  the(type: string): Thing | undefined;
  every(type: string): Thing[];
  /** "me", "my manager", "working hours" and the like. */
  word(word: string): Value | undefined;
  find(id: string): Thing | undefined;
}

export type Bindings = Readonly<Record<string, Thing>>;

/** A test that was made, with what it met. */
export interface Finding {
  test: Test;
  holds: boolean;
  left?: Value;
  right?: Value;
  grounds: (Ground & { certainty: number })[];
}

/** One way in which a condition is true. */
export interface Solution {
  bindings: Bindings;
  findings: Finding[];
}

export class Runaway extends Error {}

/** No rule can tell, so the user must. */
export class Unanswered extends Error {
  constructor(
    readonly thing: Thing,
    readonly attribute: string,
  ) {
    super();
  }
}
