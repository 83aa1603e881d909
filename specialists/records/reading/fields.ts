import { cell, type Table } from '../../../core/register.ts';
import { has, placeOf, plain } from './text.ts';

/** Each line is the names of one kind of field and, after `|`, words that only point to it. */
const KINDS = Object.entries({
  id: 'id, code, key, ref',
  email: 'email, e mail, mail, email address | address',
  phone: 'phone, telephone, tel, mobile, cell, phone number, extension, ext | number, line, reach me',
  url: 'website, url, homepage, home page, link, web, web address',
  name: 'name, full name | surname, last name, family name, first name, spelling',
  given: 'first name, given name, forename',
  family: 'last name, surname, family name',
  job: 'job title, role, position, title, job, post, rank | promoted',
  title: 'title, session, talk, topic | rename, renamed, retitle, called',
  unit: 'department, dept, team, group, unit, division | transferred',
  employer:
    'affiliation, organisation, organization, company, employer, institution, institute | work at, work for, works at, works for, joined',
  room: 'office, room, desk, venue, location | sit, sits, moved',
  town: 'city, town, location | live in, lives in, based in, relocated',
  country: 'country, nationality',
  person: 'speaker, speakers, presenter, tutor, author, host, chair | presented by, given by',
  diet: 'diet, dietary, dietary requirement, dietary requirements, meal, food',
  price: 'price, fee, cost | costs',
  bio: 'bio, biography, about',
}).map(([kind, line]) => {
  const [names = [], pointers = []] = line.split(' | ').map((part) => part.split(', '));
  return { kind, names, pointers };
});

/** Values that say by their form what they are. */
export const SHAPES = {
  email: /[\w.+'-]+@[\w-]+(?:\.[\w-]+)+/g,
  url: /(?:https?:\/\/|www\.)[^\s<>"”]*[^\s<>"”.,;!?)]/g,
  phone: /(?<![\w./-])(?!\d{4}-\d\d-\d\d)\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?:,? ?(?:x|ext\.?) ?\d+)?(?![\w@])/g,
};
export type Shape = keyof typeof SHAPES;
const SHAPE_NAMES = Object.keys(SHAPES) as Shape[];

export const shapeOf = (value: string): Shape | undefined =>
  SHAPE_NAMES.find((shape) => value.match(SHAPES[shape])?.[0] === value);

/** Words that the user's corrections have tied to a column. */
export interface Lesson {
  words: string;
  column: string;
}

/** A column, with what its name and its values say of it. */
export interface Field {
  column: string;
  kinds: string[];
  shape?: Shape;
  values: string[];
  /** The words for it, each with how surely they mean it. */
  words: [words: string, weight: number][];
}

export const LEARNED = 4;
export const NAMED = 2;

export function fieldsOf({ columns, rows }: Table, lessons: Lesson[]): Field[] {
  return columns.map((column) => {
    const name = plain(column.replace(/.*\./, ''));
    const exact = KINDS.filter(({ names }) => names.includes(name));
    const kinds = exact.length > 0 ? exact : KINDS.filter(({ names }) => names.includes(name.replace(/.* /, '')));
    const values = [...new Set(rows.map((row) => cell(row, column)))].filter(Boolean);
    const sample = values.slice(0, 50).map(shapeOf);
    const isMostly = (shape: Shape): boolean => sample.filter((one) => one === shape).length * 2 > sample.length;
    const weighed = (words: string[], weight: number): Field['words'] => words.map((one) => [one, weight]);
    const taught = lessons.filter((lesson) => lesson.column === column).map(({ words }) => words);
    return {
      column,
      kinds: kinds.map(({ kind }) => kind),
      shape: SHAPE_NAMES.find((shape) => isMostly(shape) || (!values[0] && kinds.some(({ kind }) => kind === shape))),
      values,
      words: [
        ...weighed(taught, LEARNED),
        ...weighed([name], 3),
        ...kinds.flatMap(({ names, pointers }) => [...weighed(names, NAMED), ...weighed(pointers, 1)]),
        ...weighed(name.split(' '), 0.5),
      ],
    };
  });
}

/** How surely some `plain` text names the field. Among equals the longer and the later words count for more. */
export const namedIn = (text: string, { words }: Field): number =>
  words.reduce((top, [one, weight]) => {
    const at = placeOf(text, one);
    return at < 0 ? top : Math.max(top, weight + (at + one.length) / 10_000 + one.length / 1e6);
  }, 0);

const NO_VALUE =
  /^(?:not|no|wrong\w*|incorrect|out|outdated|old|missing|misspel\w+|spel\w+|fine|ok|right|correct\w*|dead|broken|being|still|what|different|changed|updated|fixed|removed|deleted|listed|shown|sorry|afraid|sure|new|it|that|this|something|off|down|there|here|to|also|going|(?:[a-z]+ing)\b.* .*)(?![\w-])/;
const isCapital = (value: string): boolean => /^[^\p{Ll}]/u.test(value);

/** `B2.14` and `C10.3` have one pattern. */
export const patternOf = (value: string): string => value.replace(/\d+/g, '9').replace(/\p{Lu}(?!\p{Ll})/gu, 'A');

/** Could this be a value of the field, going by the others there? */
export function fits(value: string, { shape, values, kinds }: Field): boolean {
  if (shape || shapeOf(value)) return shapeOf(value) === shape || (!values[0] && !shape);
  if (NO_VALUE.test(value) || /^I\b/.test(value)) return false;
  if (values.length > 1 && values.every((one) => /\d/.test(one)) && !/\d/.test(value) && !kinds.includes('room'))
    return false;
  if (kinds.includes('room') && values.every((one) => /\d/.test(one)) && !/\d/.test(value)) return false;
  const isKnown = values.some((one) => plain(one) === plain(value));
  return isKnown || isCapital(value) || !values[0] || !values.every(isCapital);
}

export const holds = (text: string, value: string): boolean => has(text, plain(value));
