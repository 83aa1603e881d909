import { expect, test } from 'vitest';
import { follower, MIRROR_WORLDS } from './worlds.ts';

test.each(MIRROR_WORLDS)("Radar's categories are replaced and the user's are kept: %s", async (_, open) => {
  const world = await open();
  world.deliver('Plan');
  const [{ source }] = (await follower(world.ada)()).arrived;
  await world.ada.labels.set(source, ['request', 'meeting']);
  world.categoriesOf(source).push('Family');
  await world.ada.labels.set(source, ['record-update']);
  expect(world.categoriesOf(source)).toEqual(['Family', 'Radar: Record update']);
  await world.ada.labels.set(source, []);
  expect(world.categoriesOf(source)).toEqual(['Family']);
});
