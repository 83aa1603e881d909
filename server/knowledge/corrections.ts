import type { Statement } from '../../core/api/knowledge.ts';
import { Refusal } from '../../core/errors.ts';
import type { Fact } from '../../core/knowledge.ts';
import { nameOf } from '../../core/person.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { addressSchema, describe, isProperty, type Property, propertiesOf } from '../../core/properties.ts';
import { validate } from '../../core/validate.ts';
import { BY_USER, type Space, type Transaction } from '../space.ts';
import { knowledgeOf } from './knowledge.ts';
import { hold } from './learn.ts';
import { isPreference } from './listing.ts';
import { factId, standing } from './sheet.ts';
import { World, wordsOf } from './world.ts';

type Stated = Pick<Fact, 'about' | 'property' | 'value' | 'words'>;

/** The addresses that the user's words mean beyond doubt. */
async function meant(space: Space, words: string): Promise<string[]> {
  const readings = await knowledgeOf(space)
    .find(words)
    .catch((error) => Promise.reject(error instanceof PortFailure ? new Refusal('unavailable', error.message) : error));
  const [only, second] = readings;
  if (!only) throw new Refusal('invalid', `Radar knows nobody called "${words}". Give their address.`);
  if (!second) return only.map(({ email }) => email);
  const choices = readings.map((people) => people.map((one) => `${nameOf(one)} <${one.email}>`).join(' and '));
  throw new Refusal('invalid', `"${words}" could be ${choices.join(' or ')}. Give the address.`);
}

async function onePerson(space: Space, words: string): Promise<string> {
  const [email, second] = await meant(space, words);
  if (!email || second) throw new Refusal('invalid', `"${words}" is several people. Name one.`);
  return email;
}

async function aboutOf(space: Space, { kind, about }: Statement, world: World): Promise<string> {
  if (kind === 'person') return world.mainAddress(await onePerson(space, about));
  if (kind === 'room') return validate(addressSchema, about);
  const name = wordsOf(about).join(' ');
  if (!name || about.includes('@')) throw new Refusal('invalid', 'Give the group a name, in words and without "@".');
  return world.sheet.subjects.find((other) => !other.includes('@') && wordsOf(other).join(' ') === name) ?? about;
}

async function checked(space: Space, property: Property, typed: Statement['value']): Promise<unknown> {
  const { input, schema } = describe(property);
  if (input === 'person') return onePerson(space, String(typed));
  if (input !== 'people') return validate(schema, typed);
  const members: string[] = [];
  for (const words of [typed].flat()) members.push(...(await meant(space, String(words))));
  return validate(schema, [...new Set(members)]);
}

/** Only its specialist knows what a preference means, so a new value must be of the old one's type. */
function correctedPreference({ about, property, value }: Statement, world: World): Stated {
  const former = world.sheet.best(about, property);
  if (!former || !isPreference(former)) throw new Refusal('not-found', 'Radar has learned no such preference.');
  if (Array.isArray(value) || typeof value !== typeof former.value)
    throw new Refusal('invalid', 'This preference cannot take that value. Remove it, and Radar learns it afresh.');
  return { about, property, value, words: `${property.replaceAll('-', ' ')}: ${value}` };
}

async function understood(space: Space, statement: Statement): Promise<Stated> {
  const world = await World.of(space);
  const { kind, property } = statement;
  if (kind === 'preference') return correctedPreference(statement, world);
  if (!isProperty(property) || !propertiesOf(kind).includes(property))
    throw new Refusal('invalid', `A ${kind} has no "${property}". It has: ${propertiesOf(kind).join(', ')}.`);
  const [about, value] = [await aboutOf(space, statement, world), await checked(space, property, statement.value)];
  if (about === world.me.email && ['name', 'timeZone', 'addresses', 'room'].includes(property))
    throw new Refusal('invalid', 'Your own name, addresses and time zone are under Settings.');
  if (kind === 'room' && property !== 'room' && !world.isRoom(about))
    throw new Refusal('invalid', `Radar knows no room at ${about}. Give the room's name first.`);
  if (property === 'manager' && world.mainAddress(String(value)) === about)
    throw new Refusal('invalid', 'Nobody is their own manager.');
  return { about, property, value };
}

/** Takes the user's word for something. */
export async function stateFact(space: Space, statement: Statement): Promise<void> {
  const fact = await understood(space, statement);
  await space.write((tx) => hold(tx, [{ ...fact, source: 'user', confidence: 1, at: tx.now }], BY_USER, true));
}

/** What came from the directory or from mail is kept as refused, since the same evidence would bring it back. */
export async function removeFact(tx: Transaction, id: string): Promise<void> {
  const held = (await tx.facts.all()).find((fact) => factId(fact) === id);
  if (!held || !standing(held)) throw new Refusal('not-found', 'There is no such fact.');
  if (held.source === 'user' || !isProperty(held.property)) await tx.facts.remove(held);
  else await tx.facts.save([{ ...held, refused: [...new Set([...(held.refused ?? []), held.value].flat())] }]);
  await tx.record('fact.removed', BY_USER, null, { property: held.property, source: held.source, facts: [id] });
}
