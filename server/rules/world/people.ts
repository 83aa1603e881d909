import { domainOf, type Person } from '../../../core/person.ts';
import { byGroup, nameFit } from '../../knowledge/find.ts';
import { isA, type Thing, type Value } from '../engine/values.ts';
import { type AttributeOf, MEANINGS, type ObjectType } from '../language/vocabulary.ts';
import type { Facts } from './facts.ts';

export type Readers<Type extends ObjectType> = Record<AttributeOf<Type>, () => Value | undefined>;

/** An object whose attributes are each worked out once. The vocabulary decides which there must be. */
export function thingOf<Type extends ObjectType>(type: Type, id: string, title: string, readers: Readers<Type>): Thing {
  const [values, byName] = [new Map<string, Value | undefined>(), readers as Record<string, () => Value | undefined>];
  return {
    kind: 'thing',
    id,
    type,
    title,
    owns: (name) => MEANINGS.get(type)?.get(name)?.name === name,
    read: (name) => {
      if (!values.has(name)) values.set(name, byName[name]?.());
      return values.get(name);
    },
  };
}

const OUTSIDE = /^(?:an? )?(?:external|outsider)$/;
const INSIDE = /^(?:an? )?(?:internal|colleague)$/;

/** A sender who failed authentication is an unknown outsider, whatever the mail calls them. */
export function unverified(): Thing {
  const nothing = (): undefined => undefined;
  const person: Thing = thingOf('person', 'person:', 'an unverified sender', {
    name: nothing,
    address: nothing,
    domain: nothing,
    manager: nothing,
    relation: () => 'outsider',
    groups: () => [],
    'time zone': nothing,
    building: nothing,
    sender: () => person,
  });
  return Object.assign(person, { answersTo: (words: string) => OUTSIDE.test(words) });
}

export function personOf({ email: given, name: shownName }: Person, facts: Facts): Thing {
  const { world } = facts;
  const email = world.mainAddress(given);
  const [name = shownName, domain] = [world.sheet.value(email, 'name'), domainOf(given)];
  const person: Thing = thingOf('person', `person:${email}`, name ? `${name} <${email}>` : email, {
    name: () => name,
    address: () => given,
    domain: () => domain,
    manager: () =>
      [world.managerOf(email)].flatMap((manager) => (manager ? personOf({ email: manager }, facts) : []))[0],
    relation: () => world.relationTo(email).replace('-', ' '),
    groups: () => world.groupsOf(email).map(({ about }) => about),
    'time zone': () => world.profile(email).timeZone,
    building: () => world.profile(email).building,
    sender: () => person,
  });
  const isInGroup = world.groupsOf(email).length > 0;
  person.answersTo = (words) => {
    if (words.indexOf('@') > 0) return words === given || words === email;
    if (words.includes('.') && !words.includes(' ')) return `.${domain}`.endsWith(`.${words.replace('@', '')}`);
    if (OUTSIDE.test(words) || INSIDE.test(words)) return world.isOutsider(email) === OUTSIDE.test(words);
    if (isInGroup && byGroup(words, world).some((members) => members.includes(email))) return true;
    const meant = facts.named.get(words);
    return meant?.length === 0 ? nameFit(words, { email, name }) === 'exact' : (meant?.includes(email) ?? false);
  };
  person.mentions = (words) => given.includes(words) || (name?.toLowerCase().includes(words) ?? false);
  return person;
}

const addressOf = (value: Value): string | undefined => {
  const address = isA('thing', value) ? value.read?.('address') : value;
  return typeof address === 'string' && /^[^\s@<>,;]+@[^\s@<>,;]+$/.test(address) ? address.toLowerCase() : undefined;
};

/** The addresses of people, however a rule gave them. */
export const addressesIn = (values: Value[], { named }: Facts): string[] => [
  ...new Set(
    values.flatMap(
      (value) => addressOf(value) ?? (typeof value === 'string' ? named.get(value.toLowerCase()) : []) ?? [],
    ),
  ),
];

/** "me", "my manager" and the like. What could not be checked is not known, which is never "no". */
export function peopleCalled(word: string, facts: Facts): Value | undefined {
  const { world, teamUnknown } = facts;
  const related = (...relations: string[]): Value | undefined => {
    const emails = world.people.filter((email) => relations.includes(world.relationTo(email)));
    const people = emails.map((email) => personOf({ email }, facts));
    return people.length === 0 && teamUnknown ? undefined : relations[0] === 'manager' ? (people[0] ?? []) : people;
  };
  if (word === 'me') return personOf(world.me, facts);
  if (word === 'my manager') return related('manager');
  if (word === 'my team') return related('teammate', 'report');
  if (word === 'my reports') return related('report');
  if (word !== 'my organisation') return undefined;
  const holds = (member: Value): boolean => {
    const address = addressOf(
      (isA('thing', member) && member.read?.(member.type === 'task' ? 'originator' : 'sender')) || member,
    );
    return !world.isOutsider(address ?? (typeof member === 'string' ? `@${member.toLowerCase()}` : ''));
  };
  return { kind: 'thing', id: 'organisation', type: 'organisation', title: 'my organisation', holds };
}
