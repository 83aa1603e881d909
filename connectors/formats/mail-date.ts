import type { Message } from '../../core/message.ts';
import { MINUTE, toInstant } from '../../core/time/instant.ts';

export type MailDate = Pick<Message, 'sentAt' | 'utcOffset'>;

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The names of RFC 5322 4.3, and others that have only one meaning, in hours east of UTC. */
const NAMED_ZONES = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
    ...{ bst: 1, cet: 1, met: 1, cest: 2, mest: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9, aest: 10, aedt: 11 },
  }),
);

const CLOCK = /(?<![\d+-])(\d{1,2}):(\d{1,2})(?::(\d{1,2})(?:\.\d+)?)?(?: ?([ap])m\b)?/;
const ISO_DAY = /\b(\d{4})[-/](\d{1,2})[-/](\d{1,2})/;
const OFFSET = /([+-])(\d{1,2}):?(\d{2})\b/;

function dayIn(text: string): [year: number, month: number, day: number] | undefined {
  const iso = ISO_DAY.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]) - 1, Number(iso[3])];
  // The last such word, since a weekday comes first and may look like a month: "mar" is Tuesday in Italian.
  const words = text.replace(/\(.*/, '').match(/[a-z]{3,}/g) ?? [];
  const month = words.map((word) => MONTHS.indexOf(word.slice(0, 3))).findLast((index) => index >= 0) ?? -1;
  const [day, year] = (text.match(/\d+/g) ?? []).map(Number);
  if (month < 0 || day === undefined || year === undefined) return undefined;
  if (year >= 1000) return [year, month, day];
  return [year + (year < 50 ? 2000 : 1900), month, day];
}

function offsetIn(text: string): number | null {
  const [, sign, hours, minutes] = OFFSET.exec(text) ?? [];
  if (sign) {
    const size = Number(hours) * 60 + Number(minutes);
    return size > 14 * 60 ? null : (sign === '-' ? -size : size) || 0;
  }
  const named = text.match(/[a-z]+/g)?.find((word) => NAMED_ZONES.has(word));
  return named ? (NAMED_ZONES.get(named) ?? 0) * 60 : null;
}

/** Reads a Date header. `Date.parse` would read one without a zone in this machine's, and makes dates out of anything. */
function parseMailDate(value: string): MailDate | undefined {
  const text = value.slice(0, 200).toLowerCase();
  const clock = CLOCK.exec(text);
  const afterClock = clock ? text.slice(clock.index + clock[0].length) : '';
  const date = dayIn(clock ? `${text.slice(0, clock.index)} ${afterClock.replace(OFFSET, '')}` : text);
  if (!date) return undefined;

  const [, hours = 0, minutes = 0, seconds = 0, half] = clock ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const wall = new Date(Date.UTC(...date, hour, Number(minutes), Math.min(Number(seconds), 59)));
  const exists = wall.getUTCMonth() === date[1] && wall.getUTCDate() === date[2] && Number(minutes) < 60;
  if (!exists || date[0] < 1971 || date[0] > 2200) return undefined;

  const utcOffset = offsetIn(afterClock);
  return { sentAt: toInstant(wall.getTime() - (utcOffset ?? 0) * MINUTE), utcOffset };
}

/** The Date header, or else the earliest stamp that a server left, whose offset says nothing of the sender. */
export function dateOf(headers: Message['headers']): MailDate {
  const stated = parseMailDate(headers.find(({ name }) => name === 'date' || name === 'sent')?.value ?? '');
  if (stated) return stated;
  for (const { name, value } of headers.toReversed()) {
    const stamp = /^(?:received|delivery-date)$/.test(name) && parseMailDate(value.slice(value.lastIndexOf(';') + 1));
    if (stamp) return { sentAt: stamp.sentAt, utcOffset: null };
  }
  return { sentAt: null, utcOffset: null };
}
