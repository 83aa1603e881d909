import type { Instant } from '../time/instant.ts';
import type { Span } from '../time/spans.ts';

export const SOLVER_LIMITS = { sessions: 2000, rooms: 500, choices: 1_000_000, seconds: 30 } as const;

export interface Place {
  room: string;
  start: Instant;
}

/** A meeting or a talk, where it now stands. It keeps its length. */
export interface Session extends Span {
  id: string;
  room: string | null;
  /** Those who cannot be in two sessions at once. */
  people: string[];
  seats: number;
  needs: string[];
  /** The other times at which it may start, the most welcome first. */
  starts: Instant[];
  /** Its people have accepted its present time, whatever else they have then. */
  agreed?: boolean;
  /** It is the last to be left without a place. */
  firm?: boolean;
  /** It goes here or nowhere. */
  pin?: Place;
}

export interface OpenRoom {
  id: string;
  name: string;
  capacity: number;
  features: string[];
  /** When it is closed, or holds something that is none of the sessions. */
  busy: Span[];
}

export interface Timetable {
  sessions: Session[];
  /** The most welcome first. */
  rooms: OpenRoom[];
  /** `person` is as in the sessions, and `name` is how to speak of them. */
  absences: (Span & { person: string; name?: string })[];
}

export interface Solution {
  placed: (Place & { id: string })[];
  /** Why each has no place, and what would give it one. */
  unplaced: { id: string; reason: string; help: string }[];
  /** No plan is better. False when the time ran out before that was proven. */
  optimal: boolean;
}

/** The best plan so far. */
export interface SolverProgress {
  unplaced: number;
  retimed: number;
  changed: number;
}

export interface SolveOptions {
  seconds?: number;
  onProgress?(progress: SolverProgress): void;
}

/** Finds the plan with the fewest unplaced sessions, then the fewest changed times, then the fewest changed sessions. */
export type Solver = (timetable: Timetable, options?: SolveOptions) => Promise<Solution>;
