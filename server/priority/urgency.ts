import { isOwn, type Mail } from '../../core/mail.ts';

const anyOf = (...words: string[]): string => `(?:${words.join('|')})`;

const PRESSING = anyOf(
  'urgent(?:ly)?',
  'urgency',
  'a\\.?s\\.?a\\.?p',
  'as (?:soon|quickly) as (?:possible|you (?:possibly )?can)',
  'time[- ](?:sensitive|critical)',
  '(?:top|high|highest) priority',
  'immediate (?:attention|action)',
);
/** Within a few words before it, these take the word back: "nothing urgent", "if it is urgent". */
const SOFTENING = anyOf(
  'not',
  'no',
  'non',
  'nothing',
  'never',
  'less',
  'hardly',
  'if',
  'unless',
  'anything',
  "\\w+n['’]t",
);
const SOFTENED = new RegExp(`\\b${SOFTENING}(?:[- ](?!you\\b|please\\b)[\\w'’]+){0,3}[- ]${PRESSING}\\b`, 'gi');
const URGENT = new RegExp(`\\b${PRESSING}\\b`, 'i');

/** A remark beside the ask, such as "This is urgent.", is short. A long sentence is about something else. */
const LONGEST_REMARK = 80;

export const soundsUrgent = (text: string): boolean => URGENT.test(text) && URGENT.test(text.replace(SOFTENED, ''));

/** Why a mail says that this ask is urgent, in the user's words. With no ask, any of its asks counts. */
export function urgencyOf(mail: Mail, ask?: readonly string[]): string | undefined {
  if (mail.forged) return undefined;
  const asks = mail.proposals.flatMap(({ evidence }) => evidence);
  const remarks = mail.sentences
    .map(({ text }) => text)
    .filter((text) => text.length <= LONGEST_REMARK && !asks.includes(text));
  if ([mail.subject, ...(ask ?? asks), ...remarks].some(soundsUrgent))
    return isOwn(mail) ? 'You called it urgent' : 'They call it urgent';
  return mail.important ? 'Sent with high importance' : undefined;
}
