import type { Instant } from './time/instant.ts';

/** Where the expected thing is to come from. A `reading` is Radar's guess at what some words meant. */
export const SOURCES = ['person', 'user', 'room', 'calendar', 'mailbox', 'specialist', 'reading'] as const;
export type Source = (typeof SOURCES)[number];

/** What can show that an expectation has failed, other than the clock. */
export type Sign = 'refusal' | 'change' | 'rejection' | 'error' | 'lockout';

export const REMEDIES = ['remind', 'another-way', 'fix-knowledge', 'revise', 'ask-user', 'give-up'] as const;
/** What the owner of an expectation can do when it fails. Waiting needs no owner. */
export type Remedy = (typeof REMEDIES)[number];

/** Someone whose answer is awaited. */
export interface Awaited {
  email: string;
  /** When they were asked, or last wrote. */
  since: Instant;
  /** When they have said that they will be back. */
  away?: Instant;
  /** When they were last written to again. A reminder counts as tried once this moves. */
  remindedAt?: Instant;
}

/**
 * Something that should happen, or stay true. Declare it as often as you like: only a change counts.
 * When it fails, its owner gets an `overdue` trigger with the remedy to try.
 */
export interface Expectation {
  key: string;
  /** Completes "Radar expected …", as in "an answer from Fred". */
  what: string;
  of: Source;
  /** Without `by`, each of these is given the time that they usually need. */
  who?: Awaited[];
  by?: Instant;
  /** Waiting beyond this is of no use. */
  latest?: Instant;
  /** Declare it again with this, to say that it has failed already. */
  saw?: Sign;
  /** The words on a button by which the user rejects a reading, as in "Not Sam Lee". */
  objection?: string;
  remedies: Remedy[];
}

/** The expected thing has come, from everyone or from one person. With `since`, it teaches even if nothing was declared. */
export interface Fulfilment {
  key: string;
  who?: string;
  at?: Instant;
  since?: Instant;
}
