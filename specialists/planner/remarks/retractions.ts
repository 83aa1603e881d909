import type { Sentence } from '../../../core/reading.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { ENGAGEMENT } from './cues.ts';

const TAKING_BACK =
  /\b(?:ignore|disregard|forget|scratch|scrap|never mind|withdraw|retract|take (?:that|it|this) back|false alarm|no longer (?:appl|an issue|a problem|stands)\w*|(?:can|could|am free|available|fine|works?) (?:\S+ ){0,6}after all|(?:been|is|was) (?:cancell?ed|called off)|f(?:ell|allen) through|(?:can (?:now )?(?:do|make) any ?(?:time|slot|day)|(?:there|available|around) (?:for )?(?:the whole \w+|all week|throughout))(?= now| again|\W*$))\b/i;
const CLAUSE = /[,;]|:\s| - |[–—]|\b(?:and (?=I|my|now)|so|as|because|but|except)\b/gi;

export const takesBack = (text: string): boolean =>
  TAKING_BACK.test(text) && !/\b(?:don['’]t|do not) forget\b/i.test(text);

/** "The lunch order was cancelled" takes back nothing that was said in another thread. */
export const isOfOtherThings = (text: string): boolean =>
  /^\W*the\b/i.test(text) && !/\b(?:I|me|my)\b/i.test(text) && !ENGAGEMENT.test(text);

/** It gives an absence in the place of one that was told before. */
export const corrects = (text: string): boolean =>
  /\b(?:correction|I meant|instead(?! of))\b|, not (?:on )?\w+day/i.test(text);

/** The times that a retraction leaves: those of later clauses and, if it found nothing to take back, of earlier ones. */
export function timesLeft({ text, times }: Sentence, tookBack: boolean): TimeMention[] {
  const phrase = TAKING_BACK.exec(text);
  if (!phrase) return times;
  const breaks = [...text.matchAll(CLAUSE)].map(({ index }) => index);
  const from = tookBack ? 0 : (breaks.findLast((at) => at < phrase.index) ?? 0);
  const to = breaks.find((at) => at >= phrase.index + phrase[0].length) ?? text.length;
  return times.filter((time) => text.lastIndexOf(time.text) >= to || text.indexOf(time.text) < from);
}
