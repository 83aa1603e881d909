import type { Line } from '../lines.ts';
import { guestsIn } from '../meetings/amendments.ts';
import { GATHERING, LOGISTICS, MEETING_VERB, MOVES_MEETING, PROPOSES_MEETING } from '../meetings/words.ts';
import { calibrate } from '../model/calibration.ts';
import { LIKELY } from './ask.ts';
import { askChance, meetingChance } from './chances.ts';
import { openingIn } from './openings.ts';
import { matterOf } from './substance.ts';

const WANTS_AN_ANSWER = /\?|\b(?:let (?:me|us) know|confirm|advise|rsvp)\b/i;

/** Words that only settle when and where, or only ask for an answer. */
function settles(line: Line, clause: string): boolean {
  const undated = line.times.reduce((words, time) => words.replace(time.text, ''), clause);
  return LOGISTICS.test(clause) || (WANTS_AN_ANSWER.test(clause) && matterOf(undated).size === 0);
}

/** "Please include Ann" gives the meeting an attendee. */
const namesKnownGuests = (line: Line): boolean => guestsIn(line).some(({ email }) => email);

/** "Could you raise the invoice?" is an ask even if the model hears a meeting in it too. */
function ordersSomethingElse({ blanked }: Line, clause: string): boolean {
  const opening = openingIn(blanked);
  return (
    opening !== undefined &&
    !MEETING_VERB.test(blanked.slice(opening.verb)) &&
    !GATHERING.test(clause) &&
    !LOGISTICS.test(clause)
  );
}

/** Is this clause, `alone` in its sentence or not, the business of a meeting task rather than an ask of its own? */
export function servesMeeting(line: Line, clause: string, alone: boolean, mailIsAboutMeeting: boolean): boolean {
  const { accept = 0, decline = 0, availability = 0 } = line.acts;
  const meeting = Math.max(meetingChance(line), accept);
  const otherwise = Math.max(LIKELY, askChance(line), line.acts.promise ?? 0);
  if (alone && Math.max(meeting, decline, availability) >= otherwise && !ordersSomethingElse(line, clause)) return true;
  if (
    calibrate(meeting) >= LIKELY &&
    (PROPOSES_MEETING.test(clause) || MOVES_MEETING.test(clause) || /^let['’]?s\b/i.test(clause))
  )
    return true;
  return mailIsAboutMeeting && (settles(line, clause) || namesKnownGuests(line));
}
