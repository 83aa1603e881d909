import type { Room } from '../../core/reading.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import type { Talk } from './talks.ts';

export type Place = Pick<MeetingContents, 'location' | 'room' | 'online'>;

const COUNTS =
  'two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const COUNT = String.raw`(?:about |around |roughly |up to |at least )?(\d{1,3}|a dozen|${anyOf(COUNTS)})\b(?![:.]\d| ?(?:[ap]m|min|hours?|o['’]clock|-min))`;
const SEATS = [
  String.raw`\b${COUNT} (?:people|persons|attendees|participants|guests|seats|heads|of us|in total|in all)`,
  String.raw`\b(?:we(?: will|['’]ll)? (?:be|are)|we['’]re|there(?: will|['’]ll) be|(?:room|space|seating|enough) for|seats?|seating|fits?|holds?|(?:headcount|group|party|capacity)(?: of| is|:)?|expect(?:ing)?) ${COUNT}`,
  String.raw`\b${COUNT}[- ](?:person|seat(?:er)?)\b`,
].map((source) => new RegExp(source, 'i'));
const FEATURES: Record<string, RegExp> = {
  projector: /\bprojector\b/i,
  whiteboard: /\bwhite ?board\b/i,
  screen: /\b(?:an?|big|large) (?:screen|display|tv)\b/i,
  video: /\bvideo[- ]?conferenc|\bVC\b|\bwith video\b/i,
  accessible: /\bwheelchair|\bstep-free|\baccessible\b/i,
};
const WANTS_ROOM =
  /\b(?:an?|any|some|meeting|conference|big|bigger|large|larger) (?:[\w-]+ ){0,2}(?:room|boardroom)\b|\b(?:room|space) (?:for|that|with|big|large|needed|please)\b(?! (?:improv|error|doubt|in))|\bsomewhere (?:that|with|big)/i;
const NO_ROOM = /\b(?:no|without a|(?:don['’]t|do not|won['’]t) need a|no need (?:for|to book) a) (?:\w+ )?room\b/i;
const SERVICE = /\b(?:[Oo]n|[Oo]ver|via|by|[Aa]) (Teams|Zoom|Webex|Skype|Google Meet|zoom|teams)\b/;
const REMOTE = phrasePattern([
  'online',
  'virtual(?:ly)?',
  'remotely',
  'video (?:call|chat|meeting)',
  '(?:by|over|on) (?:the )?(?:phone|video)',
  'dial[- ]in',
  '(?:teams|zoom) link',
  '(?:a|quick|short|brief|minute|hour|phone|conference) call(?! off)',
]);
const IN_PERSON = phrasePattern(['in[- ]person', 'face[- ]to[- ]face', 'on[- ]?site']);
const VENUE =
  'office|offices|desk|cafe|café|cafeteria|canteen|kitchen|lobby|reception|boardroom|lab|library|restaurant|hotel|site|headquarters|HQ|(?:conference|meeting|board) room';
const LOCATIONS = [
  /\b(?:[Ll]ocation|[Ww]here|[Vv]enue|[Pp]lace): ([^.;\n]{2,60})/,
  /\b(?:in|at) ((?:(?:[Cc]onference|[Mm]eeting) )?[Rr]oom [A-Z\d][\w.-]{0,10}\b)/,
  new RegExp(
    String.raw`\b(?:[Ii]n|[Aa]t|come (?:by|to)|stop by) ((?:my|your|our|the|\p{Lu}\p{L}+['’]s) (?:[\p{L}\d-]+ ){0,2}(?:${VENUE}|room)(?: \d+)?)(?!\p{L})`,
    'u',
  ),
  /\b((?!Meeting|Conference|Board|Any|Some|The|No|Which|What|Same|Big|Large|Small)\p{Lu}\p{Ll}+ [Rr]oom)\b/u,
  /\bat ((?:the )?(?:\d{1,5} )?\p{Lu}[\p{Ll}'’é]+(?: \p{Lu}[\p{L}'’]+){0,3})/u,
];

function namesRoom(text: string, { name }: Room): boolean {
  const at = text.toLowerCase().indexOf(name.toLowerCase());
  if (at < 0 || !name) return false;
  const [before, after] = [text.slice(Math.max(0, at - 20), at), text.slice(at + name.length, at + name.length + 20)];
  if (
    /[\p{L}\d]$/u.test(before) ||
    /^[\p{L}\d]/u.test(after) ||
    /\b(?:not|except|but|avoid)(?: in)?(?: the)? $/i.test(before)
  )
    return false;
  return (
    /^ (?:\w+ )?room\b/i.test(after) ||
    /\broom:? $/i.test(before) ||
    (text.startsWith(name, at) &&
      (/\b(?:in|book|use|reserve|get|grab|take|try|to|prefer\w*|ideally)(?: the)? $/i.test(before) ||
        /^ (?:if|would|is free|please)/.test(after)))
  );
}

function seatsIn(text: string): number | undefined {
  const count = SEATS.map((pattern) => pattern.exec(text)?.[1])
    .find(Boolean)
    ?.toLowerCase();
  return count === undefined ? undefined : count === 'a dozen' ? 12 : Number(count) || COUNTS.indexOf(count) + 2;
}

/** Where the meeting is to be, and what it needs there. */
export function placeOf(talk: Talk, rooms: readonly Room[]): Place {
  const nearby = talk.lines
    .filter(({ text, acts }) => text.length < 600 && (acts.availability ?? 0) < 0.5)
    .slice(0, 40);
  const text = [...new Set([...talk.calls.slice(0, 10), ...nearby])].map((line) => line.text.slice(0, 600)).join('\n');
  const called = text
    .split('\n')
    .filter(
      (line, index) =>
        index < talk.calls.length ||
        /\b(?:meet|we can|we could|let['’]s|location|where|venue|place|come|it)\b|^(?:in|at) /i.test(line),
    )
    .join('\n');
  const known = rooms.find((room) => namesRoom(text, room));
  const service = SERVICE.exec(text)?.[1];
  const venue = LOCATIONS.map((pattern) => pattern.exec(called)?.[1]).find(
    (found) => found && !/^(?:Noon|Midday|Lunch|\w+day)\b/.test(found),
  );
  const location = known?.name ?? venue ?? service;
  const seats = seatsIn(text);
  const features = Object.keys(FEATURES).filter((feature) => FEATURES[feature]?.test(text));
  const wantsRoom = known !== undefined || (WANTS_ROOM.test(text) && !NO_ROOM.test(text));
  const online = IN_PERSON.test(text) && !service ? false : service || REMOTE.test(called) ? true : undefined;
  return {
    ...(location && { location }),
    ...(wantsRoom && {
      room: { ...(known && { email: known.email }), ...(seats && { seats }), ...(features.length > 0 && { features }) },
    }),
    ...(online !== undefined && { online }),
  };
}
