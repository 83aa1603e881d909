import type { CalendarEntry } from '../../core/calendar.ts';
import { isMe } from '../../core/person.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import type { Span } from '../../core/time/spans.ts';
import { called } from './wording.ts';

export interface Diary {
  /** In time order, less what was cancelled or is only held. Null when Radar has no calendar to read. */
  entries: CalendarEntry[] | null;
  /** Says so if the calendar could not be read, since that is not the same as an empty one. */
  remarks: string[];
}

export async function diaryOf(span: Span, context: SpecialistContext): Promise<Diary> {
  try {
    const entries = (await context.calendar(span))?.filter(({ status }) => status === 'confirmed');
    return { entries: entries?.sort((a, b) => a.start.localeCompare(b.start)) ?? null, remarks: [] };
  } catch (error) {
    if (!(error instanceof PortFailure)) throw error;
    return { entries: null, remarks: [`The calendar could not be read, so meetings are missing. ${error.message}`] };
  }
}

export const othersIn = ({ organizer, attendees }: CalendarEntry, { me }: SpecialistContext): string[] =>
  [...new Set([organizer, ...attendees])].filter((email) => email && !isMe(me, email));

/** It is with other people, and the user has not declined it. */
export const isMeeting = (entry: CalendarEntry, context: SpecialistContext): boolean =>
  !entry.allDay && entry.showAs !== 'free' && othersIn(entry, context).length > 0;

/** Only the first few are ever named, so only they are looked up. */
export const namesOf = (emails: string[], { knowledge }: SpecialistContext): Promise<string[]> =>
  Promise.all(emails.map(async (email, index) => (index < 3 ? called(await knowledge.person(email)) : email)));
