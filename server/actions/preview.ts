import type { Action, NewEvent, OutgoingMail } from '../../core/action.ts';
import { inZone, spokenTime } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';

const list = new Intl.ListFormat('en-GB');

const when = ({ start, end }: Span, zone: string): string =>
  `${spokenTime(start, zone)}–${inZone(end, zone).toPlainTime().toString({ smallestUnit: 'minute' })}`;

const mailWords = ({ subject, to, cc }: OutgoingMail): string => `“${subject}” to ${list.format([...to, ...cc])}`;

function eventWords({ subject, attendees, room, weeks, online, ...time }: NewEvent, zone: string): string {
  const details = [
    attendees.length > 0 && `with ${list.format(attendees)}`,
    room && `in ${room}`,
    online && 'online',
    weeks && `weekly, ${weeks} times`,
  ];
  return [`“${subject}” on ${when(time, zone)}`, ...details].filter(Boolean).join(', ');
}

const told = (attendees: string[]): string => (attendees.length > 0 ? `, and tell ${list.format(attendees)}` : '');

const RESPONSES = { accepted: 'Accept', tentative: 'Tentatively accept', declined: 'Decline' };

/** What an action will do, with times in the user's zone. */
export function preview(action: Action, zone: string): string {
  switch (action.do) {
    case 'draft':
      return `Leave a draft of ${mailWords(action.mail)}`;
    case 'discard':
      return "Remove Radar's unsent draft";
    case 'send':
      return `Send ${mailWords(action.mail)}`;
    case 'hold':
      return `Hold ${eventWords(action.event, zone)}`;
    case 'release':
      return 'Release a held time';
    case 'book':
      return `Book ${eventWords(action.event, zone)}`;
    case 'move': {
      const { entry, to } = action;
      const room = to.room === entry.room ? '' : `, ${to.room ? `in ${to.room}` : 'without a room'}`;
      return `Move “${entry.subject}” from ${when(entry, zone)} to ${when(to, zone)}${room}${told(entry.attendees)}`;
    }
    case 'cancel':
      return `Cancel “${action.entry.subject}” on ${when(action.entry, zone)}${told(action.entry.attendees)}`;
    case 'respond': {
      const counter = action.proposed ? `, and propose ${when(action.proposed, zone)}` : '';
      return `${RESPONSES[action.response]} “${action.entry.subject}” on ${when(action.entry, zone)}${counter}`;
    }
    case 'label':
      return action.types.length > 0
        ? `Categorise “${action.subject}” as ${list.format(action.types)}`
        : `Take Radar's categories off “${action.subject}”`;
    case 'todo':
      return `${action.item.done ? 'Tick off' : 'List'} “${action.item.title}” in To Do`;
  }
}
