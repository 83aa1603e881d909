import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTS } from '../../../core/reading.ts';
import { MOST_TOKENS, screen } from '../../../extractors/model/screen.ts';
import { loadVocabulary } from '../../../extractors/model/tokens.ts';
import { readWeights } from '../../../extractors/model/weights.ts';
import {
  clip,
  SENTENCE_TOKENS,
  SUBJECT_TOKENS,
  tokenCount,
  toWindows,
  WINDOW_TOKENS,
} from '../../../extractors/model/windows.ts';

const messages = fc
  .array(fc.array(fc.nat(99), { minLength: 1, maxLength: 200, size: 'max' }), { maxLength: 30, size: 'max' })
  .map((all) => all.map((tokens, sentence) => ({ sentence, tokens: clip(tokens) })));
const forAnyMessage = (check) => fc.assert(fc.property(messages, check), { seed: 1, numRuns: 50 });

test('windows hold every sentence once, in order, and none overflows', () => {
  forAnyMessage((sentences) => {
    expect(toWindows(sentences).flat()).toEqual(sentences);
    expect(toWindows(sentences).filter((window) => tokenCount(window) > WINDOW_TOKENS)).toEqual([]);
  });
});

test('the screen keeps order and its budget, and owns up when a likely sentence is left out', () => {
  forAnyMessage((sentences) => {
    const { chosen, isWhole } = screen(sentences, ([first = 0]) => first / 100);
    const places = chosen.map(({ sentence }) => sentence);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(tokenCount(chosen)).toBeLessThanOrEqual(MOST_TOKENS);
    const lost = sentences.filter(({ sentence, tokens }) => tokens[0] > 20 && !places.includes(sentence));
    expect(isWhole && lost.length > 0).toBe(false);
  });
});

test('a short message is never screened', () => {
  const sentences = [{ sentence: 0, tokens: [1, 2] }];
  expect(screen(sentences, () => 0)).toEqual({ chosen: sentences, isWhole: true });
});

test('a long sentence keeps both its ends', () => {
  const kept = clip(Array.from({ length: 500 }, (_, index) => index));
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([SENTENCE_TOKENS, 0, 499]);
});

test('text becomes the tokens of BERT, and typed markers stay text', () => {
  const vocabulary = loadVocabulary();
  expect(vocabulary.heading('Hello')).toEqual([101, 7592, 102]);
  expect(vocabulary.sentence('Héllo, World!')).toEqual([7592, 1010, 2088, 999, 102]);
  expect(vocabulary.sentence('a [SEP] b').filter((token) => token === 102)).toHaveLength(1);
});

test('training uses the same sizes and the same order of acts', () => {
  const source = (name) => readFileSync(`training/radar_training/${name}.py`, 'utf8');
  for (const [name, size] of Object.entries({ SUBJECT_TOKENS, SENTENCE_TOKENS, WINDOW_TOKENS })) {
    expect(source('windows')).toContain(`${name} = ${size}`);
  }
  expect(/ACTS = \(([^)]*)\)/.exec(source('mail'))?.[1]?.match(/\w+/g)).toEqual(ACTS);
});

test('the model is at most 25 MB, and a missing file is named', () => {
  expect(readWeights('model.onnx').length).toBeLessThan(25e6);
  expect(() => readWeights('absent.bin')).toThrow('absent.bin is missing');
});
