import { Temporal } from 'temporal-polyfill';
import { Refusal } from '../errors.ts';
import { DAY, type Instant, MINUTE, toInstant } from './instant.ts';
import type { Zone } from './local-time.ts';
import { localInstant } from './patterns.ts';

// Dates and times as tables hold them, whichever spreadsheet saved them.

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const CLOCK = /(?<![\d:+-])(\d{1,2}):(\d{2})(?::\d{2}(?:\.\d+)?)?(?:\s*([ap])\.?m\b\.?)?/i;
const OFFSET = /^\s*(Z|UTC|[+-]\d{2}:?\d{2})$/i;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{2})\b/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Excel counts days from here. */
const SERIAL_START = Date.UTC(1899, 11, 30);

/** Day or month first, if any of the cells settles it. Dates with dots always have the day first. */
export function orderIn(cells: string[]): DateOrder | undefined {
  for (const cell of cells) {
    const [, first, mark, second] = YEAR_LAST.exec(cell.trim()) ?? [];
    if (Number(first) > 12 || mark === '.') return 'dmy';
    if (Number(second) > 12) return 'mdy';
  }
  return undefined;
}

function fieldsOf(date: string, order: DateOrder | undefined): (string | number | undefined)[] {
  const yearFirst = /^(\d{4})[-/.]?(\d{1,2})[-/.]?(\d{1,2})$/.exec(date);
  if (yearFirst) return yearFirst.slice(1);
  const [whole, first, , second, year] = YEAR_LAST.exec(date) ?? [];
  if (whole === date) {
    if (!order && Number(first) !== Number(second))
      throw new Refusal('invalid', `“${date}” could have the day or the month first`);
    return order === 'mdy' ? [year, first, second] : [year, second, first];
  }
  const month = MONTHS.findIndex((name) => new RegExp(`(?<![a-z])${name}`, 'i').test(date)) + 1;
  const numbers = date.match(/\d+/g) ?? [];
  const [day, named] = numbers[0]?.length === 4 ? numbers.toReversed() : numbers;
  return numbers.length === 2 ? [named, month, day] : [];
}

/** The instant that a cell names. Without an offset of its own, it is read in `zone`. */
export function readWrittenTime(cell: string, zone: Zone, order?: DateOrder): Instant {
  const text = cell.normalize('NFKC').trim().replace(/^'/, '');
  if (/^\d{5}(?:[.,]\d+)?$/.test(text)) {
    const minutes = Math.round((Number(text.replace(',', '.')) * DAY) / MINUTE);
    return readWrittenTime(toInstant(SERIAL_START + minutes * MINUTE).slice(0, 16), zone);
  }
  const unreadable = new Refusal('invalid', `“${cell}” is not a date and time such as 2027-06-14T09:00`);
  const clock = CLOCK.exec(text);
  const rest = clock ? text.slice(clock.index + clock[0].length) : '';
  const offset = OFFSET.exec(rest)?.[1];
  if (!clock || (rest && !offset)) throw unreadable;
  const [, hours, minute, half] = clock;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const date = text.slice(0, clock.index).replace(/(?:(?<=\d)T|[\s,]+(?:at )?)$/, '');
  const [year = Number.NaN, month = 0, day = 0] = fieldsOf(date, order).map(Number);
  try {
    const fields = { year: year < 100 ? 2000 + year : year, month, day, hour, minute: Number(minute) };
    const [onDay = '', time = ''] = Temporal.PlainDateTime.from(fields, { overflow: 'reject' }).toString().split('T');
    return localInstant(onDay, time, offset?.replace(/^z$/i, 'UTC') ?? zone);
  } catch {
    throw unreadable;
  }
}
