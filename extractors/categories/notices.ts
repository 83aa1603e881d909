import { header, isReply } from '../../core/message.ts';
import { anyOf, phrasePattern } from '../patterns.ts';
import type { Mail } from './mail.ts';
import { isInside, isRobotAddress } from './senders.ts';

const SAYS_AUTOMATIC = phrasePattern([
  'this (?:e-?mail |message )?is an? (?:automated|automatic(?:ally generated)?|(?:auto|system|computer)[- ]generated) (?:e-?mail|message|notification|notice|reminder|alert)',
  'this (?:e-?mail|message|notification) (?:was|has been|is) (?:(?:generated|sent|created) automatically|auto(?:matically |-)(?:generated|sent))',
  '(?:mailbox|inbox|address) (?:that )?is (?:not |un)(?:monitored|attended)',
  '(?:unmonitored|unattended) (?:mailbox|inbox|address|e-?mail)',
]);

/** The subjects under which shops, banks and surgeries write, often from an address that looks like a desk's. */
const TRANSACTION = phrasePattern([
  '^your (?:\\S+ ){0,3}(?:order|package|parcel|payment|refund|booking|reservation)\\b.{0,40}\\b(?:shipped|dispatched|delivered|confirmed|received|processed|on its way)',
  '^your (?:\\S+ ){0,2}(?:receipt|e-?ticket|statement is (?:ready|available))',
  '^(?:order|booking|reservation|payment|shipping|appointment) (?:confirmation|confirmed|reminder)',
  '^(?:\\d+ is )?your (?:\\S+ )?(?:verification|security|sign-?in|login|one-time) (?:pass)?code',
]);

const DECISION =
  '(?:approval|signature|sign-?off|review|authori[sz]ation|decision|action|response|input|attention|confirmation|acknowledge?ment)';
/** The user, and nobody else, holds something up. It outweighs the list headers that trackers put on their notices. */
const WAITS_FOR_USER = phrasePattern([
  `(?:needs?|requires?|requiring|awaits?|awaiting|waiting (?:for|on)|pending|request(?:s|ed|ing)?|(?:submitted|ready|sent|routed)(?: to you)? for) your (?:\\w+ )?${DECISION}`,
  `your ${DECISION} (?:is|has been|was) (?:\\w+ )?(?:needed|required|requested|pending|due|overdue)`,
  '(?:approval|signature|sign-?off) (?:is )?(?:needed|required|requested)',
  'assigned (?:\\S+ ){0,6}to you',
  "(?:assigned you|you(?: have|['’]ve| were) (?:been )?assigned)",
  'approve or (?:reject|deny|decline)',
  '(?:to|please) review and (?:sign|approve|act)',
  '(?:ready|submitted|waiting) for (?:approval|signature)',
  'to approve (?:this|the)',
]);
// biome-ignore format: word lists
const DUTIES = ['approve', 'sign', 'complete', 'submit', 'resubmit', 'confirm', 'review', 'pay', 'renew', 'upload', 'acknowledge', 'provide', 'return', 'fill', 'respond', 'update', 'change', 'reset', 'verify', 'certify', 'enrol+', 'enter', 'correct', 'fix', 'finish', 'send', 'book', 'schedule', 'collect', 'accept', 'reconcile', 'act', 'take action', 'delete', 'reduce', 'install'];
const SETS_DUTY = new RegExp(
  `\\b(?:please|kindly|you (?:must|need to|have to|are required to)|remember to|reminder to|(?:can|could) you) (?:(?:(?:log|sign) ?(?:in|on)|click|go to|visit).{0,150} (?:and|to) )?${anyOf(DUTIES)}\\b(?! (?:in|up)\\b)|^${anyOf(DUTIES)}\\b[^.]{0,80}\\b(?:by|before) \\w|\\b(?:is|are) (?:now )?(?:overdue|past due)\\b|\\byour\\b[^.]{0,60}\\b(?:is|are) due\\b`,
  'i',
);
const OPTIONAL =
  /^(?:if|should you|to (?!avoid|keep|continue)|for (?:more|any|help|questions))\b|\b(?:no|not|nothing|never)\b(?! later)[^.]{0,30}(?:action|need|requir|approv)|\bif (?:you|this)\b/i;

export const isFromSystem = ({ message, body, context }: Mail): boolean =>
  (TRANSACTION.test(message.subject) && !isReply(message) && !isInside(context, message.from.email)) ||
  /^auto-/i.test(header(message, 'auto-submitted') ?? '') ||
  isRobotAddress(message.from.email) ||
  SAYS_AUTOMATIC.test(body);

const binding = ({ message, sentences }: Mail): string[] =>
  [message.subject, ...sentences].filter((text) => !OPTIONAL.test(text));

/** Only the opening counts: a long newsletter says everything somewhere. */
export const waitsForUser = (mail: Mail): boolean =>
  binding(mail)
    .slice(0, 10)
    .some((text) => WAITS_FOR_USER.test(text));

export const setsDuty = (mail: Mail): boolean =>
  binding(mail).some(
    (text) => WAITS_FOR_USER.test(text) || SETS_DUTY.test(text) || /\baction (?:required|needed)\b/i.test(text),
  );
