import type { Message } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import type { ReadingContext } from '../../core/reading.ts';
import type { MeetingContents } from '../../core/task-contents.ts';
import type { Line } from '../lines.ts';
import { shortName } from '../people/names.ts';
import type { Talk } from './talks.ts';

type Attendee = MeetingContents['attendees'][number];
type Named = Line['people'][number];

const EVERYONE =
  /\b(?:(?:all|three|four|five|six|both|two) of (?:us|you)(?<!two of us)|(?:we|us|you) (?:all|both)|everyone|everybody|the (?:whole )?(?:team|group)|(?:hi|hello|dear) (?:all|both|team))\b/i;
const ONLY_US = /\b(?:just|only) (?:the two of us|you and (?:me|I)|us two)\b|\bone[- ](?:on|to)[- ]one\b|\b1:1\b/i;
const JOINS =
  /\b(?:join\w*|invit\w+|includ\w+|bring\w*|add|attend\w*|(?:be|come) (?:there|along|too)|there too|sit in|loop in|(?:in|on) the (?:meeting|call)|as well|needs? \w+ there|attendees)\b/i;
const LEADS_A_GUEST =
  /(?:\b(?:with|and|meet|see|invite|include|including|bring|add|plus|for|get|between|ask|have|need|want)|[,&+:]) @?$/i;
const LEFT_OUT_BEFORE =
  /\b(?:without|except|not|no need (?:to \w+|for)|(?:don['’]t|do not|won['’]t) (?:need|invite|include)|instead of|about|regarding|from|spoke (?:to|with)|(?:talked|met|checked) with|cover(?:ing)? for)(?: to \w+)? $/i;
const LEFT_OUT_AFTER =
  /^(?:['’]s\b(?! (?:joining|coming))| (?:\(\w+\) )?(?:can['’]?t|cannot|won['’]t|doesn['’]t|does not|need not|needn['’]t|isn['’]t|is (?:not|out|away|off|on leave|only|just|copied|cc)|said|says|suggested|mentioned|asked|told|gave|thinks|recommended)\b)/i;

function standing({ text }: Line, { span }: Named, isCall: boolean): 'in' | 'out' | undefined {
  const [before, after] = [text.slice(Math.max(0, span.from - 40), span.from), text.slice(span.to, span.to + 40)];
  if (/^['’]s\b/.test(after) && LEFT_OUT_AFTER.test(after)) return undefined;
  if (LEFT_OUT_BEFORE.test(before) || LEFT_OUT_AFTER.test(after)) return 'out';
  const isGuest =
    isCall && (LEADS_A_GUEST.test(before) || /^(?:,? and (?:I|me|you)\b|, \w+,? and\b| would like| wants)/.test(after));
  return isGuest || JOINS.test(text) ? 'in' : undefined;
}

const ROLE_OR_GROUP =
  /\b(?:with|and|invite|include|including|bring|plus|meet|for) ((my|your|our|the) (?:(?:line )?(?:manager|boss|supervisor)(?:['’]s (?:manager|boss))?|direct reports|(?:(?!whole|entire|the|for|of|with)[\p{L}&-]+ ){0,2}(?:team|group|committee)))\b(?!['’]s| (?:meeting|call|lunch|dinner|workshop|offsite|review|sync|event|budget|plan))/giu;

/** "My manager" and "the design team", as the user would say them. Whoever schedules finds out who they are. */
function unnamedIn({ text }: Line, own: boolean, author: string): Attendee[] {
  return [...text.matchAll(ROLE_OR_GROUP)].flatMap(({ 0: whole, 1: words = '', 2: owner = '', index }) => {
    const rest = words.slice(owner.length + 1);
    const whose = owner.toLowerCase();
    const isSubjectMatter =
      /\b(?:about|discuss|regarding|review|go (?:over|through))\b/i.test(text.slice(0, index)) &&
      !/^(?:with|inv|incl|bring)/i.test(whole);
    if (isSubjectMatter || LEFT_OUT_BEFORE.test(text.slice(0, index)) || (own && whose === 'your')) return [];
    if (whose === 'the' || whose === 'our')
      return /^(?:manager|boss|supervisor|team|group)$/.test(rest) ? [] : [{ name: `the ${rest}` }];
    return [{ name: own || whose === 'your' ? `my ${rest}` : `${author}'s ${rest}` }];
  });
}

/** The writer, those spoken to, and those named as coming. Someone merely copied in is not invited. */
export function attendeesOf(talk: Talk, message: Message, { me, own, people }: ReadingContext): Attendee[] {
  const calls = new Set(talk.calls);
  const said = [talk.lines[0], ...talk.calls].map((line) => line?.text).join(' ');
  const named = talk.lines.flatMap((line) =>
    line.people.map((person) => ({ ...person, standing: standing(line, person, calls.has(line)) })),
  );
  const leftOut = new Set(named.filter(({ standing }) => standing === 'out').map(({ email }) => email));
  const spokenTo = talk.calls.flatMap(({ addressee }) => addressee.emails);
  const invited =
    ONLY_US.test(said) && !own
      ? []
      : EVERYONE.test(said)
        ? [...message.to, ...message.cc]
        : message.to.filter(({ email }) => spokenTo.length === 0 || spokenTo.includes(email));
  const everyone: Attendee[] = [
    message.from,
    ...invited.filter(({ email }) => !leftOut.has(email)),
    ...named.filter(({ standing }) => standing === 'in'),
    ...talk.lines
      .filter((line) => calls.has(line) || JOINS.test(line.text))
      .flatMap((line) => unnamedIn(line, own, shortName(message.from, ''))),
  ];

  const known = new Map(
    [...people, ...message.cc, ...message.to, message.from].flatMap(({ email, name }) => (name ? [[email, name]] : [])),
  );
  const attendees = new Map<string | undefined, Attendee>();
  for (const { email, name } of everyone) {
    if (email && (isMe(me, email) || (own && email === message.from.email))) continue;
    const fullName = (email && known.get(email)) || name;
    if ((email || name) && !attendees.has(email || name))
      attendees.set(email || name, { ...(fullName && { name: fullName }), ...(email && { email }) });
  }
  return [...attendees.values()];
}
