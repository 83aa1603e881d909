import type { Action } from '../../core/action.ts';
import type { Span } from '../../core/time/spans.ts';
import { fromWallClock, toWallClock } from '../wording/wall-clock.ts';

/** What can be edited of an action, as its form holds it. Times are `2027-03-12T17:00` in the user's zone. */
export type StepFields = Partial<Record<FieldName, string>>;
export type FieldName = 'to' | 'cc' | 'attendees' | 'subject' | 'start' | 'end' | 'text' | 'note';

const written = (addresses: string[]): string => addresses.join(', ');

export const addressesIn = (text: string): string[] => [
  ...new Set(
    text
      .toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean),
  ),
];

function timesOf({ start, end }: Span, zone: string): StepFields {
  const local = (instant: string): string => Object.values(toWallClock(instant, zone)).join('T');
  return { start: local(start), end: local(end) };
}

export function stepFieldsOf(action: Action, zone: string): StepFields {
  if ('mail' in action) {
    const { to, cc, subject, text } = action.mail;
    return { to: written(to), cc: written(cc), subject, text };
  }
  if ('event' in action) {
    const { attendees, subject, note = '' } = action.event;
    const times = timesOf(action.event, zone);
    return action.do === 'hold' ? { subject, ...times } : { attendees: written(attendees), subject, ...times, note };
  }
  if (action.do === 'move') return timesOf(action.to, zone);
  return action.do === 'cancel' ? { note: action.note ?? '' } : {};
}

/** Only what differs is replaced, so that an untouched action goes back exactly as it came. */
export function withEdits(action: Action, edits: StepFields, zone: string): Action {
  const before = stepFieldsOf(action, zone);
  function changed<Name extends FieldName, Value>(
    names: Name[],
    read: (text: string) => Value,
  ): { [Key in Name]?: Value } {
    const changes: { [Key in Name]?: Value } = {};
    for (const name of names) {
      const typed = edits[name];
      if (name in before && typed !== undefined && typed !== before[name]) changes[name] = read(typed);
    }
    return changes;
  }
  const times = changed(['start', 'end'], (local) =>
    fromWallClock({ day: local.slice(0, 10), time: local.slice(11) }, zone),
  );

  if ('mail' in action) {
    const mail = { ...action.mail, ...changed(['to', 'cc'], addressesIn), ...changed(['subject', 'text'], String) };
    return { ...action, mail };
  }
  if ('event' in action) {
    const words = { ...changed(['attendees'], addressesIn), ...changed(['subject', 'note'], String) };
    return { ...action, event: { ...action.event, ...words, ...times } };
  }
  if (action.do === 'move') return { ...action, to: { ...action.to, ...times } };
  return action.do === 'cancel' ? { ...action, ...changed(['note'], String) } : action;
}

/** Moving the start takes the end along, as in a calendar. */
export function withStart({ start = '', end = '' }: StepFields, moved: string): StepFields {
  const asTime = (local: string): number => Date.parse(`${local}Z`);
  const movedEnd = asTime(moved) + asTime(end) - asTime(start);
  return Number.isNaN(movedEnd)
    ? { start: moved }
    : { start: moved, end: new Date(movedEnd).toISOString().slice(0, 16) };
}
