import { type Board, defineExtractor } from '../../core/extractor.ts';
import type { Proposal } from '../../core/task.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import { toInstant } from '../../core/time/instant.ts';
import { asksNothing, WAIVED } from '../asks/waivers.ts';
import { linesOf } from '../lines.ts';
import { calibrate } from '../model/calibration.ts';
import { amendmentsIn, proposeAmending } from './amendments.ts';
import { attendeesOf } from './attendees.ts';
import { describe } from './description.ts';
import { placeOf } from './place.ts';
import { castTimes } from './roles.ts';
import { chanceOf, type Talk, talksIn } from './talks.ts';
import { timingOf } from './timing.ts';
import { nameIn, type Topic, titleOf, toldToUser, topicIn, topicOfSubject } from './topic.ts';

const FAINTEST = 0.02;
const MAX_MEETINGS = 10;
const WEEKLY =
  /\b(?:(?:a|this|it|meet|up) (?:\S+ ){0,2}weekly|weekly basis|(?:every|each|once a) week|(?:every|each) (?:mon|tues|wednes|thurs|fri)day)\b/i;
const ANNOUNCES =
  /\b(?:ha(?:s|ve) (?:been )?|was |is (?:now )?|['’]ve )(?:moved|pushed|postponed|rescheduled|cancell?ed)\b[^?]*$/i;

function topicOf({ action, calls, lines }: Talk, subject: string): Topic | undefined {
  const near = lines.slice(0, 12);
  const names =
    action === 'arrange'
      ? []
      : [
          ...[false, true].flatMap((anyName) => calls.slice(0, 5).map((line) => nameIn(line, anyName))),
          ...near.map((line) => nameIn(line)),
        ];
  const aims = near.filter(({ text }) => /\b(?:discuss|talk (?:about|through)|go (?:over|through))\b/i.test(text));
  return names.find(Boolean) ?? [...calls.slice(0, 5), ...aims].map(topicIn).find(Boolean) ?? topicOfSubject(subject);
}

function propose(talk: Talk, confidence: number, { message, context }: Board<never>): Proposal {
  const cast = castTimes(talk, message.sentAt);
  const topic = topicOf(talk, message.subject);
  const contents: MeetingContents = {
    action: talk.action,
    ...(topic && { topic: titleOf(topic) }),
    attendees: attendeesOf(talk, message, context),
    ...timingOf(talk, cast, message.sentAt ?? toInstant(0)),
    ...(talk.action !== 'cancel' && placeOf(talk, context.rooms)),
    ...(talk.action === 'arrange' && talk.calls.some(({ text }) => WEEKLY.test(text)) && { weekly: true }),
  };
  const used = new Set([...talk.calls, ...cast.map(({ line }) => line)]);
  // Hours without a day were given the meeting's own days, whatever was assumed for them alone.
  const hasDays = cast.some(({ time }) => time.start && !time.timeOfDay);
  const assumed = cast.flatMap(({ time }) =>
    time.assumed.filter((note) => !(hasDays && time.timeOfDay && note.startsWith('the day'))),
  );
  return {
    type: 'meeting',
    description: describe(contents, topic && { ...topic, words: toldToUser(topic, context.own) }, context.me.timeZone),
    confidence,
    due: null,
    originator: message.from.email,
    evidence: talk.lines.filter((line) => used.has(line)).map(({ text }) => text),
    assumed: [...new Set(assumed)],
    contents,
  };
}

/** Makes one proposal for each meeting that a mail wants arranged, moved or cancelled. */
export const meetings = defineExtractor({
  name: 'meetings',
  needs: ['sentence', 'act', 'time', 'person', 'addressee', 'category'],
  gives: ['proposal'],
  read(board) {
    const category = board.category.toSorted((a, b) => b.confidence - a.confidence)[0]?.category ?? 'personal';
    // An invitation is in the calendar already, and no system wants to meet.
    if (category !== 'personal') return {};
    const lines = linesOf(board);
    const amendments = amendmentsIn(lines, board);
    if (amendments.length > 0) return { proposal: [proposeAmending(amendments, board)] };
    const proposal = talksIn(lines)
      .slice(0, MAX_MEETINGS)
      .flatMap((talk) => {
        const isNews = talk.calls.every(({ text }) => ANNOUNCES.test(text)) && asksNothing(lines);
        const heard = talk.calls.reduce(
          (most, line) =>
            Math.max(most, calibrate(chanceOf(line)) * (board.context.own ? 1 : line.addressee.confidence)),
          0,
        );
        const confidence = isNews ? heard * WAIVED : heard;
        return confidence >= FAINTEST ? [propose(talk, confidence, board)] : [];
      });
    return { proposal };
  },
});
