import { defineExtractor } from '../../core/extractor.ts';
import type { Message } from '../../core/message.ts';
import type { BodyPart } from '../../core/reading.ts';
import { markBoilerplate } from './boilerplate.ts';
import { visibleText } from './html.ts';
import { toLines, toParts } from './lines.ts';
import { withNoticesMarked } from './notices.ts';
import { markQuotes, reclaimInlineAnswers } from './quotes.ts';
import { withSignaturesMarked } from './signatures.ts';

/** Cuts the visible body into the author's own words and all the rest. */
export function splitBody({
  text,
  html,
  subject,
  from,
}: Pick<Message, 'text' | 'html' | 'subject' | 'from'>): BodyPart[] {
  // The HTML is what the reader sees; a plain alternative may spell out what it hides.
  const body = toLines((html ? visibleText(html) : undefined) ?? text ?? '');
  markQuotes(body, subject);
  reclaimInlineAnswers(body, from);
  const lines = withNoticesMarked(body);
  markBoilerplate(lines);
  return toParts(withSignaturesMarked(lines, from));
}

export const zones = defineExtractor({
  name: 'zones',
  needs: [],
  gives: ['part'],
  read: ({ message }) => ({ part: splitBody(message) }),
});
