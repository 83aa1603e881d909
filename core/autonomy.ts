import { z } from 'zod';
import type { Action } from './action.ts';

export const ACTION_KINDS = [
  'draft',
  'send',
  'hold',
  'book',
  'move',
  'cancel',
  'respond',
  'update-record',
  'label',
  'todo',
] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/** From the strictest. */
export const LEVELS = ['never', 'ask', 'auto'] as const;
export type Level = (typeof LEVELS)[number];
export type Autonomy = Record<ActionKind, Level>;

export const DEFAULT_AUTONOMY: Autonomy = {
  draft: 'auto',
  send: 'ask',
  hold: 'ask',
  book: 'ask',
  move: 'ask',
  cancel: 'ask',
  respond: 'ask',
  'update-record': 'ask',
  label: 'never',
  todo: 'never',
};

export const everyKindAt = (level: Level): Autonomy =>
  Object.fromEntries(ACTION_KINDS.map((kind) => [kind, level])) as Autonomy;

const level = z.enum(LEVELS);

/** A level for some kinds, over `rest`; or one word for all. */
export const autonomySchema = (rest: Autonomy) =>
  z
    .union([level, z.partialRecord(z.enum(ACTION_KINDS), level)])
    .transform((given): Autonomy => (typeof given === 'string' ? everyKindAt(given) : { ...rest, ...given }))
    .pipe(z.record(z.enum(ACTION_KINDS), level))
    .prefault({});

/** Clearing away Radar's own draft or hold counts as the same kind as making it. */
export function kindOf(action: Action): ActionKind {
  if (action.do === 'discard') return 'draft';
  return action.do === 'release' ? 'hold' : action.do;
}
