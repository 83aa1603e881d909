import { expect, test } from 'vitest';
import { ELM, OAK, WORLDS } from './worlds.ts';

test.each(WORLDS)('rooms come with their building and size: %s', async (_, open) => {
  expect(await (await open()).ada.rooms.list()).toMatchObject([
    { email: OAK, name: 'Oak', building: 'North', capacity: 8 },
    { email: ELM, name: 'Elm' },
  ]);
});
