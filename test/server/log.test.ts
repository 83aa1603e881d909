import { expect, test } from 'vitest';
import { loggable } from '../../server/log.ts';

test('a logged error keeps its place and loses its words', () => {
  const logged = JSON.stringify(loggable(new TypeError('Salary of Bo\n    at the secret place')));
  expect(logged).toContain('log.test.ts');
  expect(logged).not.toMatch(/salary|secret/i);
});
