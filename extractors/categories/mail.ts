import type { Message } from '../../core/message.ts';
import type { Category, Reading, ReadingContext } from '../../core/reading.ts';

/** What categories are decided on. */
export interface Mail {
  message: Message;
  context: ReadingContext;
  /** The author's own sentences. */
  sentences: readonly string[];
  /** All that the sender added, footers too, with single spaces. Of a very long body, its two ends. */
  body: string;
}

export interface Judgement {
  category: Category;
  confidence: number;
  verdict?: { status: Reading['status']; reason: string };
}

export const skipped = (category: Category, confidence: number, reason: string): Judgement => ({
  category,
  confidence,
  verdict: { status: 'skipped', reason },
});
