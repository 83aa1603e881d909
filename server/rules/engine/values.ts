import { toInstant } from '../../../core/time/instant.ts';
import { spokenTime, type Zone } from '../../../core/time/local-time.ts';
import { clockText, lengthText, numberText } from '../language/print.ts';
import type { Unit } from '../language/syntax.ts';

/** `day` stands for a whole day, whose midnight `at` is. `live` moves with the clock. */
export interface Time {
  kind: 'time';
  at: number;
  day?: boolean;
  live?: boolean;
}

export interface Length {
  kind: 'length';
  amount: number;
  unit: Unit;
}

/** Times that come round. Monday is 1, and hours are minutes of the day. */
export interface Times {
  kind: 'times';
  name: string;
  weekdays?: number[];
  from?: number;
  until?: number;
}

/** An object. One of Radar's own answers for some attributes itself, and the engine keeps any others. */
export interface Thing {
  kind: 'thing';
  id: string;
  type: string;
  /** What it is called in a notice. */
  title: string;
  owns?(name: string): boolean;
  read?(name: string): Value | undefined;
  /** The value as it would be kept, or undefined if this attribute cannot be given it. */
  accept?(name: string, value: Value): Value | undefined;
  /** Whether it answers to these words: an address, a name, "overdue". */
  answersTo?(words: string): boolean;
  mentions?(words: string): boolean;
  /** For a body of people. */
  holds?(member: Value): boolean;
}

export type Value =
  string | number | boolean | Time | Length | { kind: 'clock'; minutes: number } | Times | Thing | Value[];

type Tagged = Extract<Value, { kind: string }>;

export const isA = <Kind extends Tagged['kind']>(
  kind: Kind,
  value: Value | undefined,
): value is Extract<Tagged, { kind: Kind }> =>
  typeof value === 'object' && !Array.isArray(value) && value.kind === kind;

export const listOf = (value: Value | undefined): Value[] =>
  Array.isArray(value) ? value : value === undefined ? [] : [value];

const MINUTES: Record<Unit, number> = {
  minute: 1,
  hour: 60,
  day: 1440,
  'working day': 1440,
  week: 10_080,
  month: 43_200,
};

/** A length in minutes, or text that is a number. */
export function numberOf(value: Value | undefined): number | undefined {
  if (typeof value === 'number') return value;
  if (isA('length', value)) return value.amount * MINUTES[value.unit];
  return typeof value === 'string' && /^\s*-?\d+(?:\.\d+)?\s*$/.test(value) ? Number(value) : undefined;
}

export const minutes = (amount: number): Length => ({ kind: 'length', amount, unit: 'minute' });

export function textOf(value: Value, zone: Zone): string {
  if (Array.isArray(value)) return value.map((one) => textOf(one, zone)).join(', ');
  if (typeof value === 'number') return numberText(Math.round(value * 1e4) / 1e4);
  if (typeof value !== 'object') return typeof value === 'string' ? value : value ? 'yes' : 'no';
  switch (value.kind) {
    case 'time':
      return spokenTime(toInstant(value.at), zone).replace(value.day ? /,.*/ : /$^/, '');
    case 'length':
      return lengthText(Math.round(value.amount * 100) / 100, value.unit);
    case 'clock':
      return clockText(value.minutes);
    case 'times':
      return value.name;
    case 'thing':
      return value.title;
  }
}

const LONGEST_SHOWN = 120;

/** For explanations: text in quotes, and never a whole mail. */
export function shown(value: Value | undefined, zone: Zone): string {
  if (value === undefined) return 'not known';
  const text = textOf(value, zone);
  const short = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  return typeof value === 'string' ? `“${short}”` : short || 'nothing';
}

/** Equal for equal values, and the same from one moment to the next. */
export function keyOfValue(value: Value | undefined): string {
  if (Array.isArray(value)) return `(${value.map(keyOfValue).join()})`;
  if (typeof value !== 'object') return String(value);
  return value.kind === 'thing'
    ? value.id
    : value.kind === 'time'
      ? value.live
        ? 'now'
        : `@${value.at}`
      : JSON.stringify(value);
}

/** What can be stored: another object is kept by its name. */
export function plain(value: Value): Value {
  if (Array.isArray(value)) return value.map(plain);
  if (isA('time', value)) return { kind: 'time', at: value.at, ...(value.day && { day: true }) };
  if (!isA('thing', value)) return value;
  const address = value.type === 'person' ? value.read?.('address') : undefined;
  return address ?? value.title;
}
