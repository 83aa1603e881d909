import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blackboard } from '../../extractors/blackboard.ts';
import { LONGEST_SENTENCE, MOST_SENTENCES, sentences, splitSentences } from '../../extractors/sentences.ts';
import { zones } from '../../extractors/zones/index.ts';
import { johnsContext, sampleMail } from './sample-mail.ts';

const texts = (words) => splitSentences(words).map(({ text }) => text);

test.each([
  [['It came.', 'did you see it?', 'Good!']],
  [['Ask Dr. Lee or J. R. Hill, e.g. Monday.', 'Thanks.']],
  [['Come at 3 p.m. Friday, or Jan. 5 at 9 a.m. if not.']],
  [['Come at 3 p.m.', 'Please bring invoice no. 12.']],
  [['See https://a.example/a.b?c=1 and v2.1 of plan.docx.', 'It costs $3.50.']],
  [['He said "stop."', 'We did... and left.']],
  [['P.S. Bring tape.']],
])('%j', (expected) => {
  expect(texts(expected.join('  '))).toEqual(expected);
});

test('hard wraps are undone', () => {
  const wrapped =
    'When the ship has docked, could you send the signed manifest over to Ann\nLee and let the harbour office know that we expect to unload by March\n10. Thanks.';
  expect(texts(wrapped)).toEqual([wrapped.replaceAll('\n', ' ').replace(' Thanks.', ''), 'Thanks.']);
});

test.each([
  [['Hi John,', 'can you call?']],
  [['Ann and John -', 'please call.']],
  [['send the deck', 'book the room']],
  [['Ann to repair the loading ramp before the inspectors come on Friday', 'John to order tape']],
  [['Where: the loading bay behind the old customs house, second door', 'When: noon.']],
])('the lines %j stay apart', (lines) => {
  expect(texts(lines.join('\n'))).toEqual(lines);
});

test('list items lose their markers and keep their wrapped lines', () => {
  expect(splitSentences('To do:\n- count the\n  crates\n2) Order tape\n\n\n•\tSweep\n\n-----')).toEqual([
    { text: 'To do:', paragraph: 0, listItem: false },
    { text: 'count the crates', paragraph: 0, listItem: true },
    { text: 'Order tape', paragraph: 0, listItem: true },
    { text: 'Sweep', paragraph: 1, listItem: true },
  ]);
});

test('sentences are short and tidy, and hold every word', () => {
  const piece = fc.constantFrom('word', 'Word', 'Mr.', '. ', '? ', ', ', ' ', '\t', '\n', '\n\n', 'long '.repeat(120));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const found = texts(pieces.join(''));
      for (const text of found) expect(text).toMatch(new RegExp(`^(?!.*\\s\\s)\\S.{0,${LONGEST_SENTENCE - 1}}$`));
      expect(found.join('').replace(/\W/g, '')).toBe(pieces.join('').replace(/\W/g, ''));
    }),
    { seed: 1 },
  );
});

test('a long message says that only a part was read', async () => {
  const read = (count) =>
    blackboard([zones, sentences])(sampleMail({ text: 'It rains. '.repeat(count) }), johnsContext);
  expect((await read(MOST_SENTENCES)).reason).toBeUndefined();
  const long = await read(MOST_SENTENCES + 1);
  expect(long).toMatchObject({ status: 'analysed', reason: expect.stringContaining('Only a part') });
  expect(long.sentences).toHaveLength(MOST_SENTENCES);
});
