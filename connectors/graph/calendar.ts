import type { Event, MailboxSettings } from '@microsoft/microsoft-graph-types';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { CalendarPort } from '../../core/ports/connector.ts';
import { DAY, elapsed, later } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { overlaps } from '../../core/time/spans.ts';
import { ianaZone } from '../formats/zone-names.ts';
import { EVENT_FIELDS, isFloating, toEntry } from './calendar-entry.ts';
import { type Graph, path } from './client.ts';
import { orMissing } from './failures.ts';

export const eventById = (graph: Graph, id: string): Promise<Event | null> =>
  graph.get<Event>(`${path`~/events/${id}`}?$select=${EVENT_FIELDS}`).catch(orMissing);

export function calendar(graph: Graph): CalendarPort {
  async function userZone(): Promise<Zone | undefined> {
    if (graph.options.timeZone || !graph.may('settings')) return graph.options.timeZone;
    return ianaZone((await graph.get<MailboxSettings>('~/mailboxSettings')).timeZone ?? '');
  }

  async function toEntries(events: Event[]): Promise<CalendarEntry[]> {
    const zone = events.some(isFloating) ? await userZone() : undefined;
    return events.map((event) => toEntry(event, zone));
  }

  return {
    async entries(span) {
      // Graph may place an all-day entry in another zone than the user's, so a day more is read at each end.
      const view = path`~/calendarView?startDateTime=${later(span.start, -DAY)}&endDateTime=${later(span.end, DAY)}`;
      const events = await graph.all<Event>(`${view}&$select=${EVENT_FIELDS}`);
      const entries = await toEntries([...new Map(events.map((event) => [event.id, event])).values()]);
      return entries.filter((entry) => overlaps(entry, span)).sort((a, b) => elapsed(b.start, a.start));
    },

    async get(id) {
      const event = await eventById(graph, id);
      return (await toEntries(event ? [event] : []))[0] ?? null;
    },
  };
}
