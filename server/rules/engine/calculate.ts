import { WEEKDAYS } from '../../../core/time/local-time.ts';
import type { Operator } from '../language/syntax.ts';
import { atClock, dayOf, local, MIDNIGHT, type Moment, minutesOfDay, shifted, timeOf, timesNamed } from './time.ts';
import { isA, type Length, listOf, minutes, numberOf, type Time, textOf, type Value } from './values.ts';

const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

/** A bare number beside a time is minutes. */
function lengthOf(value: Value, sign: number): Length | undefined {
  if (isA('length', value)) return { ...value, amount: sign * value.amount };
  return typeof value === 'number' ? minutes(sign * value) : undefined;
}

function sum(left: Value, right: Value, sign: number, moment: Moment): Value | undefined {
  const [length, { zone }] = [lengthOf(right, sign), moment];
  if (isA('time', left) && isA('time', right)) return sign < 0 ? minutes((left.at - right.at) / 60_000) : undefined;
  if (isA('clock', left) && length)
    return {
      kind: 'clock',
      minutes: (((left.minutes + Math.round(numberOf(length) ?? 0)) % MIDNIGHT) + MIDNIGHT) % MIDNIGHT,
    };
  const time = length && timeOf(left, moment);
  if (time && length) return shifted(time, length, zone);
  if (isA('time', right) && isA('length', left) && sign > 0) return shifted(right, left, zone);
  if (isA('length', left) && length?.unit === left.unit) return { ...left, amount: left.amount + length.amount };
  const [a, b] = [numberOf(left), numberOf(right)];
  if (a !== undefined && b !== undefined)
    return isA('length', left) || isA('length', right) ? minutes(a + sign * b) : finite(a + sign * b);
  if (sign < 0) return undefined;
  return Array.isArray(left) ? [...left, ...listOf(right)] : textOf(left, zone) + textOf(right, zone);
}

export function operate(operator: Operator, left: Value, right: Value, moment: Moment): Value | undefined {
  if (operator === '+' || operator === '-') return sum(left, right, operator === '+' ? 1 : -1, moment);
  if (operator === 'after' || operator === 'before') return sum(right, left, operator === 'after' ? 1 : -1, moment);
  if (operator === 'at') {
    const day = timeOf(left, moment);
    return day && isA('clock', right) ? atClock(day, right.minutes, moment.zone) : undefined;
  }
  const [a, b] = [numberOf(left), numberOf(right)];
  const result = a === undefined || b === undefined ? undefined : finite(operator === '*' ? a * b : a / b);
  const isLength = isA('length', left) !== isA('length', right);
  return result !== undefined && isLength ? minutes(result) : result;
}

const numbersIn = (values: Value[]): number[] => values.flat().flatMap((one) => numberOf(one) ?? []);

export function callFunction(name: string, values: Value[], { zone }: Moment): Value | undefined {
  const texts = values.map((one) => textOf(one, zone));
  const [first = '', second = '', third = ''] = texts;
  const part = (text: string, start: string, count: string): string =>
    text.slice(Math.max(Number(start) - 1, 0)).slice(0, Number(count));
  switch (name) {
    case 'concat':
      return texts.join('');
    case 'substr':
      return part(third, first, second);
    case 'substring':
      return part(first, second, third);
    case 'lowercase':
      return first.toLowerCase();
    case 'uppercase':
      return first.toUpperCase();
    case 'item':
      return listOf(values[1])[Number(first) - 1];
    case 'trim':
      return first.trim();
    case 'replace':
      return second ? first.split(second, 1000).join(third) : first;
    case 'length':
      return measure('length', values[0] ?? '');
    case 'number':
      return numberOf(/-?\d[\d,]*(?:\.\d+)?/.exec(first)?.[0].replaceAll(',', ''));
    case 'round':
      return finite(Math.round(numberOf(values[0]) ?? Number.NaN));
    default:
      return finite((name === 'min' ? Math.min : Math.max)(...numbersIn(values)));
  }
}

/** "The number of", "the first of" and their kin. */
export function measure(name: string, value: Value): Value | undefined {
  const items = listOf(value);
  if (name === 'first' || name === 'last') return items.at(name === 'first' ? 0 : -1);
  if (name === 'sum') return numbersIn(items).reduce((total, one) => total + one, 0);
  if (!['number', 'count', 'size', 'length'].includes(name)) return undefined;
  return typeof value === 'string' && name !== 'number' && name !== 'count' ? value.length : items.length;
}

export function partOfTime(name: string, time: Time, { zone }: Moment): Value | undefined {
  const parts = local(time.at, zone);
  if (name === 'weekday') return timesNamed(WEEKDAYS[parts.dayOfWeek - 1] ?? '');
  if (name === 'time of day') return { kind: 'clock', minutes: minutesOfDay(time.at, zone) };
  if (name === 'date') return { ...dayOf(time.at, zone), live: time.live };
  if (name === 'month') return parts.toPlainDate().toLocaleString('en', { month: 'long' });
  return name === 'hour' || name === 'minute' || name === 'year' ? parts[name] : undefined;
}
