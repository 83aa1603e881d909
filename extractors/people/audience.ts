import type { Annotations } from '../../core/extractor.ts';
import type { Message } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import type { ReadingContext } from '../../core/reading.ts';
import type { Call } from './calls.ts';

export type Audience = Omit<Annotations['addressee'], 'sentence'>;

/** Where the user stands on a mail. `unlisted` is by Bcc or through a distribution list. */
type Seat = 'alone' | 'onlyTo' | 'amongFew' | 'amongMany' | 'copied' | 'unlisted';

const FEW = 5;
const SOMEONE_ELSE = 0.03;

/** The chance that the user is meant, by seat and by whom the sentence calls. `stranger` is a name that fits no recipient. */
const CHANCES: Record<Seat, Record<'nobody' | 'everyone' | 'anyone' | 'stranger', number>> = {
  alone: { nobody: 1, everyone: 1, anyone: 1, stranger: 1 },
  onlyTo: { nobody: 1, everyone: 1, anyone: 0.85, stranger: 0.6 },
  amongFew: { nobody: 0.8, everyone: 0.95, anyone: 0.6, stranger: 0.15 },
  amongMany: { nobody: 0.65, everyone: 0.85, anyone: 0.4, stranger: 0.1 },
  copied: { nobody: 0.15, everyone: 0.45, anyone: 0.2, stranger: 0.05 },
  unlisted: { nobody: 0.45, everyone: 0.7, anyone: 0.25, stranger: 0.1 },
};

const emailsOf = (people: readonly { email?: string }[]): string[] => [
  ...new Set(people.flatMap(({ email }) => (email ? [email] : []))),
];

function seatOf(to: string[], cc: string[], mine: (email: string) => boolean): Seat {
  if (!to.some(mine) && !cc.some(mine)) return 'unlisted';
  if ([...to, ...cc].every(mine)) return 'alone';
  if (!to.some(mine)) return 'copied';
  if (to.every(mine)) return 'onlyTo';
  return to.length <= FEW ? 'amongFew' : 'amongMany';
}

/** Weighs calls against a mail's headers. */
export function audienceOf(message: Message, { me, own }: ReadingContext): (call: Call | undefined) => Audience {
  const author = message.from.email;
  const others = (line: Message['to']): string[] => emailsOf(line).filter((email) => email !== author);
  const [to, cc] = [others(message.to), others(message.cc)];
  const mine = (email: string | undefined): boolean => email !== undefined && isMe(me, email);
  const chances = CHANCES[seatOf(to, cc, mine)];
  const recipients = new Set([...to, ...cc]);
  const readers = to.length > 0 ? to : cc;

  return (call) => {
    if (call?.who === 'author') return { emails: [author], confidence: own ? 1 : SOMEONE_ELSE };
    if (call?.who !== 'named') return { emails: readers, confidence: own ? 1 : chances[call?.who ?? 'nobody'] };
    const owns = call.manner === 'owner';
    const called = emailsOf(call.people).filter((email) => owns || recipients.has(email) || (!own && mine(email)));
    if (own) {
      const reached = called.length > 0 ? called.some((email) => recipients.has(email) || email === author) : !owns;
      return { emails: called.length > 0 ? called : readers, confidence: reached ? 1 : 0.3 };
    }
    const meant = call.people.find(({ email }) => mine(email));
    if (meant) return { emails: called, confidence: Math.min(1, meant.confidence * 1.2) };
    if (called.length > 0) return { emails: called, confidence: SOMEONE_ELSE };
    return { emails: readers, confidence: owns && call.people.length === 0 ? SOMEONE_ELSE : chances.stranger };
  };
}
