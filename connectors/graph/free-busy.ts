import type { WorkingHours as GraphHours, ScheduleInformation } from '@microsoft/microsoft-graph-types';
import type { Availability, ShowAs, WorkingHours } from '../../core/calendar.ts';
import type { FreeBusyPort } from '../../core/ports/connector.ts';
import { DAY, earliest, elapsed, later, latest, MINUTE } from '../../core/time/instant.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';
import { ianaZone } from '../formats/zone-names.ts';
import { showAsOf } from './calendar-entry.ts';
import type { Graph } from './client.ts';
import { fromGraphTime, inUtc, WEEKDAYS } from './times.ts';

const MOST_ADDRESSES = 20;
const LONGEST_WINDOW = 40 * DAY;
const SLOT_MINUTES = 15;
/** The digits of `availabilityView`. Working elsewhere was 4 and is now 0. */
const DIGITS: ShowAs[] = ['free', 'tentative', 'busy', 'away', 'free'];

type Block = Span & { showAs: ShowAs };

function windowsOf(span: Span): Span[] {
  const count = Math.max(1, Math.ceil(elapsed(span.start, span.end) / LONGEST_WINDOW));
  return Array.from({ length: count }, (_, index) => {
    const start = later(span.start, index * LONGEST_WINDOW);
    // Graph refuses a window that is shorter than a slot.
    return {
      start,
      end: latest(earliest(later(start, LONGEST_WINDOW), span.end), later(start, SLOT_MINUTES * MINUTE)),
    };
  });
}

/** The exact items where the calendar shares them, and otherwise the slots. */
function blocksOf({ scheduleItems, availabilityView }: ScheduleInformation, window: Span): Block[] {
  if (scheduleItems?.length) {
    return scheduleItems.map(({ start, end, status }) => ({
      start: fromGraphTime(start),
      end: fromGraphTime(end),
      showAs: showAsOf(status),
    }));
  }
  const slot = (index: number): string => later(window.start, index * SLOT_MINUTES * MINUTE);
  return [...(availabilityView ?? '').matchAll(/(\d)\1*/g)].map(({ 0: run, 1: digit, index }) => ({
    start: slot(index),
    end: slot(index + run.length),
    showAs: DIGITS[Number(digit)] ?? 'busy',
  }));
}

/** Hours in a custom zone, which has no name, count as not known. */
function hoursOf(hours?: GraphHours | null): WorkingHours | undefined {
  const zone = ianaZone(hours?.timeZone?.name ?? '');
  if (!zone || !hours?.startTime || !hours.endTime || !hours.daysOfWeek?.length) return undefined;
  const weekdays = hours.daysOfWeek.map((day) => WEEKDAYS.indexOf(day) + 1).sort();
  return { weekdays, from: hours.startTime.slice(0, 5), until: hours.endTime.slice(0, 5), zone };
}

function availabilityOf(email: string, span: Span, answers: [Span, ScheduleInformation[]][]): Availability {
  const blocks = new Map<string, Block>();
  let hours: WorkingHours | undefined;
  for (const [window, schedules] of answers) {
    const schedule = schedules.find(({ scheduleId }) => scheduleId?.toLowerCase() === email.toLowerCase());
    // An error comes inside a reply that says all is well.
    if (!schedule || schedule.error || !(schedule.availabilityView || schedule.scheduleItems?.length)) {
      return { email, unknown: 'Microsoft 365 does not show this calendar.' };
    }
    for (const block of blocksOf(schedule, window)) blocks.set(JSON.stringify(block), block);
    hours ??= hoursOf(schedule.workingHours);
  }
  const busy = [...blocks.values()]
    .flatMap(({ showAs, ...time }) => (showAs !== 'free' && overlaps(time, span) ? { ...time, showAs } : []))
    .sort((a, b) => elapsed(b.start, a.start));
  return { email, busy, ...(hours && { hours }) };
}

export function freeBusy(graph: Graph): FreeBusyPort {
  async function schedulesIn(window: Span, emails: string[]): Promise<[Span, ScheduleInformation[]]> {
    const schedules: ScheduleInformation[] = [];
    for (let first = 0; first < emails.length; first += MOST_ADDRESSES) {
      const question = {
        schedules: emails.slice(first, first + MOST_ADDRESSES),
        startTime: inUtc(window.start),
        endTime: inUtc(window.end),
        availabilityViewInterval: SLOT_MINUTES,
      };
      schedules.push(...(await graph.ask<ScheduleInformation>('~/calendar/getSchedule', question)));
    }
    return [window, schedules];
  }

  return {
    async of(emails, span) {
      const answers = await Promise.all(windowsOf(span).map((window) => schedulesIn(window, [...new Set(emails)])));
      return emails.map((email) => availabilityOf(email, span, answers));
    },
  };
}
