import type { Message } from '../../core/message.ts';
import type { ReadingContext } from '../../core/reading.ts';
import { inZone, isZone, type Zone } from '../../core/time/local-time.ts';
import { cityOf, zoneText } from '../../core/time/zone-text.ts';
import { clockText } from './calendar.ts';
import { type Rule, rule } from './piece.ts';

/** People write "EST" all year round, so an abbreviation stands for the place, clock changes included. */
const NAMES: Record<Zone, string> = {
  'America/New_York': 'e[sd]?t|eastern|east coast|nyc?|boston|washington|dc|atlanta|miami',
  'America/Chicago': 'c[sd]?t|central|houston|dallas|austin|texas',
  'America/Denver': 'm[sd]?t|mountain',
  'America/Los_Angeles': 'p[sd]?t|pacific|west coast|california|la|sf|san francisco|seattle|portland',
  'America/Anchorage': 'ak[sd]t|alaska',
  'Pacific/Honolulu': 'hst|hawaii',
  'America/Sao_Paulo': 'brt|brazil',
  UTC: 'utc|gmt|zulu',
  'Europe/London': 'bst|uk|british',
  'Europe/Dublin': 'irish|ireland',
  'Europe/Lisbon': 'portugal|portuguese',
  'Europe/Berlin': 'ces?t|central european|german|germany|munich|frankfurt|french|swiss|dutch|spanish|italian',
  'Europe/Athens': 'ees?t|eastern european',
  'Europe/Moscow': 'msk',
  'Asia/Kolkata': 'ist|india|indian|kolkata|mumbai|delhi|bangalore|bengaluru|chennai|pune|hyderabad',
  'Asia/Singapore': 'sgt',
  'Asia/Hong_Kong': 'hkt',
  'Asia/Shanghai': 'china|beijing',
  'Asia/Tokyo': 'jst|japan',
  'Asia/Seoul': 'kst|korea',
  'Australia/Sydney': 'ae[sd]?t',
  'Pacific/Auckland': 'nz[sd]?t|nz|new zealand',
};
const BY_NAME = Object.entries(NAMES).map(([zone, names]) => ({ zone, pattern: new RegExp(`^(?:${names})$`) }));
const ABBREVIATION =
  '[ecmp][sd]?t|ak[sd]t|hst|brt|utc|gmt|bst|[ce]es?t|msk|ist|sgt|hkt|[jk]st|ae[sd]?t|nz[sd]?t|eastern|central|mountain|pacific|uk';

const BY_CITY = new Map(Intl.supportedValuesOf('timeZone').map((zone) => [cityOf(zone).toLowerCase(), zone]));

const zoneNamed = (name: string): Zone | undefined =>
  BY_NAME.find(({ pattern }) => pattern.test(name))?.zone ?? BY_CITY.get(name);

const offsetZone = (minutes: number): Zone => `${minutes < 0 ? '-' : '+'}${clockText(Math.abs(minutes))}`;

export const ZONE_RULES: Rule[] = [
  rule('(?:utc|gmt) ?([+-])(0?\\d|1[0-4])(?::?([0-5]\\d))?', ([, sign, hours, minutes]) => ({
    zone: offsetZone((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes ?? 0))),
  })),
  rule(
    `(?:us )?(${ABBREVIATION})(?! european)(?:(?: standard| daylight| summer)? time)?`,
    ([, name = ''], { writerZone }) => {
      const isWriters = name === 'ist' && /Dublin|Jerusalem/.test(writerZone);
      return { zone: isWriters ? writerZone : zoneNamed(name) };
    },
  ),
  rule(
    '([a-z]{2,20}(?: [a-z]{2,20})??)(?: standard| daylight| summer| local)? time',
    ([, name = ''], { writerZone, readerZone }) => {
      const zone = /^(?:my|our)$/.test(name) ? writerZone : name === 'your' ? readerZone : zoneNamed(name);
      return zone ? { zone } : null;
    },
  ),
  rule('(?<=(?:\\d|[ap]m|noon) \\(?)(?:(?:new|los|san|hong|sao) )?[a-z]{4,20}', ([name = '']) =>
    BY_CITY.has(name) ? { zone: BY_CITY.get(name) } : null,
  ),
  rule(
    '(?:africa|america|asia|atlantic|australia|europe|indian|pacific)(?:/[a-z_]{2,30}){1,2}',
    ([name = ''], { written }) => (isZone(written) ? { zone: zoneNamed(cityOf(name)) ?? written } : null),
  ),
];

const knownZone = ({ people }: ReadingContext, email: string | undefined): Zone | undefined =>
  people.find((person) => person.email === email)?.timeZone;

/** The zone in which the writer's times are read, and how to tell the user so. */
export function writerZoneOf(
  { from, sentAt, utcOffset }: Message,
  context: ReadingContext,
): { zone: Zone; note: string } {
  const mine = context.me.timeZone;
  const known = context.own ? mine : knownZone(context, from.email);
  if (known) return { zone: known, note: zoneText(known) };
  // Exchange stamps +0000 on everyone's mail.
  if (!utcOffset || !sentAt || Math.abs(utcOffset) > 14 * 60)
    return { zone: mine, note: `${zoneText(mine)}, as the sender's zone is unknown` };
  const zone = inZone(sentAt, mine).offsetNanoseconds === utcOffset * 6e10 ? mine : offsetZone(utcOffset);
  return { zone, note: zoneText(zone) };
}

/** The zone meant by "your time". */
export const readerZoneOf = ({ to }: Message, context: ReadingContext): Zone =>
  (context.own ? knownZone(context, to[0]?.email) : undefined) ?? context.me.timeZone;
