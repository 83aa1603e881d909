import type { Annotation } from '../../core/extractor.ts';
import type { Act } from '../../core/reading.ts';
import type { Deadline } from '../times/due.ts';
import type { Stretch, Wording } from './wording.ts';

export const FAINTEST = 0.02;
export const LIKELY = 0.5;

/** A sentence with all that the blackboard says of it. */
export interface Line extends Stretch {
  index: number;
  paragraph: number;
  listItem: boolean;
  acts: Partial<Record<Act, number>>;
  times: Annotation<'time'>[];
  people: Annotation<'person'>[];
  addressee: Addressee;
}

export type Addressee = Pick<Annotation<'addressee'>, 'emails' | 'confidence'>;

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
