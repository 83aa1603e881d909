import { folded, nameWords } from '../../core/names.ts';
import { nicknamesOf } from '../../core/nicknames.ts';
import type { KnownPerson } from '../../core/reading.ts';
import { type World, wordsOf } from './world.ts';

const BOSS = '(?:(?:line|direct) )?(?:manager|boss|supervisor)';
const CHAIN = new RegExp(`^(?:my|our) ${BOSS}(?: s? ?${BOSS})*$`);
const RUNG = /manager|boss|supervisor/g;
const TEAM = /^(?:my|our|the) (?:whole |entire )?team$/;
const TEAMMATES = /^my (?:team ?mates|peers)$/;
const REPORTS = /^my (?:direct reports|directs|reports|staff)$/;
const GROUP_WORDS = /^(?:(?:the|my|our) )?(.+?)(?: (?:team|group))?$/;

const plain = (text: string): string => wordsOf(text).join(' ');

const bareGroupName = (name: string): string => plain(name).replace(GROUP_WORDS, '$1');

/** Whom words such as "my manager" mean, or undefined if they are of another kind. */
export function byRelation(words: string, world: World): string[] | undefined {
  const phrase = plain(words);
  const all = (relation: 'report' | 'teammate'): string[] =>
    world.contacts.filter((email) => world.relationTo(email) === relation);
  if (phrase === 'me' || phrase === 'myself') return [world.me.email];
  if (CHAIN.test(phrase)) {
    const rungs = phrase.match(RUNG)?.length ?? 1;
    return world.managers.slice(rungs - 1, rungs);
  }
  if (REPORTS.test(phrase)) return all('report');
  if (TEAMMATES.test(phrase)) return all('teammate');
  // A manager's team is those who report to them. Anyone else's is those beside them.
  if (TEAM.test(phrase)) return all('report').length > 0 ? all('report') : all('teammate');
  return undefined;
}

export function byGroup(words: string, world: World): string[][] {
  const wanted = bareGroupName(words);
  return world.sheet
    .having('members')
    .filter(({ about }) =>
      [about, ...(world.sheet.value(about, 'nicknames') ?? [])].some((name) => bareGroupName(name) === wanted),
    )
    .map(({ about }) => world.membersOf(about));
}

/** `loose` is a family name alone, or a familiar form that this person is not known to use. */
export function nameFit(words: string, person: KnownPerson): 'exact' | 'loose' | undefined {
  const said = words.replace(/^@/, '');
  const initial = /\s(\p{L})\.?$/u.exec(said)?.[1];
  const [first, ...rest] = nameWords({ email: '', name: said }).map(folded);
  const [given = '', ...others] = nameWords(person).map(folded);
  const called = (person.aliases ?? []).map(plain);
  if (called.includes(plain(said))) return 'exact';
  if (!first || (initial && !others.some((name) => name.startsWith(folded(initial))))) return undefined;
  if (!rest.every((name) => others.includes(name))) return undefined;
  if (first === given || called.includes(first)) return 'exact';
  return nicknamesOf(given).includes(first) || others.includes(first) ? 'loose' : undefined;
}

/** What to search the directory for, which knows no nicknames. */
export function searchTerms(words: string): string[] {
  const [first, ...rest] = nameWords({ email: '', name: words.replace(/^@/, '') });
  if (!first) return [];
  const family = rest.at(-1);
  return family ? [`${first} ${family}`, family] : [first, ...new Set(nicknamesOf(folded(first)))];
}

/** Everyone whom a name could mean, the likeliest first. */
export function byName(words: string, world: World): string[] {
  const fitOf = (email: string): ReturnType<typeof nameFit> =>
    nameFit(words, { ...world.profile(email), aliases: world.sheet.value(email, 'nicknames') });
  const fits = world.contacts.map((email) => ({ email, fit: fitOf(email) })).filter(({ fit }) => fit);
  if (fits.length === 0) return fitOf(world.me.email) ? [world.me.email] : [];
  // A loose fit counts only for someone closer than everyone who really bears the name.
  const bearer = fits.find(({ fit }) => fit === 'exact');
  const bar = bearer ? world.closeness(bearer.email) : -1;
  return fits.filter(({ email, fit }) => fit === 'exact' || world.closeness(email) > bar).map(({ email }) => email);
}
