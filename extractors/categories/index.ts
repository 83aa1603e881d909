import { type Board, defineExtractor, type Findings } from '../../core/extractor.ts';
import { ownWords } from '../../core/reading.ts';
import { isSelling, judgeBulk, offersOptOut } from './bulk.ts';
import { type Judgement, type Mail, skipped } from './mail.ts';
import { isFromSystem, setsDuty, waitsForUser } from './notices.ts';
import { judgeResponse } from './responses.ts';
import { isEncrypted, limitOfReading } from './unreadable.ts';

const EXAMINED_AT_EACH_END = 5000;

function toMail({ message, context, part, sentence }: Board<'part' | 'sentence'>): Mail {
  const added = part
    .filter(({ kind }) => kind !== 'quote' && kind !== 'forward')
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');
  const body =
    added.length > 2 * EXAMINED_AT_EACH_END
      ? `${added.slice(0, EXAMINED_AT_EACH_END)} ${added.slice(-EXAMINED_AT_EACH_END)}`
      : added;
  // A subject that stands in for an empty body says too little of the mail's language or of its attachment.
  return { message, context, body, sentences: ownWords(part) ? sentence.map(({ text }) => text) : [] };
}

function judge(mail: Mail): Judgement {
  if (isEncrypted(mail))
    return {
      category: 'personal',
      confidence: 0.5,
      verdict: { status: 'not-analysed', reason: 'The message is encrypted' },
    };
  // Left to `responses`, and kept from looking like bulk mail, whose headers they often carry.
  const response = judgeResponse(mail);
  if (response) return { ...response, verdict: undefined };
  const readOn = (category: Judgement['category']): Judgement => ({
    category,
    confidence: 0.8,
    verdict: limitOfReading(mail),
  });
  if (mail.context.own) return readOn('personal');
  const bulk = judgeBulk(mail);
  if (bulk) {
    // Nobody can opt out of a duty.
    const isNotice = waitsForUser(mail) || (isFromSystem(mail) && !offersOptOut(mail) && setsDuty(mail));
    return isNotice && !isSelling(mail) ? readOn('automated') : bulk;
  }
  if (!isFromSystem(mail)) return readOn('personal');
  const notice = readOn('automated');
  return setsDuty(mail) || notice.verdict
    ? notice
    : skipped('automated', 0.8, 'An automatic notification that asks nothing of you');
}

/** Says what kind of mail it is, and stops early where there is nothing to read. */
export const categories = defineExtractor({
  name: 'categories',
  needs: ['part', 'sentence'],
  gives: ['category', 'verdict'],
  read(board): Findings<'category' | 'verdict'> {
    const { category, confidence, verdict } = judge(toMail(board));
    return { category: [{ category, confidence }], verdict: verdict ? [verdict] : [] };
  },
});

/** Stops at automatic replies, bounces and invitations, but only once their times are known: a return date matters later. */
export const responses = defineExtractor({
  name: 'responses',
  needs: ['part', 'sentence', 'category', 'time'],
  gives: ['verdict'],
  read(board): Findings<'verdict'> {
    if (board.category.every(({ category }) => category === 'personal')) return {};
    const verdict = judgeResponse(toMail(board))?.verdict;
    return { verdict: verdict ? [verdict] : [] };
  },
});
