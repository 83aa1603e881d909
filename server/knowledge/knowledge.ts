import type { Knowledge, Profile } from '../../core/knowledge.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { addressSchema } from '../../core/properties.ts';
import type { Room } from '../../core/reading.ts';
import type { Space } from '../space.ts';
import { aboutPeople, consult, named, ROOMS } from './directory.ts';
import { byGroup, byName, byRelation, nameFit, searchTerms } from './find.ts';
import { consultOnTeam } from './refresh.ts';
import { Sheet } from './sheet.ts';
import { World } from './world.ts';

const LONGEST_NAME = 200;
const MOST_READINGS = 10;

/** What is known of some people, after asking the directory about any that it has not lately been asked about. */
async function worldAround(space: Space, emails: string[]): Promise<World> {
  await consult(space, await aboutPeople(space, emails));
  return World.of(space, emails);
}

/** Finding nothing while the directory is down is not "there is nothing". */
function unlessUnchecked<Item>(found: Item[], failure: string | null): Item[] {
  if (found.length === 0 && failure !== null) throw new PortFailure('unavailable', failure);
  return found;
}

async function readingsOf(space: Space, words: string): Promise<string[][]> {
  const address = addressSchema.safeParse(words).data;
  if (address) return [[address]];
  if (words.length > LONGEST_NAME) return [];
  const teamFailure = await consultOnTeam(space);
  const world = await World.of(space);
  const [groups, related] = [byGroup(words, world), byRelation(words, world)];
  if (related && groups.length > 0) return groups;
  if (related) return unlessUnchecked(related.length > 0 ? [related] : [], teamFailure);

  const searches = searchTerms(words).map((term) => named(term, words, (person) => Boolean(nameFit(words, person))));
  const failure = await consult(space, searches);
  const people = byName(words, await World.of(space));
  return unlessUnchecked([...groups, ...people.map((email) => [email])], failure);
}

async function find(space: Space, words: string): Promise<Profile[][]> {
  const readings = (await readingsOf(space, words.trim())).slice(0, MOST_READINGS);
  const world = await worldAround(space, readings.flat());
  return readings.map((emails) => emails.map((email) => world.profile(email)));
}

/** It may ask the directory, so it must not be used inside a transaction. */
export const knowledgeOf = (space: Space): Knowledge => ({
  find: (words) => find(space, words),
  person: async (email) => (await worldAround(space, [email])).profile(email),
  relationTo: async (email) => (await worldAround(space, [email])).relationTo(email),
  value: async (about, property) => new Sheet(await space.read.facts.about([about])).best(about, property)?.value,
});

/** The directory's rooms, as the user has added to them and corrected them. */
export async function knownRooms(space: Space): Promise<Room[]> {
  const failure = await consult(space, [ROOMS]);
  const rooms = await space.read.facts.withProperty(['room']);
  const world = await World.of(
    space,
    rooms.map(({ about }) => about),
  );
  return unlessUnchecked(world.rooms, failure);
}
