import type { Remedy, Source } from '../../core/expectation.ts';
import type { Slot } from '../store/memory.ts';
import type { Response } from './net.ts';

/** `expected` adds up the chances that the net gave the tries. */
export interface Tally {
  of: Source;
  remedy: Remedy;
  tried: number;
  worked: number;
  expected: number;
}

/** How each remedy has fared with each source. */
export type TrackRecord = Record<string, Tally>;

export const TRACK_RECORD: Slot<TrackRecord> = { key: 'expectations.record', initial: {} };

/** The net's own figures weigh as much as this many successes. */
const PRIOR_WEIGHT = 3;

/** Above 1, it has worked more often than the net foresaw. */
export function efficacyOf(record: TrackRecord, of: Source, response: Response): number {
  const { worked = 0, expected = 0 } = record[`${of}.${response}`] ?? {};
  return (PRIOR_WEIGHT + worked) / (PRIOR_WEIGHT + expected);
}

export function withResult(
  record: TrackRecord,
  of: Source,
  remedy: Remedy,
  chance: number,
  success: boolean,
): TrackRecord {
  const id = `${of}.${remedy}`;
  const { tried = 0, worked = 0, expected = 0 } = record[id] ?? {};
  return {
    ...record,
    [id]: { of, remedy, tried: tried + 1, worked: worked + Number(success), expected: expected + chance },
  };
}
