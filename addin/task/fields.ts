import type { SchemaField } from '../../core/api/plug-ins.ts';
import type { Correction } from '../../core/api/tasks.ts';
import type { Task } from '../../core/task.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import { type Typed, withTyped } from '../plug-in/values.ts';
import { fromWallClock, toWallClock } from '../wording/wall-clock.ts';

/** A task as its form holds it. */
export interface Fields {
  description: string;
  type: string;
  dueDay: string;
  dueTime: string;
  minutes: string;
  /** One a line. */
  attendees: string;
}

/** Only the fields that the user touched, so that the rest still follow the server. */
export type Edits = Partial<Fields> & {
  /** What was typed into the fields of a type that a plug-in serves. */
  plugIn?: { type: string; fields: SchemaField[]; typed: Typed };
};

export type Editable = Pick<Task, 'description' | 'type' | 'due' | 'contents'>;
type Attendee = MeetingContents['attendees'][number];

export const BLANK_TASK: Editable = { description: '', type: 'request', due: null, contents: {} };

/** A day without a time, as in mail. */
const END_OF_BUSINESS = '17:00';

export const meetingOf = ({ type, contents }: Editable): Partial<MeetingContents> =>
  type === 'meeting' ? contents : {};

const writeAttendee = ({ name, email }: Attendee): string =>
  name && email ? `${name} <${email}>` : name || email || '';

function readAttendees(text: string): Attendee[] {
  // A comma parts two people only after an address: "Buy, Rick" is one.
  const entries = text.split(/[\n;]/).flatMap((line) => line.split(/(?<=@[^\s,]{1,255}),/));
  return entries.flatMap((entry) => {
    const words = entry.split(/[\s<>"]+/).filter(Boolean);
    const address = words.find((word) => word.includes('@'));
    const name = words.filter((word) => word !== address).join(' ');
    return words.length > 0 ? [{ name: name || undefined, email: address?.toLowerCase() }] : [];
  });
}

export function fieldsOf(task: Editable, zone: string): Fields {
  const { day, time } = task.due ? toWallClock(task.due, zone) : { day: '', time: '' };
  const { minutes, attendees = [] } = meetingOf(task);
  return {
    description: task.description,
    type: task.type,
    dueDay: day,
    dueTime: time,
    minutes: String(minutes ?? ''),
    attendees: attendees.map(writeAttendee).join('\n'),
  };
}

/** What really differs. The server protects whatever it is sent as typed by the user, so nothing else is sent. */
export function correctionOf(task: Editable, edits: Edits, zone: string): Correction {
  const before = fieldsOf(task, zone);
  const after = { ...before, ...edits };
  const changed = (...names: (keyof Fields)[]): boolean =>
    names.some((name) => after[name].trim() !== before[name].trim());

  const correction: Correction = {};
  if (changed('description')) correction.description = after.description.trim();
  if (changed('type')) correction.type = after.type;
  if (changed('dueDay', 'dueTime')) {
    correction.due = after.dueDay
      ? fromWallClock({ day: after.dueDay, time: after.dueTime || END_OF_BUSINESS }, zone)
      : null;
  }
  if (after.type === 'meeting' && changed('minutes', 'attendees')) {
    const minutes = Number(after.minutes) || undefined;
    correction.contents = { ...meetingOf(task), minutes, attendees: readAttendees(after.attendees) };
  }
  if (edits.plugIn?.type === after.type) {
    const held = after.type === task.type ? task.contents : {};
    const contents = withTyped(edits.plugIn.fields, correction.contents ?? held, edits.plugIn.typed, zone);
    if (JSON.stringify(contents) !== JSON.stringify(held)) correction.contents = contents;
  }
  return correction;
}
