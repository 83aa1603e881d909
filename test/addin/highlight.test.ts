import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlight } from '../../addin/console/inbox/highlight.ts';

const marks = (text: string, quotes: string[]) =>
  highlight(text, quotes)
    .filter(({ marked }) => marked)
    .map(({ text }) => text);

test('evidence is found across hard wraps', () => {
  const text = 'Hi 👋,\n\nCould you send\r\n  the budget (v2.*)?\nThanks';
  expect(marks(text, ['Could you send the budget (v2.*)?'])).toEqual(['Could you send\r\n  the budget (v2.*)?']);
});

test('two tasks from one sentence mark it once', () => {
  expect(marks('Send it and sign it. Bye.', ['Send it and sign it.', 'Send it and sign it.', 'sign it.'])).toEqual([
    'Send it and sign it.',
  ]);
});

test('evidence that is absent or empty marks nothing', () => {
  expect(marks('Thanks!', ['Send it', '', ' '])).toEqual([]);
});

test('the text is never altered', () => {
  const words = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '😀') });
  fc.assert(
    fc.property(words, fc.array(words), (text, quotes) => {
      expect(
        highlight(text, quotes)
          .map((stretch) => stretch.text)
          .join(''),
      ).toBe(text);
    }),
    { seed: 1 },
  );
});
