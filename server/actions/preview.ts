import { type Action, isHousekeeping, type NewEvent, type OutgoingMail } from '../../core/action.ts';
import { changesInWords } from '../../core/register.ts';
import { inZone, spokenTime } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { counted, listed } from '../../core/wording.ts';
import type { Names } from './names.ts';

const when = ({ start, end }: Span, zone: string): string =>
  `${spokenTime(start, zone)}–${inZone(end, zone).toPlainTime().toString({ smallestUnit: 'minute' })}`;

const called = (emails: string[], names: Names): string => listed(emails.map((one) => names.get(one) ?? one));

const lacking = (some: string[], others: string[]): string[] => some.filter((one) => !others.includes(one));

const mailWords = ({ subject, to, cc }: OutgoingMail, names: Names): string =>
  `“${subject}” to ${called([...to, ...cc], names)}`;

function eventWords(
  { subject, attendees, room, weeks, online, ...time }: NewEvent,
  zone: string,
  names: Names,
): string {
  const details = [
    attendees.length > 0 && `with ${called(attendees, names)}`,
    room && `in ${called([room], names)}`,
    online && 'online',
    weeks && `weekly, ${weeks} times`,
  ];
  return [`“${subject}” on ${when(time, zone)}`, ...details].filter(Boolean).join(', ');
}

const RESPONSES = {
  accepted: ['Accept', 'Accepted'],
  tentative: ['Tentatively accept', 'Tentatively accepted'],
  declined: ['Decline', 'Declined'],
} as const;

/** What an action will do, or has done, with times in the user's zone. */
export function preview(action: Action, zone: string, names: Names = new Map(), isDone = false): string {
  const verb = (will: string, did: string): string => (isDone ? did : will);
  const told = (attendees: string[]): string =>
    attendees.length > 0 ? `, and ${verb('tell', 'told')} ${called(attendees, names)}` : '';
  switch (action.do) {
    case 'draft':
      return `${verb('Leave', 'Left')} a draft of ${mailWords(action.mail, names)}`;
    case 'discard':
      return "Remove Radar's unsent draft";
    case 'send':
      return `${verb('Send', 'Sent')} ${mailWords(action.mail, names)}`;
    case 'hold':
      return `${verb('Hold', 'Held')} ${when(action.event, zone)} in your calendar`;
    case 'release':
      return 'Free a time that Radar held';
    case 'book':
      return `${verb('Book', 'Booked')} ${eventWords(action.event, zone, names)}`;
    case 'move': {
      const { entry, to } = action;
      const room = to.room === entry.room ? '' : `, ${to.room ? `in ${called([to.room], names)}` : 'without a room'}`;
      const after = to.attendees ?? entry.attendees;
      const [added, dropped] = [lacking(after, entry.attendees), lacking(entry.attendees, after)];
      const people = [
        added.length > 0 ? `, with ${called(added, names)} as well` : '',
        dropped.length > 0 ? `, without ${called(dropped, names)}` : '',
      ].join('');
      if ((room || people) && when(entry, zone) === when(to, zone))
        return `${verb('Keep', 'Kept')} “${entry.subject}” on ${when(to, zone)}, but${(room + people).slice(1)}${told(entry.attendees)}`;
      const change = to.start === entry.start ? verb('Change', 'Changed') : verb('Move', 'Moved');
      return `${change} “${entry.subject}” from ${when(entry, zone)} to ${when(to, zone)}${room}${people}${told(entry.attendees)}`;
    }
    case 'cancel':
      return `${verb('Cancel', 'Cancelled')} “${action.entry.subject}” on ${when(action.entry, zone)}${told(action.entry.attendees)}`;
    case 'respond': {
      const counter = action.proposed ? `, and ${verb('propose', 'proposed')} ${when(action.proposed, zone)}` : '';
      const [will, did] = RESPONSES[action.response];
      return `${verb(will, did)} “${action.entry.subject}” on ${when(action.entry, zone)}${counter}`;
    }
    case 'update-record':
      return `${verb('Update', 'Updated')} “${action.register.name}”: ${changesInWords(action.changes)}`;
    case 'label':
      return action.types.length > 0
        ? `Categorise “${action.subject}” as ${listed(action.types)}`
        : `Take Radar's categories off “${action.subject}”`;
    case 'todo':
      return `${action.item.done ? 'Tick off' : 'List'} “${action.item.title}” in To Do`;
  }
}

/** Several steps in one line, which leaves out the tidying up that goes with them. */
export function gist(actions: Action[], zone: string, names: Names): string {
  const main = actions.filter((action) => !isHousekeeping(action));
  const words = (main.length > 0 ? main : actions).map((action) => preview(action, zone, names)).join('. ');
  const holds = actions.filter((action) => action.do === 'hold').length;
  return main.length > 0 && holds > 0 ? `${words}, and hold ${counted(holds, 'time')}` : words;
}
