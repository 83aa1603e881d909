import type { CalendarEntry, WorkingHours } from '../../../core/calendar.ts';
import { type Mail, participantsOf } from '../../../core/mail.ts';
import { folded } from '../../../core/names.ts';
import { nicknamesOf } from '../../../core/nicknames.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import { ownWords } from '../../../core/reading.ts';
import type { Task } from '../../../core/task.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { aboutPeople, consult } from '../../knowledge/directory.ts';
import { knowledgeOf } from '../../knowledge/knowledge.ts';
import { consultOnTeam } from '../../knowledge/refresh.ts';
import { World, wordsOf } from '../../knowledge/world.ts';
import type { Space } from '../../space.ts';
import type { Book } from '../engine/book.ts';
import { type Expression, walk } from '../language/syntax.ts';

/** What the rules may look at. It is read beforehand, because a transaction never waits for a connector. */
export interface Facts {
  world: World;
  /** The directory could not say who the user's manager and team are. */
  teamUnknown: boolean;
  /** Whom each name in the rules means. An empty list is a name that Radar knows nobody by. */
  named: Map<string, string[]>;
  mail: Map<string, Mail>;
  texts: Map<string, string>;
  openTasks: Task[];
  entries?: CalendarEntry[];
  hours?: WorkingHours;
}

const CALENDAR_AHEAD = 14 * DAY;
const ABOUT_PEOPLE = ['sender', 'originator', 'recipients', 'to list', 'cc', 'attendees', 'organiser', 'manager'];

interface Needs {
  /** The names by which rules speak of people, under each of their words. */
  names: Map<string, string[]>;
  text: boolean;
}

const needs = new WeakMap<Book, Needs>();

function needsOf(book: Book): Needs {
  const known = needs.get(book) ?? { names: new Map(), text: book.reads.has('text') };
  if (needs.has(book)) return known;
  const isPerson = (node: Expression): boolean =>
    node.is === 'attribute' ? ABOUT_PEOPLE.includes(node.name) : node.is === 'object' && node.type === 'person';
  walk(
    book.entries.map(({ rule }) => rule),
    (node) => {
      known.text ||=
        node.is === undefined
          ? node.do === 'forward'
          : node.is === 'test' && node.comparison === 'contains' && node.left.is === 'object';
      const [given, isWanted] =
        node.is === 'test'
          ? [isPerson(node.left) && node.right, false]
          : [!node.is && ('to' in node ? node.to : node.do === 'add' && isPerson(node.target) && node.value), true];
      walk(given, (inner) => {
        if (inner.is !== 'text' || /@|\.\w/.test(inner.text)) return;
        // Someone who is to be written to or invited is looked up whoever the mail is from.
        for (const word of isWanted ? [''] : wordsOf(inner.text))
          known.names.set(word, [...(known.names.get(word) ?? []), inner.text.toLowerCase()]);
      });
    },
  );
  needs.set(book, known);
  return known;
}

const unlessDown = <Result>(work: Promise<Result> | undefined): Promise<Result | undefined> =>
  Promise.resolve(work).catch((error) => {
    if (error instanceof PortFailure) return undefined;
    throw error;
  });

/** A name means a colleague if any bears it, so that an outsider gets nothing by calling themselves Helen. */
async function whoIsMeant(
  space: Space,
  names: Needs['names'],
  world: World,
  people: { email: string; name?: string }[],
): Promise<Facts['named']> {
  const named: Facts['named'] = new Map();
  if (names.size === 0) return named;
  const words = people.flatMap(({ email, name }) =>
    wordsOf([name, world.profile(email).name, email.split('@')[0], world.sheet.value(email, 'nicknames')].join(' ')),
  );
  const wanted = ['', ...words, ...words.flatMap((word) => nicknamesOf(folded(word)))].flatMap(
    (word) => names.get(word) ?? [],
  );
  for (const name of new Set(wanted)) {
    const readings = (await unlessDown(knowledgeOf(space).find(name)))?.map((reading) =>
      reading.map(({ email }) => email),
    );
    if (readings) named.set(name, readings.find((emails) => !emails.some(world.isOutsider)) ?? readings[0] ?? []);
  }
  return named;
}

/** Reads only what some rule asks about. */
export async function gatherFacts(space: Space, book: Book, about: { mail?: Mail[]; tasks?: Task[] }): Promise<Facts> {
  const [{ read, now }, { reads, mentions }, { names, text }] = [space, book, needsOf(book)];
  const mentionsAny = (...words: string[]): boolean => words.some((word) => mentions.has(word));
  const openTasks = mentionsAny('every task', 'every meeting') ? await read.tasks.list({ show: 'open' }) : [];
  const mail = new Map(about.mail?.map((one) => [one.id, one]));
  const needsSources = reads.has('originator') || reads.has('message') || mentions.has('message');
  for (const { sourceId } of [...(about.tasks ?? []), ...(needsSources ? openTasks : [])]) {
    const source = sourceId && !mail.has(sourceId) ? await read.mail.get(sourceId) : undefined;
    if (source) mail.set(source.id, source);
  }
  const texts = new Map<string, string>();
  for (const { id, sentences } of text ? mail.values() : []) {
    const body = await read.mail.body(id);
    texts.set(id, body ? ownWords(body) : sentences.map((sentence) => sentence.text).join(' '));
  }

  const people = [
    ...new Map([...mail.values()].flatMap(participantsOf).map((person) => [person.email, person])).values(),
  ];
  const emails = people.map(({ email }) => email);
  if (['manager', 'building', 'time zone', 'relation'].some((name) => reads.has(name)))
    await consult(space, await aboutPeople(space, emails.slice(0, 20)));
  let [world, teamUnknown] = [await World.of(space, emails), false];
  if (mentionsAny('my team', 'my reports') || (mentions.has('my manager') && world.managers.length === 0)) {
    teamUnknown = (await consultOnTeam(space)) !== null;
    world = await World.of(space, emails);
  }
  const facts: Facts = {
    world,
    teamUnknown,
    named: await whoIsMeant(space, names, world, people),
    mail,
    texts,
    openTasks,
  };
  if (!mentionsAny('calendar', 'every entry', 'working hours')) return facts;
  const [connector, span] = [await space.connector(), { start: later(now, -DAY), end: later(now, CALENDAR_AHEAD) }];
  const [own] = (await unlessDown(connector.freeBusy?.of([world.me.email], span))) ?? [];
  const entries = (await unlessDown(connector.calendar?.entries(span)))?.filter(({ status }) => status === 'confirmed');
  return { ...facts, entries, hours: own && 'busy' in own ? own.hours : undefined };
}
