import { isDeepStrictEqual } from 'node:util';
import type { Explanation, Reason } from '../../../core/api/history.ts';
import type { Settings } from '../../../core/settings.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import type { UserTables } from '../../store/store.ts';

function differing(before: object, after: object): string[] {
  const earlier = new Map(Object.entries(before));
  return Object.entries(after).flatMap(([name, value]) => (isDeepStrictEqual(value, earlier.get(name)) ? [] : name));
}

/** The names that a `settings.changed` event carries, such as `threshold` and `autonomy:book`. */
export const changedSettings = (before: Settings, after: Settings): string[] => [
  ...differing(before, after),
  ...differing(before.autonomy, after.autonomy).map((kind) => `autonomy:${kind}`),
];

/** The policy's last change to the limit on a setting. */
async function limitOn(read: UserTables, name: string, event: number, zone: string): Promise<Reason[]> {
  const term = name.startsWith('autonomy') ? 'maxAutonomy' : name === 'threshold' && 'minThreshold';
  const change = (await read.events.ofType('policy.changed')).findLast(
    ({ number, details }) => number < event && [details.terms].flat().includes(term),
  );
  return change ? [{ text: `Your organisation changed its limit on it on ${spokenTime(change.at, zone)}.` }] : [];
}

/** Who had last changed a setting when an event happened. */
export async function explainSetting(
  read: UserTables,
  name: string,
  event: number,
  zone: string,
): Promise<Explanation> {
  const names: unknown[] = name === 'threshold' || name === 'floor' ? [name, 'byType'] : [name];
  const change = (await read.events.ofType('settings.changed')).findLast(
    ({ number, details }) => number < event && [details.setting].flat().some((one) => names.includes(one)),
  );
  const text = 'That is how your settings stood then';
  const limit = await limitOn(read, name, event, zone);
  if (!change)
    return { text, because: limit.length > 0 ? limit : [{ text: 'It had not been changed since Radar was set up.' }] };
  const when = spokenTime(change.at, zone);
  const who =
    change.actor === 'user' ? `You set it on ${when}.` : `Radar set it on ${when}, after you had undone its work.`;
  return { text, because: [{ text: who }, ...limit] };
}
