import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Damaged } from '../../core/message.ts';
import type { Zone } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { type CalendarFile, parseCalendar } from '../formats/calendar-file.ts';
import { undoSaving } from '../formats/charset.ts';
import { damaged } from './damage.ts';
import { readSlice } from './read-slice.ts';
import { HEAD_BYTES } from './sniff.ts';
import { SYSTEM_NAME } from './walk.ts';

const CALENDAR_NAME = /\.(?:ics|ical|icalendar)$/i;

/** Empty for what cannot be read, which is reported when it is loaded. */
function headOf(path: string): string {
  try {
    return statSync(path).isFile() ? undoSaving(readSlice(path, 0, HEAD_BYTES)).toString('latin1') : '';
  } catch {
    return '';
  }
}

/** A saved invitation is no calendar: loading it alone would make every other time look free. */
const isInvitation = (path: string): boolean => /^METHOD:(?! *PUBLISH)/im.test(headOf(path));

async function calendarsUnder(folder: string): Promise<string[]> {
  const found: string[] = [];
  // The walk for mail reports a folder that cannot be listed.
  for (const item of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, item.name);
    if (SYSTEM_NAME.test(item.name) || item.name === 'Attachments') continue;
    if (item.isDirectory()) found.push(...(await calendarsUnder(path)));
    else if (CALENDAR_NAME.test(path) && !isInvitation(path)) found.push(path);
  }
  return found.sort();
}

/** The calendar files among the paths and in their folders, and the paths that are left to read as mail. */
export async function findCalendars(paths: readonly string[]): Promise<{ calendars: string[]; others: string[] }> {
  const named = paths.filter((path) => {
    const head = headOf(path);
    return /^\s*BEGIN:VCALENDAR/i.test(head) || (head !== '' && CALENDAR_NAME.test(path));
  });
  const others = paths.filter((path) => !named.includes(path));
  const inFolders = await Promise.all(others.map(calendarsUnder));
  return { calendars: [...new Set([...inFolders.flat(), ...named])], others };
}

export function readCalendar(path: string, zone: Zone, within: Span): CalendarFile | Damaged {
  try {
    return parseCalendar(readSlice(path), zone, within);
  } catch (error) {
    return damaged(path, error);
  }
}
