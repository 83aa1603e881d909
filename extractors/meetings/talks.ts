import type { Annotations } from '../../core/extractor.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import type { Line } from '../lines.ts';
import { anyOf } from '../patterns.ts';
import { MEETING_WORDS, topicIn } from './topic.ts';
import { GATHERINGS } from './words.ts';

export type Time = Annotations['time'];
export type Action = MeetingContents['action'];

/** What a mail says of one meeting. */
export interface Talk {
  action: Action;
  /** The sentences that call for it. */
  calls: Line[];
  /** Those and their neighbours, in order. */
  lines: Line[];
}

const FAINTEST = 0.01;
const LIKELY = 0.35;
const TURNS_TO_ANOTHER =
  /^(?:and )?(?:also|separately|second(?:ly)?|on (?:a|an) ?(?:other|separate|different)|in addition|additionally|another thing)\b|\b(?:a separate|a second|also (?:like|need|want)|we also)\b/i;
const OFFERS_ANOTHER_TIME =
  /\b(?:instead|re-?schedul|re-?book|rearrang|another (?:time|day|slot)|new (?:time|date)|how about|what about|do it|try)/i;

const CHANGES =
  /\b(?:(?:mov|push|shift|bump|postpon|swap|switch|chang|delay)(?:e|ed|ing)? (?:it|this|that|our|the|my|us|to|back|\w+['’]s)|re-?schedul|rearrang|bring (?:\S+ ){0,4}forward)/i;
const MISSES_A_MEETING = new RegExp(
  String.raw`\b(?:can['’]?t|cannot|won['’]t be able to|unable to) (?:make|attend|do|join) (?:the|our|\w+['’]s) (?:[\w-]+ ){0,3}${anyOf(GATHERINGS)}\b`,
  'i',
);
const ASKS_TO_MEET = /\b(?:meet|get together|sit down|set up|arrange|book)\b(?!.{0,120}\b(?:instead|rather than)\b)/i;
const SETTLES =
  /\b(?:it is(?=[.!,]| then|$)|see you (?:then|there)|(?:invite|invitation) (?:is )?(?:sent|on its way)|sent (?:you |over |out )?(?:an|the) invit)/i;

/** The chance that a sentence calls for a meeting, a move or a cancellation, and is no mere answer. */
export function chanceOf({ text, acts }: Line): number {
  const chance = Math.max(acts.propose ?? 0, acts.move ?? 0, acts.cancel ?? 0);
  const settles = chance > 0 && !text.includes('?') && !CHANGES.test(text) && SETTLES.test(text);
  const answers = Math.max(acts.accept ?? 0, acts.decline ?? 0, settles ? 0.9 : 0);
  return answers > chance && chance < 0.6 ? chance * (1 - answers) : chance;
}

/** The model is surer that a sentence is about a meeting than of what is to become of it, so the wording has a say. */
function actionOf({ text, acts: { propose = 0, move = 0, cancel = 0 } }: Line, before?: Line): Action {
  if (propose > cancel && OFFERS_ANOTHER_TIME.test(text) && MISSES_A_MEETING.test(`${before?.text} ${text}`))
    return 'move';
  const needed = CHANGES.test(text) ? Math.min(propose, 0.1) : ASKS_TO_MEET.test(text) ? Infinity : propose;
  if (move > 0 && move >= Math.max(cancel, needed)) return 'move';
  return cancel > propose ? 'cancel' : 'arrange';
}

function isAnotherMeeting(talk: Talk, line: Line): boolean {
  const action = actionOf(line);
  const namesOne = MEETING_WORDS.test(line.text);
  if (namesOne && TURNS_TO_ANOTHER.test(line.text)) return true;
  if (talk.action === 'cancel' && action !== 'cancel')
    return namesOne && !OFFERS_ANOTHER_TIME.test(line.text) && topicIn(line) !== undefined;
  if (action === 'cancel' && talk.action !== 'cancel')
    return namesOne && !/\b(?:if not|otherwise|or else|failing that)\b/i.test(line.text);
  const topic = namesOne && line.times.length > 0 && topicIn(line)?.words;
  const earlier = talk.calls
    .slice(0, 3)
    .find((call) => call.times.some(({ kind }) => kind !== 'duration') && topicIn(call));
  return Boolean(topic && earlier && topicIn(earlier)?.words !== topic && !OFFERS_ANOTHER_TIME.test(line.text));
}

/** Parts a mail into the meetings that it speaks of. Where none is likely, the likeliest still counts. */
export function talksIn(lines: readonly Line[]): Talk[] {
  const best = lines.reduce((most, line) => Math.max(most, chanceOf(line)), 0);
  if (best < FAINTEST) return [];
  const talks: Talk[] = [];
  const opening: Line[] = [];
  for (const line of lines) {
    let talk = talks.at(-1);
    if (chanceOf(line) >= Math.min(best, LIKELY)) {
      const action = actionOf(line, lines[line.index - 1]);
      if (!talk || isAnotherMeeting(talk, line)) {
        talk = { action, calls: [], lines: talk ? [] : opening };
        talks.push(talk);
      }
      // To cancel and offer another time is to move.
      const saysMove =
        action === 'move' && (talk.calls.length === 0 || CHANGES.test(line.text) || line.times.length > 0);
      if (saysMove || (talk.action === 'cancel' && action === 'arrange' && line.times.length > 0)) talk.action = 'move';
      talk.calls.push(line);
    }
    (talk?.lines ?? opening).push(line);
  }
  return talks;
}
