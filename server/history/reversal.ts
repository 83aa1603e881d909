import type { Action, ActionOf, NewEvent, PlanStep } from '../../core/action.ts';
import { type Autonomy, kindOf } from '../../core/autonomy.ts';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { Connector } from '../../core/ports/connector.ts';
import type { Register } from '../../core/register.ts';
import type { Instant } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';
import { reversalOfUpdate } from '../registers/reversal.ts';

/** What would take some actions back, and the true cost in the user's words. */
export interface Reversal {
  actions: Action[];
  lines: string[];
}

interface World {
  connector: Connector;
  autonomy: Autonomy;
  zone: string;
  now: Instant;
  registers(): Promise<Register[]>;
}

const NUMBERS = ['Nobody', 'One person', 'Two people', 'Three people', 'Four people', 'Five people'];
const people = (count: number): string => NUMBERS[count] ?? `${count} people`;

const seen = ({ id, subject, start, end, attendees, room }: CalendarEntry): ActionOf<'cancel'>['entry'] => ({
  id,
  subject,
  start,
  end,
  attendees,
  room,
});

const only = (line: string): Reversal => ({ actions: [], lines: [line] });

/** The entry is just as Radar left it. A room that has declined is nobody's change. */
const isAsLeft = (
  entry: CalendarEntry,
  left: Span & Pick<NewEvent, 'subject' | 'attendees'> & { room?: string | null },
): boolean =>
  entry.start === left.start &&
  entry.end === left.end &&
  entry.subject === left.subject &&
  (entry.room === null || entry.room === left.room) &&
  entry.attendees.toSorted().join() === left.attendees.toSorted().join();

async function ofMeeting(
  action: ActionOf<'book' | 'move'>,
  id: string,
  { connector, zone, now }: World,
): Promise<Reversal> {
  const entry = await connector.calendar?.get(id);
  const left = action.do === 'book' ? action.event : { ...action.entry, ...action.to };
  if (entry?.status !== 'confirmed') return only(`“${left.subject}” is no longer in your calendar.`);
  if (!isAsLeft(entry, left))
    return only(`“${entry.subject}” has been changed by someone since, so it stays as it is.`);
  if (entry.start < now) return only(`“${entry.subject}” has begun or is over, so it stays.`);
  const guests = people(entry.attendees.length);
  if (action.do === 'book') {
    return {
      actions: [{ do: 'cancel', entry: seen(entry) }],
      lines: [
        `“${entry.subject}” on ${spokenTime(entry.start, zone)} will be cancelled. ${guests} will get a cancellation.`,
      ],
    };
  }
  const { start, end, room } = action.entry;
  const back = start === entry.start ? 'how it was' : spokenTime(start, zone);
  const line = `“${entry.subject}” will go back to ${back}, if that is still free. ${guests} will get an update.`;
  const to = { start, end, room, ...(action.to.attendees && { attendees: action.entry.attendees }) };
  return { actions: [{ do: 'move', entry: seen(entry), to }], lines: [line] };
}

async function ofStep({ action, ref }: PlanStep, world: World): Promise<Reversal> {
  switch (action.do) {
    case 'book':
    case 'move':
      return ofMeeting(action, action.do === 'book' ? (ref ?? '') : action.entry.id, world);
    case 'cancel': {
      const { subject, start, end, attendees, room } = action.entry;
      if (start < world.now)
        return only(`“${subject}” was cancelled and its time has passed, so it is not booked anew.`);
      const event = { subject, start, end, attendees, room: room ?? undefined, zone: world.zone };
      return {
        actions: [{ do: 'book', event }],
        lines: [
          `The cancellation of “${subject}” has gone out. It will be booked anew, if the time is still free. ${people(attendees.length)} will get a new invitation.`,
        ],
      };
    }
    case 'update-record': {
      const register = (await world.registers()).find(({ id }) => id === action.register.id);
      return reversalOfUpdate(action, ref, register);
    }
    case 'hold':
      return { actions: ref ? [{ do: 'release', entryId: ref }] : [], lines: [] };
    case 'draft':
      return {
        actions: ref ? [{ do: 'discard', draftId: ref }] : [],
        lines: ["Radar's draft will be removed, unless you have edited or sent it."],
      };
    case 'send':
      return only(`The mail “${action.mail.subject}” has gone to ${action.mail.to.join(', ')}, and cannot be unsent.`);
    case 'respond':
      return only(`Your answer to “${action.entry.subject}” has gone to its organiser, and cannot be unsent.`);
    default:
      return { actions: [], lines: [] };
  }
}

const entryOf = ({ action, ref }: PlanStep): string | undefined =>
  action.do === 'book' ? ref : action.do === 'move' || action.do === 'cancel' ? action.entry.id : undefined;

/** The one action that has the effect of a first and a last on the same meeting. Booking and cancelling come to nothing. */
function combined(first: Action, last: Action): Action | undefined {
  if (last.do === 'cancel') return first.do === 'move' ? { ...last, entry: first.entry } : undefined;
  if (last.do !== 'move') return first;
  if (first.do === 'book') return { ...first, event: { ...first.event, ...last.to, room: last.to.room ?? undefined } };
  return first.do === 'move' ? { ...first, to: { ...first.to, ...last.to } } : first;
}

/** Several changes to one meeting are taken back as one: from where the last left it to where the first found it. */
function netOf(steps: PlanStep[]): PlanStep[] {
  return steps.flatMap((step): PlanStep[] => {
    const same = entryOf(step) === undefined ? [step] : steps.filter((other) => entryOf(other) === entryOf(step));
    if (same[0] !== step) return [];
    const action = same.length === 1 ? step.action : combined(step.action, (same.at(-1) ?? step).action);
    return action ? [{ ...step, action }] : [];
  });
}

/** How to take back steps that were done, the latest first. It never claims to unsend mail, and never overwrites a later change. */
export async function reversalOf(steps: PlanStep[], world: World): Promise<Reversal> {
  const parts: Reversal[] = [];
  for (const step of netOf(steps).reverse()) {
    const part = await ofStep(step, world);
    const barred = part.actions.find(
      (action) => action.do !== 'release' && action.do !== 'discard' && world.autonomy[kindOf(action)] === 'never',
    );
    const deed = barred?.do === 'update-record' ? 'update records' : `${barred?.do} a meeting`;
    parts.push(barred ? only(`Your settings never let Radar ${deed}, so that is left to you.`) : part);
  }
  // What will happen is said before what cannot be helped.
  const told = parts.toSorted((a, b) => b.actions.length - a.actions.length);
  return { actions: parts.flatMap(({ actions }) => actions), lines: [...new Set(told.flatMap(({ lines }) => lines))] };
}
