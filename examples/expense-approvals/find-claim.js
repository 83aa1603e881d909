/** @import { FoundTask, MailToRead } from 'radar-assistant' */
/** @import { Claim, Settings } from './schemas.js' */
import { TYPE } from './schemas.js';

const EXPENSE = /\b(expenses?|reimburs\w*)\b/i;
const APPROVAL = /\b(approv(e|al)|sign[- ]?off)\b/i;
const MONEY = /([$€£]|\bUSD|\bEUR|\bGBP) ?(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(\.\d\d)?(?![.,]?\w)/g;
/** @type {Record<string, Claim['currency']>} */
const CURRENCIES = { $: 'USD', USD: 'USD', '€': 'EUR', EUR: 'EUR', '£': 'GBP', GBP: 'GBP' };

/**
 * Radar has already judged whether the mail asks the user for something. This only sees what kind of ask it is.
 * @param {MailToRead<Settings>} read
 * @returns {FoundTask[]}
 */
export function findClaim({ mail }) {
  const text = [mail.subject, ...mail.sentences.map((sentence) => sentence.text)].join('\n');
  const index = mail.proposals.findIndex(
    ({ type, evidence }) => type === 'request' && APPROVAL.test(evidence.join(' ')),
  );
  const request = mail.proposals[index];
  const sums = [...text.matchAll(MONEY)].map(([, sign = '', whole = '', cents = '']) => ({
    amount: Number(whole.replaceAll(',', '') + cents),
    currency: CURRENCIES[sign] ?? 'USD',
  }));
  const [total] = sums.sort((a, b) => b.amount - a.amount);
  if (!request || !total?.amount || !EXPENSE.test(text)) return [];
  return [
    {
      type: TYPE,
      description: `Decide on ${(mail.from.name ?? mail.from.email).slice(0, 100)}’s expense claim`,
      confidence: request.confidence,
      assumed: sums.some(({ amount }) => amount !== total.amount) ? ['the largest sum is the total'] : [],
      contents: total,
      replaces: index,
    },
  ];
}
