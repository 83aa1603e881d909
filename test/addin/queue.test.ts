import { expect, test } from 'vitest';
import { EMPTY_QUEUE, type Move, moved } from '../../addin/console/review/queue.ts';

const question = (id: string) => ({
  id,
  kind: 'confirm-task' as const,
  taskId: id,
  text: id,
  choices: [],
  askedAt: '',
  task: null,
});
const listing = (...ids: string[]): Move => ({ type: 'refreshed', open: ids.map(question) });
const answering = (id: string): Move => ({ type: 'answered', id, answer: 'Dismissed' });
const back: Move = { type: 'went-back' };

function after(...moves: Move[]) {
  const { entries, currentId } = moves.reduce(moved, EMPTY_QUEUE);
  return { order: entries.map((entry) => entry.question.id).join(''), currentId, entries };
}

test('an answer moves on, and stays in the list when the server drops it', () => {
  expect(after(listing('a', 'b'), answering('a'), listing('b'))).toMatchObject({ order: 'ab', currentId: 'b' });
});

test('new questions never move the one in hand', () => {
  expect(after(listing('a', 'b'), listing('z', 'b', 'a'))).toMatchObject({ order: 'abz', currentId: 'a' });
});

test('a question that was settled elsewhere gives way to the next', () => {
  const queue = after(listing('a', 'b', 'c'), { type: 'stepped', by: 1 }, listing('a', 'c'));
  expect(queue).toMatchObject({ order: 'ac', currentId: 'c' });
});

test('skipped questions come round again, and then the queue ends', () => {
  const skipped = [listing('a', 'b'), { type: 'stepped', by: 1 } as const, answering('b')];
  expect(after(...skipped).currentId).toBe('a');
  expect(after(...skipped, answering('a')).currentId).toBeNull();
});

test('going back retraces the answers, latest first', () => {
  const answered = [listing('a', 'b'), answering('b'), answering('a'), listing()];
  expect(after(...answered, back).currentId).toBe('a');
  expect(after(...answered, back, back).currentId).toBe('b');
  expect(after(...answered, back, back, back).currentId).toBe('b');
});

test('an answer that the server refused is asked again', () => {
  const queue = after(listing('a'), answering('a'), { type: 'failed', entry: { question: question('a') } });
  expect(queue.currentId).toBe('a');
  expect(queue.entries[0].answer).toBeUndefined();
});

test('after another time is picked, the next question of that task takes the place of the old, however late it comes', () => {
  const revised: Move = { type: 'revised', id: 'a' };
  const replaced: Move = { type: 'refreshed', open: [question('b'), { ...question('c'), taskId: 'a' }] };
  expect(after(listing('a', 'b'), revised, listing('b'))).toMatchObject({ order: 'ab', currentId: 'a' });
  for (const between of [[], [listing('b')]]) {
    const queue = after(listing('a', 'b'), revised, ...between, replaced);
    expect(queue).toMatchObject({ order: 'cb', currentId: 'c' });
    expect(queue.entries[0].answer).toBeUndefined();
  }
});
