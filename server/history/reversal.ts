import type { Action, ActionOf, PlanStep } from '../../core/action.ts';
import { type Autonomy, kindOf } from '../../core/autonomy.ts';
import type { CalendarEntry } from '../../core/calendar.ts';
import type { Connector } from '../../core/ports/connector.ts';
import type { Instant } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import type { Span } from '../../core/time/spans.ts';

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

/** The entry is just as Radar left it. */
const isAsLeft = (entry: CalendarEntry, left: Span & { attendees: string[] }): boolean =>
  entry.start === left.start &&
  entry.end === left.end &&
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
  const line = `“${entry.subject}” will go back to ${spokenTime(start, zone)}, if that is still free. ${guests} will get an update.`;
  return { actions: [{ do: 'move', entry: seen(entry), to: { start, end, room } }], lines: [line] };
}

async function ofStep({ action, ref, state }: PlanStep, world: World): Promise<Reversal> {
  if (state === 'by-hand') return only('What you did in Outlook yourself stays as it is.');
  switch (action.do) {
    case 'book':
    case 'move':
      return ofMeeting(action, action.do === 'book' ? (ref ?? '') : action.entry.id, world);
    case 'cancel': {
      const { subject, start, end, attendees, room } = action.entry;
      const event = { subject, start, end, attendees, room: room ?? undefined, zone: world.zone };
      return {
        actions: [{ do: 'book', event }],
        lines: [
          `The cancellation of “${subject}” has gone out. It will be booked anew, if the time is still free. ${people(attendees.length)} will get a new invitation.`,
        ],
      };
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
  action.do === 'book' ? ref : action.do === 'move' ? action.entry.id : undefined;

/** Several changes to one meeting are taken back as one: from where the last left it to where the first found it. */
function netOf(steps: PlanStep[]): PlanStep[] {
  return steps.flatMap((step, index): PlanStep[] => {
    const same = entryOf(step) === undefined ? [step] : steps.filter((other) => entryOf(other) === entryOf(step));
    const [last, { action }] = [same.at(-1)?.action, step];
    if (steps.indexOf(same[0] ?? step) !== index) return [];
    if (last?.do !== 'move' || last === action) return [step];
    if (action.do === 'book')
      return [{ ...step, action: { ...action, event: { ...action.event, start: last.to.start, end: last.to.end } } }];
    return action.do === 'move' ? [{ ...step, action: { ...action, to: last.to } }] : [step];
  });
}

/** How to take back steps that were done, the latest first. It never claims to unsend mail, and never overwrites a later change. */
export async function reversalOf(steps: PlanStep[], world: World): Promise<Reversal> {
  const reversal: Reversal = { actions: [], lines: [] };
  for (const step of netOf(steps).reverse()) {
    const { actions, lines } = await ofStep(step, world);
    const barred = actions.find(
      (action) => action.do !== 'release' && action.do !== 'discard' && world.autonomy[kindOf(action)] === 'never',
    );
    reversal.actions.push(...(barred ? [] : actions));
    reversal.lines.push(
      ...(barred ? [`Your settings never let Radar ${barred.do} a meeting, so that is left to you.`] : lines),
    );
  }
  return { ...reversal, lines: [...new Set(reversal.lines)] };
}
