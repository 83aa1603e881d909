import { expect, test } from 'vitest';
import { adapt, learn } from '../../../server/trust/learning.ts';

const answers = (count, kept, features) =>
  Array.from({ length: count }, (_, at) => ({ taskId: `${at}`, confidence: 0.95, kept, features }));

test('two dismissals make Radar ask about a sender, and three silence them', () => {
  const features = ['sender:builds', 'type:request'];
  const after = (count) => adapt(0.95, features, learn(answers(count, false, features)));
  expect(after(1)).toBe(0.95);
  expect(after(2)).toBeGreaterThan(0.5);
  expect(after(2)).toBeLessThan(0.9);
  expect(after(3)).toBeLessThan(0.5);
});

test('the blame goes to what the dismissals share, not to the people and words beside it', () => {
  const lessons = learn([
    ...answers(2, false, ['sender:bo', 'word:review', 'word:survey']),
    ...answers(2, false, ['sender:cy', 'word:send', 'word:survey']),
    ...answers(2, true, ['sender:bo', 'word:send', 'word:budget']),
    ...answers(2, true, ['sender:cy', 'word:review', 'word:budget']),
  ]);
  expect(adapt(0.95, ['sender:di', 'word:survey'], lessons)).toBeLessThan(0.5);
  expect(adapt(0.95, ['sender:bo', 'word:review'], lessons)).toBeGreaterThan(0.9);
});

test('a few mistaken clicks among hundreds of answers silence nobody', () => {
  const features = ['sender:bo', 'type:request'];
  const lessons = learn([...answers(25, false, features), ...answers(475, true, features)]);
  expect(adapt(0.95, features, lessons)).toBeGreaterThan(0.9);
});
