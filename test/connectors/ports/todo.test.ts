import { describe, expect, test } from 'vitest';
import { MIRROR_WORLDS } from './worlds.ts';

const item = (taskId, title) => ({ taskId, title, due: null, zone: 'Europe/London', done: false });

describe.each(MIRROR_WORLDS)('the to-do list: %s', (_, open) => {
  test('a task has one item however often it is put', async () => {
    const world = await open();
    const id = await world.ada.todo.put(item('a', 'Send it'));
    expect(await world.ada.todo.put(item('a', 'Send the plan'))).toBe(id);
    expect(world.todoTitles()).toEqual(['Send the plan']);
  });

  test('ticking and unticking come back as changes', async () => {
    const world = await open();
    const { put, changes } = world.ada.todo;
    await put(item('a', 'One'));
    await put(item('b', 'Two'));
    let { cursor } = await changes(null);
    for (const done of [true, false]) {
      world.tick('Two', done);
      const changed = await changes(cursor);
      expect(changed.items).toEqual([{ taskId: 'b', done }]);
      cursor = changed.cursor;
    }
  });
});
