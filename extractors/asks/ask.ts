import type { Act } from '../../core/reading.ts';
import type { Addressee, Line } from '../lines.ts';
import type { Deadline } from '../times/due.ts';
import type { Wording } from './wording.ts';

export const FAINTEST = 0.02;
export const LIKELY = 0.5;

/** One thing asked or promised, on its way to being a proposal. */
export interface Ask {
  act: Extract<Act, 'request' | 'question' | 'chase' | 'correction' | 'promise'>;
  /** That the words ask or promise at all, whomever they speak to. */
  chance: number;
  wording: Wording;
  /** Where the wording comes from. */
  line: Line;
  /** Every sentence that has a part in it. */
  evidence: Line[];
  deadline: Deadline | null;
  addressee: Addressee;
  /** What the clause before it in the same sentence said, for "it" to refer to. */
  lead: string;
}
