import type { FactView, Subject } from '../../core/api/knowledge.ts';
import type { Fact } from '../../core/knowledge.ts';
import { describe, isProperty, PROPERTIES, type SubjectKind } from '../../core/properties.ts';
import { latest } from '../../core/time/instant.ts';
import { searchable } from '../store/queries.ts';
import { type Inference, inferredOfPerson, inferredOfRoom } from './inferences.ts';
import { factId } from './sheet.ts';
import { CORRESPONDENCE, type World } from './world.ts';

const OTHER_LABELS: Record<string, string> = { relation: 'To you', nearness: 'Nearness', [CORRESPONDENCE]: 'Mail' };
const ORDER = ['relation', ...Object.keys(PROPERTIES), 'nearness', CORRESPONDENCE];

export const isPreference = ({ property }: Pick<Fact, 'property'>): boolean =>
  !isProperty(property) && property !== CORRESPONDENCE;

const labelOf = (property: string): string =>
  isProperty(property) ? describe(property).label : (OTHER_LABELS[property] ?? property);

const titleOf = (about: string, world: World): string =>
  world.sheet.value(about, 'room') ?? world.profile(about).name ?? about;

function textOf({ about, property, value, words }: Fact, world: World): string {
  if (property === CORRESPONDENCE) {
    const { wrote, heard } = world.correspondence(about);
    return `${wrote} from you, ${heard} from them`;
  }
  if (!isProperty(property)) return words ?? JSON.stringify(value);
  const arePeople = property === 'manager' || property === 'members';
  return [value]
    .flat()
    .map((item) => (arePeople ? titleOf(String(item), world) : String(item)))
    .join(', ');
}

function viewOf(fact: Fact, world: World): FactView {
  const { about, property, source, confidence, at, mailId, value } = fact;
  const replaced = (property === 'timeZone' || property === 'building') && world.inherited(about, property);
  const canBeTyped = isProperty(property) || typeof value === 'string' || typeof value === 'number';
  return {
    id: factId(fact),
    property,
    label: isPreference(fact) ? '' : labelOf(property),
    text: textOf(fact, world),
    value: canBeTyped ? (value as FactView['value']) : undefined,
    source,
    confidence,
    at,
    mailId,
    overruled: Boolean(replaced) || world.sheet.best(about, property)?.source !== source,
    restsOn: [],
  };
}

function premise(fact: Fact, world: World): string {
  const title = titleOf(fact.about, world);
  if (fact.property === 'members') return `they are in ${title}`;
  const whose = fact.about === world.me.email ? 'your' : `${title}’s`;
  return `${whose} ${labelOf(fact.property).toLowerCase()} ${Array.isArray(fact.value) ? 'are' : 'is'} ${textOf(fact, world)}`;
}

/** A conclusion is as sure as its premises together, and as new as the newest. */
const inferredView = ({ property, value, from }: Inference, world: World): FactView => ({
  id: [property, ...from.map(factId)].join(' '),
  property,
  label: labelOf(property),
  text: value,
  value: property === 'timeZone' || property === 'building' ? value : undefined,
  source: 'inferred',
  confidence: from.reduce((product, { confidence }) => product * confidence, 1),
  at: from.map(({ at }) => at).reduce(latest),
  overruled: false,
  restsOn: from.map((fact) => premise(fact, world)),
});

function subjectOf(kind: SubjectKind, about: string, world: World): Subject {
  const isMine = kind === 'person' && about === world.me.email;
  // The user's own name and zone are settings.
  const isShown = (fact: Fact): boolean =>
    isPreference(fact) === (kind === 'preference') && !(isMine && ['name', 'timeZone'].includes(fact.property));
  const inferred = [
    ...(kind === 'person' ? inferredOfPerson(about, world) : []),
    ...(kind === 'room' ? inferredOfRoom(about, world) : []),
  ];
  const facts = [
    ...inferred.map((inference) => inferredView(inference, world)),
    ...world.sheet
      .about(about)
      .filter(isShown)
      .map((fact) => viewOf(fact, world)),
  ].sort((a, b) => ORDER.indexOf(a.property) - ORDER.indexOf(b.property));
  return { kind, about, title: `${titleOf(about, world)}${isMine ? ' (you)' : ''}`, facts };
}

/** Everything known that holds the search's words: people, the closest first, then groups, rooms and preferences. */
export function listKnowledge(world: World, search = ''): Subject[] {
  const { subjects } = world.sheet;
  const wanted = searchable(search).split(/\s+/);
  const addresses = subjects.filter((about) => about.includes('@') && !world.isRoom(about));
  const abouts: [SubjectKind, string[]][] = [
    ['person', [...new Set([world.me.email, ...world.contacts, ...addresses])]],
    ['group', subjects.filter((about) => !about.includes('@'))],
    ['room', subjects.filter((about) => world.isRoom(about))],
    ['preference', subjects],
  ];
  return abouts
    .flatMap(([kind, list]) => list.map((about) => subjectOf(kind, about, world)))
    .filter(({ about, title, facts }) => {
      const words = searchable(about, title, ...facts.flatMap(({ label, text }) => [label, text]));
      return facts.length > 0 && wanted.every((word) => words.includes(word));
    });
}
