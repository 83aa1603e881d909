import type { CalendarEntry } from '../../../core/calendar.ts';
import { isOwn, participantsOf } from '../../../core/mail.ts';
import { isMe } from '../../../core/person.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { listed } from '../../../core/wording.ts';
import { type Facts, gather } from '../gather.ts';
import { tasteOf } from '../learning.ts';
import { choose, type Decision, guestsOf, KEYS, LEAVE_IT, type Meeting, type Turn, withdraw } from '../meeting.ts';
import { rank, shortList } from '../search/rank.ts';
import { LATER_BY } from '../search/relax.ts';
import { extentOf, findSlots, isUnheard, type Party, type Slot } from '../search/slots.ts';
import { suggesting } from '../suggestions.ts';
import { cancelling, offering, placing, submit } from './plans.ts';
import { remindable } from './silence.ts';
import { askWhatToGive } from './stuck.ts';

const OFFERS = 3;
const SUGGESTIONS = 5;
/** After this many mails without agreement the user decides whether to go on. */
const MOST_LETTERS = 6;
/** New times are looked for a week at a time, up to here. */
const FURTHEST_OFFER = 42 * DAY;

/** Times further off than this leave room for each person's usual pause. */
const SOON = 5 * DAY;

const pause = (progress: string): Decision => ({ progress, effects: withdraw(KEYS.plan), rest: true });

/** Someone else's meeting is theirs to change if they were asked to, or have called it off themselves. */
function isUpToOrganiser({ organizer }: CalendarEntry, { action }: Meeting, { source, context }: Turn): boolean {
  if (isMe(context.me, organizer) || !source) return false;
  if (source.from.email === organizer) return action === 'cancel';
  return participantsOf(source).some(({ email }) => email === organizer);
}

/** Books the best time when everyone's free times are known, and otherwise offers a few by mail. */
export async function propose(meeting: Meeting, turn: Turn): Promise<Decision> {
  const { context } = turn;
  const entry = meeting.entry ? await context.entry(meeting.entry.id) : null;
  if (entry && isUpToOrganiser(entry, meeting, turn)) return pause(`Waiting for its organiser to ${meeting.action} it`);
  if (entry && meeting.action === 'cancel') return proposeCancelling(entry, meeting, turn);
  if (!entry && guestsOf(meeting).length === 0) return pause('Add the people to meet, and Radar will find a time');

  const facts = await gather(meeting, entry, turn);
  const organises = !entry || isMe(context.me, entry.organizer);
  const unheard = organises ? facts.problem.parties.slice(1).filter(isUnheard) : [];
  if (unheard.length > 0 && meeting.offeredByUser && !meeting.picked) return waitFor(unheard);
  if (!facts.entries && !facts.problem.windows.every(({ exact }) => exact))
    return pause('Radar cannot see your calendar, so pick a time yourself');

  const slots = findSlots(facts.problem);
  if (slots.length === 0) return whenNothingFits(meeting, facts, turn);
  const agreedByUser = meeting.picked && turn.since.some((mail) => isOwn(mail) && !mail.byRadar);
  if (unheard.length === 0 || agreedByUser) return proposePlacing(slots, meeting, facts, turn);
  if (isPartlyAnswered(meeting) && !meeting.picked) return waitForTheRest(unheard, slots, meeting, turn);
  if (meeting.letters < MOST_LETTERS) return proposeOffering(slots, meeting, facts, turn);
  const text = `“${turn.task.description}” is still not settled after ${meeting.letters} mails. What now?`;
  return choose(meeting, text, [LEAVE_IT, { label: 'Keep trying', change: { letters: 1 } }]);
}

const isPartlyAnswered = ({ letters, suits = [], again }: Meeting): boolean =>
  letters > 0 && suits.length > 0 && !again;

const waitFor = (people: Party[]): Decision => ({
  change: { stage: 'offered' },
  effects: withdraw(KEYS.plan),
  progress: `Waiting for ${listed(people.map(({ name }) => name))} to answer`,
});

/** They are reminded while there is still a day in which to answer. */
function waitForTheRest(people: Party[], slots: Slot[], meeting: Meeting, { context }: Turn): Decision {
  const dayBefore = later(extentOf(slots).start, -DAY);
  const waiting = waitFor(people);
  if (!meeting.awaited) return waiting;
  const by = dayBefore > context.now && dayBefore < later(context.now, SOON) ? dayBefore : undefined;
  const awaited = { ...meeting.awaited, emails: people.map(({ email }) => email), by };
  return { ...waiting, change: { ...waiting.change, awaited } };
}

function proposeCancelling(entry: CalendarEntry, meeting: Meeting, turn: Turn): Decision {
  const action = cancelling(entry, turn);
  const progress = `Ready to ${action.do === 'cancel' ? 'cancel' : 'decline'} it`;
  return { effects: submit([action], entry.end, meeting, turn), progress };
}

async function proposePlacing(slots: Slot[], meeting: Meeting, facts: Facts, turn: Turn): Promise<Decision> {
  const { problem } = facts;
  const taste = await tasteOf(turn.context);
  const [best, ...others] = rank(slots, problem, taste);
  if (!best) return {};
  const shown = shortList([best, ...others], SUGGESTIONS, problem.zone);
  const actions = placing(best, meeting, facts, turn);
  const booking = actions[0]?.do === 'book' ? `${best.start} ${actions[0].event.subject}` : undefined;
  return {
    change: { ...suggesting(shown, slots, problem, taste, meeting), booking, question: undefined },
    effects: submit(actions, best.start, meeting, turn),
    progress: `Found a time: ${spokenTime(best.start, problem.zone)}`,
  };
}

async function proposeOffering(slots: Slot[], meeting: Meeting, facts: Facts, turn: Turn): Promise<Decision> {
  const { problem } = facts;
  const taste = await tasteOf(turn.context);
  const shown = shortList(rank(slots, problem, taste), OFFERS, problem.zone);
  const guests = problem.parties.slice(1);
  const readers =
    meeting.again === 'silence'
      ? remindable(guests.filter(isUnheard), meeting, turn.context.now)
      : guests.filter(({ visible }) => !visible);
  return {
    change: { ...suggesting(shown, slots, problem, taste, meeting), offeredIn: readers[0]?.zone, question: undefined },
    effects: submit(offering(shown, readers, meeting, facts, turn), extentOf(shown).start, meeting, turn),
    progress: 'Ready to offer times',
  };
}

/** In the middle of a negotiation Radar looks further by itself. Otherwise the user says what could give. */
async function whenNothingFits(meeting: Meeting, facts: Facts, turn: Turn): Promise<Decision> {
  if (meeting.letters > 0 && meeting.suits?.length && !meeting.picked)
    return proposeWith({ suits: [], again: meeting.again === 'silence' ? 'silence' : 'taken' }, meeting, turn);
  const start = extentOf(facts.problem.windows).end;
  if (meeting.again && !meeting.picked && !meeting.suits?.length && start < later(turn.context.now, FURTHEST_OFFER))
    return proposeWith({ windows: [{ start, end: later(start, LATER_BY) }] }, meeting, turn);
  const asking = await askWhatToGive(meeting, facts, turn);
  return { ...asking, change: { ...asking.change, fitting: 0 } };
}

async function proposeWith(change: Partial<Meeting>, meeting: Meeting, turn: Turn): Promise<Decision> {
  const decision = await propose({ ...meeting, ...change }, turn);
  return { ...decision, change: { ...change, ...decision.change } };
}
