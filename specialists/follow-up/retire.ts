import { DAY, later, latest } from '../../core/time/instant.ts';
import { KEYS, type Turn } from './followed.ts';

/** Days without mail or a touch, counted from its due date if that is later. */
const QUIET_DAYS = { confirmed: 30, unconfirmed: 14, imported: 14 };

/** A stale task costs more than a missed one, so one that nobody has touched for long is put away where it can be found. */
export function retire({ task, mail, context: { now, asOf }, effects }: Turn): void {
  const touched = task.pinned ? now : (task.contents.touchedAt ?? (mail.length === 0 ? task.created : ''));
  const isImported = !touched && mail.every(({ backlog }) => backlog);
  const days = QUIET_DAYS[task.state === 'CREATED' ? 'unconfirmed' : isImported ? 'imported' : 'confirmed'];
  const at = later(
    [touched, task.due ?? '', task.snoozedUntil ?? '', mail.at(-1)?.sentAt ?? ''].reduce(latest),
    days * DAY,
  );
  if (at <= asOf)
    effects.push({ kind: 'finish', state: 'CANCELLED', reason: `Retired after ${days} quiet days`, retired: true });
  // An export stands still, so nothing in it grows older.
  else if (at > now) effects.push({ kind: 'wake', key: KEYS.retire, at });
}
