import { expect, test } from 'vitest';
import { follower, LABEL_WORLDS } from './worlds.ts';

test.each(LABEL_WORLDS)("Radar's categories are replaced and the user's are kept: %s", async (_, open) => {
  const world = await open();
  await world.deliver('Plan');
  const [{ source }] = (await follower(world.ada)()).arrived;
  await world.ada.labels.set(source, ['request', 'meeting']);
  await world.addCategory(source, 'Family');
  await world.ada.labels.set(source, ['record-update']);
  expect(await world.categoriesOf(source)).toEqual(['Family', world.recordUpdate]);
  await world.ada.labels.set(source, []);
  expect(await world.categoriesOf(source)).toEqual(['Family']);
});
