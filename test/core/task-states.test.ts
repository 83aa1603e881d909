import { expect, test } from 'vitest';
import { mayChange, STATES } from '../../core/task-states.ts';

test('the state table allows these changes and no others', () => {
  const table = Object.fromEntries(STATES.map((from) => [from, STATES.filter((to) => mayChange(from, to)).join(' ')]));
  expect(table).toEqual({
    CREATED: 'READY COMPLETED CANCELLED DELETED',
    READY: 'READY ASSIGNED COMPLETED CANCELLED DELETED',
    ASSIGNED: 'CREATED READY RUNNING HIBERNATED ERROR COMPLETED CANCELLED DELETED',
    RUNNING: 'CREATED READY SUSPENDED HIBERNATED ERROR COMPLETED CANCELLED FAILED DELETED',
    SUSPENDED: 'READY RUNNING COMPLETED CANCELLED DELETED',
    HIBERNATED: 'READY ASSIGNED RUNNING COMPLETED CANCELLED DELETED',
    ERROR: 'READY COMPLETED CANCELLED DELETED',
    COMPLETED: 'READY',
    CANCELLED: 'READY',
    FAILED: 'READY',
    DELETED: 'READY',
  });
});
