import type { Board } from '../../core/extractor.ts';
import { isMe } from '../../core/person.ts';
import { audienceOf } from '../people/audience.ts';
import { shortName } from '../people/names.ts';
import { type Ask, LIKELY } from './ask.ts';

const MOST_NAMED = 3;
/** What is left of a promise that is loosely worded or made to a group, and of one that brings the user nothing. */
const PROMISED_TO_NOBODY = 0.7;
const OWED_TO_NOBODY = 0.3;
/** What someone will do with what they were sent. */
const PUTS_AWAY =
  /^(?:(?:pass|hand) (?:it|this|that|them|these) (?:on|along)|(?:file|keep|use) (?:it|this|that|them|these))\b(?!.*\byour?\b)/i;
/** The author of an announcement or of a mere remark seldom waits for anyone. */
const CROWD = 20;
const LOOSELY_ASKED = 0.5;

/** "Ann", "Ann and Bo", "Ann and 4 others". */
export function namesOf(
  emails: string[],
  { message, context, sentence, person }: Board<'sentence' | 'person'>,
): string {
  const everyone = [message.from, ...message.to, ...message.cc, ...context.people];
  const text = sentence.map((one) => one.text).join(' ');
  // A William who is called Bill in the mail is Bill in the task.
  const calledInText = (email: string): string | undefined =>
    person.find((one) => one.email === email && /^\p{Lu}\p{Ll}+$/u.test(one.name))?.name;
  const nameFor = (email: string): string =>
    calledInText(email) ?? shortName(everyone.find((one) => one.email === email && one.name) ?? { email }, text);
  const names = emails.slice(0, MOST_NAMED).map(nameFor);
  if (emails.length > MOST_NAMED) return `${names[0]} and ${emails.length - 1} others`;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : (names[0] ?? 'the recipient');
}

/** The kind of task that an ask makes, its other party, and the chance that it is the user's concern. */
export interface Role {
  type: 'request' | 'record-update' | 'commitment' | 'waiting';
  others: string[];
  sure: number;
}

export const isAutomated = ({ category }: Board<'category'>): boolean =>
  category.some((one) => one.category === 'automated' && one.confidence >= LIKELY);

export function roleOf({ act, addressee, wording, deadline }: Ask, board: Board<'category'>): Role {
  const { message, context } = board;
  const author = message.from.email;
  const readers = audienceOf(message, context)(undefined);
  const forAuthor = addressee.emails.length === 1 && addressee.emails[0] === author;
  if (context.own) {
    const recipients = [...message.to, ...message.cc];
    const isNoteToSelf = recipients.length > 0 && recipients.every(({ email }) => isMe(context.me, email));
    if (isNoteToSelf) return { type: 'request', others: [author], sure: 1 };
    const asked = addressee.emails.filter((email) => !isMe(context.me, email));
    const type = act === 'promise' || forAuthor ? 'commitment' : 'waiting';
    const isLoose = asked.length > CROWD || (wording.form === 'remark' && act !== 'correction');
    const weight = type === 'waiting' && isLoose ? LOOSELY_ASKED : 1;
    return { type, others: asked.length > 0 ? asked : readers.emails, sure: addressee.confidence * weight };
  }
  if (act !== 'promise') {
    if (act === 'correction') return { type: 'record-update', others: [author], sure: addressee.confidence };
    const isAnnounced = wording.form === 'remark' && addressee.emails.length !== 1;
    return { type: 'request', others: [author], sure: addressee.confidence * (isAnnounced ? LOOSELY_ASKED : 1) };
  }
  const owesNothing = isAutomated(board) || (!deadline && PUTS_AWAY.test(wording.words));
  const toUser = /\byour?\b/i.test(wording.words) || addressee.emails.length === 1;
  const weight = (toUser && wording.form !== 'remark' ? 1 : PROMISED_TO_NOBODY) * (owesNothing ? OWED_TO_NOBODY : 1);
  return { type: 'waiting', others: [author], sure: (forAuthor ? readers : addressee).confidence * weight };
}
