import { header } from '../../core/message.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import { type Judgement, type Mail, skipped } from './mail.ts';

// biome-ignore format: word lists
const SUBJECTS = {
  autoReply: ['automatic reply', 'auto(?:matic|mated)?[- ]?(?:reply|response)', 'out of (?:the )?office (?:auto)?reply', 'automatische antwort', 'abwesenheitsnotiz', 'réponse automatique', 'respuesta automática', 'resposta automática', 'risposta automatica', 'automatisch antwoord', 'autosvar', 'automatiskt svar'],
  bounce: ['undeliver(?:able|ed)(?: mail| message)?', 'returned mail', 'delivery status notification', '(?:mail )?delivery (?:has )?fail(?:ed|ure)', 'failure notice', 'delivery delayed', 'unzustellbar', 'non remis'],
  receipt: ['read', 'not read', 'delivered', 'relayed', 'return receipt', 'recall'],
  meeting: ['accepted', 'declined', 'tentative(?:ly accepted)?', 'new time proposed', 'meeting forward notification', 'zugesagt', 'abgelehnt', 'accepté', 'refusé'],
};
const AUTO_REPLY_SUBJECT = new RegExp(
  `^(?:\\[[^\\]]{1,20}\\] ?)?\\[?${anyOf(SUBJECTS.autoReply)}(?: ?[:\\]-]|$)|^[^:]{1,60} is out of the office\\.?(?: \\(returning|$)`,
  'i',
);
const BOUNCE_SUBJECT = new RegExp(`^${anyOf(SUBJECTS.bounce)}\\b`, 'i');
const RECEIPT_SUBJECT = new RegExp(`^${anyOf(SUBJECTS.receipt)}:`, 'i');
const MEETING_SUBJECT = new RegExp(`^${anyOf(SUBJECTS.meeting)} ?:`, 'i');

const MAIL_SYSTEM = /^(?:mailer-daemon|postmaster|microsoftexchange\w*)(?:@|$)/;
const FAILURE = phrasePattern([
  "(?:could not|couldn['’]t|cannot|wasn['’]t|was not|not) (?:be )?delivered",
  'delivery (?:has )?failed',
  'did not reach the following',
  'unable to deliver',
  'permanent (?:fatal )?(?:errors?|failure)',
  '(?:user|recipient) unknown',
]);
const AWAY =
  /\bI(?: am|['’]m| will be) (?:currently )?(?:out of (?:the )?office|away|on (?:\w+ )?(?:leave|vacation|holiday))\b/i;
const STOCK_REPLY = phrasePattern([
  '(?:respond|reply) to your (?:message|e-?mail) (?:when|upon|on)',
  'this is an automat(?:ic|ed) (?:reply|response)',
]);
const THANKS_FOR_MAIL = /^thank(?:s| you) for your (?:e-?mail|message)\.$/i;
const STAND_IN = /\b(?:urgent|immediate)\b[^.]{0,60}\bcontact\b|\b(?:limited|no) access to (?:my )?e-?mail/i;
/** How Outlook writes out an invitation whose calendar part is gone. */
const INVITATION_TEXT = /^When: .{10,400}(?:\*~){6}/;

function isBounce({ message, body }: Mail): boolean {
  const isFromMailSystem = MAIL_SYSTEM.test(message.from.email) || header(message, 'return-path')?.trim() === '<>';
  const signs = [
    isFromMailSystem,
    BOUNCE_SUBJECT.test(message.subject),
    FAILURE.test(body) && /\b(?:message|e-?mail|recipients?|address(?:es)?)\b/i.test(body),
  ];
  const isReport =
    /delivery-status/i.test(header(message, 'content-type') ?? '') && !RECEIPT_SUBJECT.test(message.subject);
  return isReport || header(message, 'x-failed-recipients') !== undefined || signs.filter(Boolean).length > 1;
}

function isAutoReply({ message, body, sentences }: Mail): boolean {
  const submitted = header(message, 'auto-submitted') ?? '';
  const isMarked =
    /^auto-replied/i.test(submitted) ||
    /auto.?reply/i.test(header(message, 'precedence') ?? '') ||
    message.headers.some(({ name }) => /^x-auto(?:reply|respond)$/.test(name));
  if (isMarked || AUTO_REPLY_SUBJECT.test(message.subject)) return true;
  if (!AWAY.test(sentences.slice(0, 3).join(' '))) return false;
  // A person may say that they are away and ask for something, so the wording must be an assistant's.
  const isStock =
    STOCK_REPLY.test(body) || (sentences.some((text) => THANKS_FOR_MAIL.test(text)) && STAND_IN.test(body));
  return /^auto-/i.test(submitted) || (isStock && !sentences.some((text) => text.endsWith('?')));
}

const isReceipt = ({ message, body }: Mail): boolean =>
  /multipart\/report/i.test(header(message, 'content-type') ?? '') ||
  (RECEIPT_SUBJECT.test(message.subject) && /^your message\b|would like to recall the message/i.test(body));

/** Mail that a calendar or a mail server sends in answer to something. */
export function judgeResponse(mail: Mail): Judgement | undefined {
  const { invitation, subject } = mail.message;
  if (isBounce(mail)) return skipped('bounce', 0.95, 'A notice that a message could not be delivered');
  const isAnswer = invitation
    ? ['reply', 'counter'].includes(invitation.method)
    : MEETING_SUBJECT.test(subject) && mail.sentences.length < 4 && !/\?|\bplease\b/i.test(mail.body);
  if (isAnswer) return skipped('invitation', 0.95, 'An answer to a meeting invitation');
  if (invitation || INVITATION_TEXT.test(mail.body))
    return skipped('invitation', 0.95, 'A calendar invitation, which the calendar keeps track of');
  if (isReceipt(mail)) return skipped('automated', 0.95, 'A report from the mail system');
  return isAutoReply(mail) ? skipped('auto-reply', 0.95, 'An automatic reply') : undefined;
}
