import { describe, expect, test } from 'vitest';
import { ADA, BO, follower, WORLDS } from './worlds.ts';

describe.each(WORLDS)('reading mail: %s', (_, open) => {
  test('a mail arrives decoded, with its folder', async () => {
    const world = await open();
    await world.deliver('Grüße', 'Schöne Grüße');
    const { arrived } = await follower(world.ada)();
    expect(arrived).toMatchObject([
      { folder: 'inbox', message: { subject: 'Grüße', from: { email: BO, name: 'Bo Tran' }, to: [{ email: ADA }] } },
    ]);
    expect(arrived[0].message.text.trim()).toBe('Schöne Grüße');
  });

  test('the cursor leads through every page, and then only to what is new', async () => {
    const world = await open();
    const read = follower(world.ada);
    for (let number = 0; number < 60; number += 1) await world.deliver(`Mail ${number}`);
    expect(new Set((await read()).arrived.map(({ source }) => source)).size).toBe(60);
    await world.deliver('One more');
    expect((await read()).arrived).toMatchObject([{ message: { subject: 'One more' } }]);
    expect((await read()).arrived).toEqual([]);
  });
});
