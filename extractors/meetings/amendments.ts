import type { Board } from '../../core/extractor.ts';
import { isReply } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import type { Proposal } from '../../core/task.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import { listed } from '../../core/wording.ts';
import { askChance, meetingChance } from '../asks/chances.ts';
import type { Line } from '../lines.ts';
import { calibrate } from '../model/calibration.ts';
import { anyOf } from '../patterns.ts';
import type { Time } from './talks.ts';
import { topicOfSubject } from './topic.ts';
import { GATHERINGS } from './words.ts';

type Guest = { name: string; email?: string };

/** A sentence of a reply that changes who comes to a meeting or how long it is, and leaves its time alone. */
export interface Amendment {
  line: Line;
  guests: Guest[];
  length?: Time;
}

const LIKELY = 0.5;
/** The wording is plain enough for a task, whatever the model hears. */
const WORDED = 0.7;
const [SHORTEST, LONGEST] = [10, 8 * 60];

const THE_MEETING = `(?:it|this|that|(?:the|our) (?:invit(?:e|ation)|${anyOf(GATHERINGS)}))`;
const WISH = String.raw`(?:^|\b(?:please|pls|(?:can|could|would|shall) (?:you|we)|let'?s|we should|better|and|mind)) ?(?:(?:please|also|just) )*`;
const BRINGS = new RegExp(
  `${WISH}(?:includ(?:e|ing)|add(?:ing)?|invit(?:e|ing)|loop(?:ing)? in|bring(?:ing)? in) (.{2,80}?)(?: (?:to|in|on) ${THE_MEETING})?(?:,? (?:too|as well|also|please))*(?=[.?! ]*$|, (?:s?he|they|as|since|it)\\b| [–—-] | (?:as|since|because) )`,
  'di',
);
const A_NAME = /^@?\p{Lu}\p{Ll}[\p{L}'-]*(?: \p{Lu}[\p{L}'-]+)?$/u;
const RESIZES = new RegExp(
  `${WISH}(?:make ${THE_MEETING}|(?:extend|stretch|shorten|cut|trim|keep)(?: ${THE_MEETING})?(?: down)? to) (?:(?:a|the) full |just )?$`,
  'i',
);

/** Whom a sentence asks to have invited. A name that the mail does not settle is left for the directory. */
export function guestsIn({ text, blanked, people }: Line): Guest[] {
  const [from, to] = BRINGS.exec(blanked)?.indices?.[1] ?? [0, 0];
  const guests = text
    .slice(from, to)
    .split(/,? (?:and|&) |, /)
    .map((name) => ({
      name: name.replace('@', ''),
      email: people.find((one) => one.name === name.replace('@', ''))?.email,
    }));
  return guests.every(({ name, email }) => email || A_NAME.test(name)) ? guests : [];
}

function lengthIn({ blanked, times }: Line): Time | undefined {
  return times.find(
    ({ kind, minutes = 0, span }) =>
      kind === 'duration' &&
      minutes >= SHORTEST &&
      minutes <= LONGEST &&
      RESIZES.test(blanked.slice(0, span.from)) &&
      !/^ (?:later|earlier|sooner|longer|shorter|more|less|before|after)/i.test(blanked.slice(span.to)),
  );
}

/** In a mail that also calls for a meeting or a move, such sentences are only its details. */
export function amendmentsIn(lines: readonly Line[], { message, context }: Board<never>): Amendment[] {
  if (!isReply(message)) return [];
  const found = lines.flatMap((line): Amendment[] => {
    if (line.times.some(({ kind }) => kind !== 'duration')) return [];
    const guests = context.own ? [] : guestsIn(line).filter(({ email = '' }) => !isMe(context.me, email));
    const length = lengthIn(line);
    return guests.length > 0 || length ? [{ line, guests, length }] : [];
  });
  const callsForOne = lines.some((line) => meetingChance(line) >= LIKELY && found.every((one) => one.line !== line));
  return callsForOne ? [] : found;
}

export function proposeAmending(amendments: Amendment[], { message, context }: Board<never>): Proposal {
  const guests = amendments.flatMap((one) => one.guests);
  const { minutes, text } = amendments.findLast((one) => one.length)?.length ?? {};
  const subject = topicOfSubject(message.subject)?.words;
  const what = subject ? `“${subject}”` : 'the meeting';
  const names = listed(guests.map(({ name }) => name));
  const length = text && `${text} long`;
  const contents: MeetingContents = {
    action: 'move',
    attendees: [],
    windows: [],
    ...(minutes && { minutes }),
    amends: { guests },
  };
  const confidences = amendments.map(
    ({ line }) =>
      calibrate(Math.max(WORDED, askChance(line), meetingChance(line))) * (context.own ? 1 : line.addressee.confidence),
  );
  return {
    type: 'meeting',
    description: names ? `Add ${names} to ${what}${length ? `, and make it ${length}` : ''}` : `Make ${what} ${length}`,
    confidence: Math.max(...confidences),
    due: null,
    originator: message.from.email,
    evidence: amendments.map(({ line }) => line.text),
    assumed: [],
    contents,
  };
}
