import type { Comparison } from '../language/syntax.ts';
import { ADJECTIVES } from '../language/vocabulary.ts';
import { dayOf, isDuring, local, type Moment, minutesOfDay, shifted, timeOf, timesNamed } from './time.ts';
import { isA, keyOfValue, listOf, numberOf, type Time, textOf, type Value } from './values.ts';

export const foldedText = (text: string): string =>
  text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/[‘’]/g, "'");

/** Compares values as a person would: text in any letter case, and a time with a day, an hour or a weekday. */
export class Comparer {
  private readonly folded = new Map<string, string>();

  constructor(private readonly moment: Moment) {}

  private fold(value: Value): string {
    const text = typeof value === 'string' ? value : textOf(value, this.moment.zone);
    if (text.length < 40 && /^[!-~]*$/.test(text)) return text.toLowerCase();
    const folded = this.folded.get(text) ?? foldedText(text);
    this.folded.set(text, folded);
    return folded;
  }

  private againstTime(left: Time, right: Value): number | undefined {
    const { zone } = this.moment;
    const digits = typeof right === 'string' ? /^(\d\d?):(\d\d)$/.exec(right) : null;
    if (digits) return minutesOfDay(left.at, zone) - Number(digits[1]) * 60 - Number(digits[2]);
    if (isA('clock', right)) return minutesOfDay(left.at, zone) - right.minutes;
    // 1745 is a quarter to six.
    if (typeof right === 'number') return minutesOfDay(left.at, zone) - Math.floor(right / 100) * 60 - (right % 100);
    const other = isA('length', right)
      ? shifted({ kind: 'time', at: this.moment.now }, right, zone)
      : timeOf(right, this.moment);
    if (!other) return undefined;
    return left.day || other.day ? dayOf(left.at, zone).at - dayOf(other.at, zone).at : left.at - other.at;
  }

  /** Below 0 if the left comes first. Undefined if the two cannot be put in order. */
  order(left: Value, right: Value): number | undefined {
    if (isA('time', left)) return this.againstTime(left, right);
    if (isA('time', right)) return [this.againstTime(right, left)].map((order) => order && -order)[0];
    if (isA('clock', left) && isA('clock', right)) return left.minutes - right.minutes;
    const [a, b] = [numberOf(left), isA('clock', right) ? right.minutes / 60 : numberOf(right)];
    if (a !== undefined && b !== undefined) return a - b;
    const [high, low] = [right, left].map((one) => ADJECTIVES.priority.indexOf(String(one)));
    if (high !== undefined && low !== undefined && high >= 0 && low >= 0) return high - low;
    return typeof left === 'string' && typeof right === 'string'
      ? this.fold(left).localeCompare(this.fold(right))
      : undefined;
  }

  equal(left: Value, right: Value): boolean {
    if (typeof left === 'string' && typeof right === 'string') return this.fold(left) === this.fold(right);
    if (Array.isArray(left) && Array.isArray(right) && left.length === 0) return right.length === 0;
    if (Array.isArray(left)) return left.some((one) => this.equal(one, right));
    if (Array.isArray(right)) return right.some((one) => this.equal(left, one));
    if (isA('thing', right))
      return right.holds?.(left) ?? (isA('thing', left) ? left.id === right.id : this.equal(right, left));
    if (isA('thing', left)) return typeof right === 'string' && (left.answersTo?.(this.fold(right)) ?? false);
    const times = typeof right === 'string' ? timesNamed(right) : right;
    if (isA('times', times)) {
      if (isA('time', left))
        return isDuring(left.at, left.day ? { weekdays: times.weekdays } : times, this.moment.zone);
      if (isA('clock', left)) return left.minutes >= (times.from ?? 0) && left.minutes < (times.until ?? Infinity);
      const named = typeof left === 'string' ? timesNamed(left) : left;
      return (
        isA('times', named) &&
        (named.name === times.name || (named.weekdays?.every((day) => times.weekdays?.includes(day)) ?? false))
      );
    }
    if (typeof left === 'boolean' || typeof right === 'boolean')
      return (
        this.fold(left).replace('true', 'yes').replace('false', 'no') ===
        this.fold(right).replace('true', 'yes').replace('false', 'no')
      );
    return this.order(left, right) === 0 || keyOfValue(left) === keyOfValue(right);
  }

  private contains(whole: Value, part: Value): boolean {
    if (Array.isArray(part)) return part.some((one) => this.contains(whole, one));
    if (Array.isArray(whole))
      return whole.some((one) => this.equal(one, part) || (typeof part === 'string' && this.contains(one, part)));
    if (isA('thing', whole)) return whole.holds?.(part) ?? whole.mentions?.(this.fold(part)) ?? false;
    return this.fold(whole).includes(this.fold(part));
  }

  private isIn(member: Value, set: Value): boolean {
    return (
      this.equal(member, set) || (typeof member === 'string' && typeof set === 'string' && this.contains(set, member))
    );
  }

  private between(value: Value, [from, until]: Value[]): boolean | undefined {
    if (from === undefined || until === undefined) return undefined;
    const { zone } = this.moment;
    const day = (one: Value): Value => (isA('times', one) && one.weekdays?.[0]) || one;
    const subject = isA('times', from) ? (isA('time', value) ? local(value.at, zone).dayOfWeek : day(value)) : value;
    const [low, high] = [this.order(subject, day(from)), this.order(subject, day(until))];
    if (low === undefined || high === undefined) return undefined;
    // Between 22:00 and 06:00 runs over midnight.
    return isA('clock', from) && isA('clock', until) && from.minutes > until.minutes
      ? low >= 0 || high <= 0
      : low >= 0 && high <= 0;
  }

  /** An address stands for its person, so that "ends with" can test it. */
  private edge(left: Value, right: Value, method: 'startsWith' | 'endsWith'): boolean {
    const texts = listOf(left).flatMap((one) =>
      isA('thing', one) && one.type === 'person' ? (one.read?.('address') ?? []) : one,
    );
    return texts.some((text) => listOf(right).some((part) => this.fold(text)[method](this.fold(part))));
  }

  /** The same as `holds`, for many words that are already folded. */
  matcher(left: Value | undefined, comparison: Comparison): (words: string) => boolean {
    if (isA('thing', left) && comparison === 'equals') return (words) => left.answersTo?.(words) ?? false;
    if (typeof left !== 'string') return (words) => this.holds(left, comparison, words) ?? false;
    const text = this.fold(left);
    if (comparison === 'equals') return (words) => text === words;
    if (comparison === 'contains') return (words) => text.includes(words);
    return (words) => (comparison === 'starts' ? text.startsWith(words) : text.endsWith(words));
  }

  /** Undefined when it cannot be told. */
  holds(left: Value | undefined, comparison: Comparison, right: Value | undefined): boolean | undefined {
    if (comparison === 'known') return left !== undefined;
    if (comparison === 'empty') return listOf(left).every((one) => one === '');
    if (left === undefined || right === undefined) return undefined;
    switch (comparison) {
      case 'equals':
        return this.equal(left, right);
      case 'contains':
        return this.contains(left, right);
      case 'starts':
      case 'ends':
        return this.edge(left, right, `${comparison}With`);
      case 'between':
        return this.between(left, listOf(right));
      case 'in':
        return this.isIn(left, right);
      case 'within':
        return isA('length', right) ? this.holds(left, 'at most', right) : this.isIn(left, right);
      default: {
        const order = this.order(Array.isArray(left) ? left.length : left, right);
        return order === undefined
          ? undefined
          : { less: order < 0, more: order > 0, 'at most': order <= 0, 'at least': order >= 0 }[comparison];
      }
    }
  }
}
