import pLimit from 'p-limit';
import type { Fact } from '../../core/knowledge.ts';
import type { Colleague, Connector } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { describe, type Property } from '../../core/properties.ts';
import type { Room } from '../../core/reading.ts';
import { DAY, elapsed, type Instant, MINUTE } from '../../core/time/instant.ts';
import { outsiderTest } from '../actions/outsiders.ts';
import { loggable } from '../log.ts';
import { byRadar, type Space } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { hold } from './learn.ts';

type Trouble = { at: Instant; text: string };

interface Consulted {
  /** When each question of the last day was answered. */
  asked: Record<string, Instant>;
  /** The directory has answered about the user before, so a different manager is news. */
  knowsMe: boolean;
  failure: Trouble | null;
  /** The last question that will never be answered, as for want of a permission. The others go on. */
  rejection?: Trouble;
}
export const CONSULTED: Slot<Consulted> = {
  key: 'knowledge.directory',
  initial: { asked: {}, knowsMe: false, failure: null },
};

const AT_ONCE = 4;
/** After a failure the directory is left alone, so that no mail waits for it to fail again. */
const REST = MINUTE;

type Entry = { about: string } & Partial<Record<Property, unknown>>;

/** Null in an entry means that the directory says nothing of it. A property left out was not asked for. */
export interface Question {
  key: string;
  ask(connector: Connector, space: Space): Promise<Entry[]>;
}

const UNLISTED = { name: null, addresses: null, nicknames: null, office: null, manager: null, timeZone: null };
const NO_ROOM = { room: null, building: null, floor: null, capacity: null, features: null };

function personEntry({ email, name, aliases = [], office, manager, timeZone }: Colleague): Entry {
  const addresses = aliases.filter((alias) => alias.includes('@'));
  const nicknames = aliases.filter((alias) => !alias.includes('@'));
  return { about: email, name, addresses, nicknames, office, manager, timeZone };
}

const roomEntry = ({ email, name, building, floor, capacity, features }: Room): Entry => ({
  about: email,
  room: name,
  building,
  floor,
  capacity,
  features,
});

export const aboutPerson = (email: string): Question => ({
  key: `person ${email}`,
  async ask({ directory }, { read }) {
    const found = await directory?.person(email);
    if (!found) return [{ about: email, ...UNLISTED }];
    // The user's manager comes along, so that the notice of a new one can name them.
    const manager =
      found.manager && email === (await read.account.get()).email && (await directory?.person(found.manager));
    return [found, ...(manager ? [manager] : [])].map(personEntry);
  },
});

export const reportsOf = (manager: string): Question => ({
  key: `reports ${manager}`,
  ask: async ({ directory }) =>
    ((await directory?.reportsOf(manager)) ?? []).map(({ email, name }) => ({ about: email, name, manager })),
});

/** A search finds by the start of a name, so `fits` keeps strangers out. */
export const named = (start: string, words: string, fits: (person: Colleague) => boolean): Question => ({
  key: `named ${start} for ${words}`,
  ask: async ({ directory }) =>
    ((await directory?.search(start)) ?? []).filter(fits).map(({ email, name }) => ({ about: email, name })),
});

export const ROOMS: Question = {
  key: 'rooms',
  async ask({ rooms }, { read }) {
    const listed = (await rooms?.list()) ?? [];
    const addresses = new Set(listed.map(({ email }) => email));
    const gone = (await read.facts.withProperty(['room'])).filter(({ about }) => !addresses.has(about));
    return [...listed.map(roomEntry), ...gone.map(({ about }) => ({ about, ...NO_ROOM }))];
  },
};

/** What does not fit its property, such as an empty list or an unknown zone, counts as not said. */
const factsIn = ({ about, ...values }: Entry, at: Instant): Fact[] =>
  (Object.keys(values) as Property[]).map((property) => ({
    about,
    property,
    value: describe(property).schema.safeParse(values[property]).data ?? null,
    source: 'directory',
    confidence: 1,
    at,
  }));

export const isFresh = (at: Instant | undefined, now: Instant): boolean => at !== undefined && elapsed(at, now) < DAY;

/** Why what is known may lag behind the directory. */
export async function directoryTrouble(space: Space): Promise<string | null> {
  const { failure, rejection } = await space.read.memory.get(CONSULTED);
  return [failure, rejection].find((trouble) => isFresh(trouble?.at, space.now))?.text ?? null;
}

/** Questions about those of the addresses that the organisation's directory could know. */
export async function aboutPeople(space: Space, emails: string[]): Promise<Question[]> {
  const isOutsider = outsiderTest(await space.read.account.get(), await space.connector());
  return [...new Set(emails)].filter((email) => email && !isOutsider(email)).map(aboutPerson);
}

/**
 * Asks what has not been asked for a day, and stores the answers. Call it outside any transaction.
 * It never throws for the directory: it gives the failure in words, and what was known stays.
 */
export async function consult(space: Space, questions: Question[]): Promise<string | null> {
  const connector = await space.connector();
  const offered = questions.filter((question) => (question === ROOMS ? connector.rooms : connector.directory));
  if (offered.length === 0) return null;
  const before = await space.read.memory.get(CONSULTED);
  const due = offered.filter(({ key }) => !isFresh(before.asked[key], space.now));
  if (due.length === 0) return null;
  if (before.failure && elapsed(before.failure.at, space.now) < REST) return before.failure.text;

  const answers = new Map<string, Entry[]>();
  let failure: string | null = null;
  let rejected: Trouble | undefined;
  await pLimit(AT_ONCE).map(due, async ({ key, ask }) => {
    try {
      if (failure === null) answers.set(key, await ask(connector, space));
    } catch (error) {
      space.radar.log.warn({ ...loggable(error), user: space.userId }, 'The directory could not be read');
      if (error instanceof PortFailure && error.kind === 'rejected') {
        answers.set(key, []);
        rejected = { at: space.now, text: error.message };
      } else failure = error instanceof PortFailure ? error.message : 'The directory did not answer.';
    }
  });

  await space.write(async (tx) => {
    const { asked, knowsMe, rejection } = await tx.memory.get(CONSULTED);
    const facts = [...answers.values()].flat().flatMap((entry) => factsIn(entry, tx.now));
    await hold(tx, facts, byRadar(), !knowsMe);
    await tx.memory.set(CONSULTED, {
      asked: Object.fromEntries([
        ...Object.entries(asked).filter(([, at]) => isFresh(at, tx.now)),
        ...[...answers.keys()].map((key) => [key, tx.now]),
      ]),
      knowsMe: knowsMe || answers.has(aboutPerson(tx.user.email).key),
      failure: failure === null ? null : { at: tx.now, text: failure },
      rejection: rejected ?? rejection,
    });
  });
  return failure;
}
