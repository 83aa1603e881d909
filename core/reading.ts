import type { Identity } from './person.ts';
import type { Proposal } from './task.ts';
import type { TimeMention } from './time/mention.ts';

/** What a sentence can do. `training/labels/README.md` defines each. */
export const ACTS = [
  'request',
  'question',
  'propose',
  'move',
  'cancel',
  'promise',
  'deliver',
  'withdraw',
  'chase',
  'accept',
  'decline',
  'availability',
  'correction',
] as const;
export type Act = (typeof ACTS)[number];

export const PART_KINDS = ['own', 'quote', 'forward', 'signature', 'disclaimer'] as const;

/** A stretch of the visible body. `own` is the author's new words. */
export interface BodyPart {
  kind: (typeof PART_KINDS)[number];
  text: string;
}

/** `automated` is a system writing to this user, such as an approval notice. */
export type Category = 'personal' | 'automated' | 'bulk' | 'auto-reply' | 'bounce' | 'invitation';

/** A sentence of the author's new words, as specialists get it. */
export interface Sentence {
  text: string;
  /** The chance of each act that is at all likely. */
  acts: Partial<Record<Act, number>>;
  times: TimeMention[];
}

export const READING_STATUSES = ['analysed', 'skipped', 'not-analysed'] as const;

/** All that the extractors made of one message. */
export interface Reading {
  status: (typeof READING_STATUSES)[number];
  /** Why it was skipped or not analysed; with `analysed`, why only a part was read. */
  reason?: string;
  category: Category;
  /** The whole visible body, in order. */
  parts: BodyPart[];
  sentences: Sentence[];
  /** Unlikely ones too: the user's floor is applied later. */
  proposals: Proposal[];
}

export interface KnownPerson {
  email: string;
  name?: string;
  aliases?: string[];
  timeZone?: string;
}

export interface Room {
  email: string;
  name: string;
  building?: string;
  floor?: number;
  capacity?: number;
  features?: string[];
}

/** What extractors know besides the message. It holds no tasks, so mail can be read in any order and in parallel. */
export interface ReadingContext {
  me: Identity;
  /** The user wrote this message. */
  own: boolean;
  people: KnownPerson[];
  rooms: Room[];
}

export const ownWords = (parts: readonly BodyPart[]): string =>
  parts
    .filter(({ kind }) => kind === 'own')
    .map(({ text }) => text.trim())
    .join('\n\n');
