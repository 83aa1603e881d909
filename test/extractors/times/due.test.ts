import { expect, it } from 'vitest';
import { deadlineIn } from '../../../extractors/times/due.ts';
import { local, readTimes, THURSDAY } from './read-times.ts';

/** Square brackets mark the ask within its sentence. */
async function deadline(marked: string) {
  const text = marked.replace(/[[\]]/g, '');
  const [from, to] = marked.includes('[') ? [marked.indexOf('['), marked.indexOf(']') - 1] : [0, text.length];
  return deadlineIn({ text, from, to }, await readTimes(text), THURSDAY);
}

it.each([
  ['Send the deck by Friday.', '03-05 17:00'],
  ['Send the deck today.', '03-04 17:00'],
  ['Send the deck by noon tomorrow.', '03-05 12:00'],
  ['Send the deck by 3pm PT on Wednesday.', '03-10 18:00'],
  ['Send the deck within 3 days.', '03-07 17:00'],
  ['Send the deck within two business days.', '03-08 17:00'],
  ['Send the deck next week.', '03-12 17:00'],
  ['Send the deck no later than 16 March.', '03-16 17:00'],
  ["Send the deck before Tuesday's meeting.", '03-08 17:00'],
  ['Send the February numbers by Monday.', '03-08 17:00'],
  ['By Monday, please [send the deck].', '03-08 17:00'],
  ['[Send the deck], as I need it tomorrow.', '03-05 17:00'],
  ['[Send the deck by Tuesday] and confirm the headcount by Monday.', '03-09 17:00'],
  ['Send the deck by Tuesday and [confirm the headcount].', ''],
  ['Send the February numbers.', ''],
  ['Approve my leave from 12 to 16 April.', ''],
  ["Send the notes from Monday's call.", ''],
  ['Resend the file that you sent on Tuesday.', ''],
  ['Pay the invoice dated 1 March.', ''],
])('%s', async (text, wanted) => expect(local((await deadline(text))?.due)).toBe(wanted));

it('offers both readings of 04/05, and says that the hour was assumed', async () => {
  const found = await deadline('Send the deck by 04/05.');
  expect(found?.dueOptions?.map(local)).toEqual(['04-05 17:00', '05-04 17:00']);
  expect(found?.assumed).toContain('17:00, as no time was given');
});
