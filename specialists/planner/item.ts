import { createHash } from 'node:crypto';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { Session } from '../../core/ports/solver.ts';
import type { Room } from '../../core/reading.ts';
import type { Replan } from '../../core/replan.ts';
import type { Effect, SpecialistContext, TaskOf, Trigger } from '../../core/specialist.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import { listed } from '../../core/wording.ts';

export const KEYS = { plan: 'replan', again: 'again' } as const;

/** One turn's facts. The steps change `replan`, and add to `effects`. */
export interface Turn {
  task: TaskOf<Replan>;
  replan: Replan;
  trigger: Trigger;
  context: SpecialistContext;
  rooms: Room[];
  effects: Effect[];
}

/** `key` stands for them in the sessions: their address or, where none is known, their name. */
export interface Participant {
  key: string;
  name: string;
  email?: string;
}

/** Something to place: a meeting of the user's, or a row of a programme. */
export interface Item extends Session {
  title: string;
  participants: Participant[];
  /** It has lost its room. */
  displaced: boolean;
  /** What to tell the user if its time changes. */
  caveat?: string;
  entry?: CalendarEntry;
  row?: { programme: string; isSized: boolean };
}

export const isClosed = ({ closures }: Replan, room: string | null, time: Span): boolean =>
  closures.some(({ rooms, span }) => room !== null && rooms.includes(room) && overlaps(span, time));

export const listedInShort = (words: string[]): string =>
  listed(words.length > 5 ? [...words.slice(0, 4), `${words.length - 4} more`] : words);

export const digestOf = (facts: unknown): string =>
  createHash('sha256').update(JSON.stringify(facts)).digest('base64url').slice(0, 16);
