import { digest } from '../../core/digest.ts';
import { path, quoted } from './client.ts';

// Extended properties are hidden from the user and stay in the mailbox. Radar finds its own things again by them.

const property = (name: string): string => `String {7c1f0b52-9d3e-4a67-b8a4-52e6c0d91f3b} Name ${name}`;

const KEY = property('RadarKey');
export const SEAL = property('RadarSeal');

export const keyMark = (key: string): { id: string; value: string } => ({ id: KEY, value: digest(key) });

export const withKey = (key: string): string =>
  path`$filter=${`singleValueExtendedProperties/any(p: p/id eq ${quoted(KEY)} and p/value eq '${digest(key)}')`}`;
