import { expect, test } from 'vitest';
import { ELM, OAK, ORGANISATIONS } from './worlds.ts';

test.each(ORGANISATIONS)('rooms come with their building and size: %s', async (_, open) => {
  expect(await (await open()).ada.rooms.list()).toMatchObject([
    { email: OAK, name: 'Oak', building: 'North', capacity: 8 },
    { email: ELM, name: 'Elm' },
  ]);
});
