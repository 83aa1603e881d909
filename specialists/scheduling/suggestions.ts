import type { MeetingTimes } from '../../core/meeting-times.ts';
import { HOUR, later } from '../../core/time/instant.ts';
import { intersect, merge, type Span } from '../../core/time/spans.ts';
import { SERIES_WEEKS } from './gather.ts';
import { sampled } from './learning.ts';
import type { Meeting } from './meeting.ts';
import { fieldOf, whyThen } from './search/rank.ts';
import { extentOf, hoursOf, type Party, type Problem, type Slot } from './search/slots.ts';
import type { Taste } from './search/taste.ts';

function pictureOf(shown: Span[], parties: Party[]): MeetingTimes['picture'] {
  const around = merge(
    shown.map(({ start, end }) => ({ start: later(start, -12 * HOUR), end: later(end, 12 * HOUR) })),
  );
  return parties.map((party) => ({
    email: party.email,
    name: party.name,
    zone: party.zone,
    visible: party.visible,
    hours: intersect(around, party.suits ?? (party.hours ? hoursOf(party, extentOf(around)) : [])),
    busy: intersect(around, party.busy),
    tentative: intersect(around, party.tentative),
  }));
}

/** What the pane shows of a search: `shown` are the suggested ones among all the `slots`. */
export function suggesting(
  shown: Slot[],
  slots: Slot[],
  problem: Problem,
  taste: Taste,
  meeting: Meeting,
): Partial<Meeting> {
  // After a pick the earlier suggestions stay, so that the user can pick again and Radar can learn from it.
  if (meeting.picked && meeting.suggestions) return { fitting: slots.length };
  const suggestions = shown.map((slot) => ({
    start: slot.start,
    end: slot.end,
    room: slot.room?.name,
    why: whyThen(slot, slots, problem, taste, meeting.weekly ? SERIES_WEEKS : 1),
  }));
  return {
    suggestions,
    fitting: slots.length,
    picture: pictureOf(shown, problem.parties),
    considered: sampled(fieldOf(slots, problem)),
  };
}
