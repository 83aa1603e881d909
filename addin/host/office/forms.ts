import type { OutgoingMail } from '../../../core/action.ts';
import type { MessageFields } from '../../../core/api/outlook.ts';
import { bareSubject } from '../../../core/message.ts';
import type { Instant } from '../../../core/time/instant.ts';
import { supports } from './called.ts';

/** Outlook throws past these. */
const LONGEST_BODY_BYTES = 32_000;
const LONGEST_LINE = 255;
const PHONES = ['OutlookIOS', 'OutlookAndroid'];

export interface Appointment {
  subject: string;
  attendees: string[];
  start?: Instant;
  end?: Instant;
  room?: string;
  location?: string;
  note?: string;
}

/** Outlook's own forms. They only open: the user sends. Each throws what stands in its way. */
export interface Forms {
  reply(): void;
  /** `answersOpen` says that the mail is a reply to the open message. */
  mail(mail: OutgoingMail, answersOpen: boolean): void;
  appointment(appointment: Appointment): void;
}

function fitting(body: string): string {
  if (new Blob([body]).size > LONGEST_BODY_BYTES)
    throw new Error('The text is too long for Outlook’s form. Copy it instead.');
  return body;
}

const asHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/\r?\n/g, '<br>');

const sameSet = (a: string[], b: string[]): boolean =>
  a.every((one) => b.includes(one)) && b.every((one) => a.includes(one));

export function formsFor(
  item: Office.MessageRead,
  open: Pick<MessageFields, 'subject' | 'from' | 'to' | 'cc'>,
  checkStillOpen: () => void,
): Forms | undefined {
  const { mailbox } = Office.context;
  if (PHONES.includes(mailbox.diagnostics.hostName)) return undefined;
  const me = mailbox.userProfile.emailAddress.toLowerCase();
  const everyone = [open.from, ...open.to, ...open.cc].map(({ email }) => email).filter((email) => email !== me);

  return {
    reply() {
      checkStillOpen();
      item.displayReplyAllForm('');
    },

    // A reply form chooses its own recipients, so it serves only when those are the ones that the user was shown.
    mail({ to, cc, subject, text }, answersOpen) {
      checkStillOpen();
      const htmlBody = fitting(asHtml(text));
      const replies = answersOpen && bareSubject(subject) === bareSubject(open.subject);
      if (replies && sameSet([...to, ...cc], [open.from.email])) return item.displayReplyForm({ htmlBody });
      if (replies && sameSet([...to, ...cc], everyone)) return item.displayReplyAllForm({ htmlBody });
      if (!supports('1.6')) throw new Error('This Outlook cannot open a new mail for Radar. Copy the text instead.');
      mailbox.displayNewMessageForm({
        toRecipients: to,
        ccRecipients: cc,
        subject: subject.slice(0, LONGEST_LINE),
        htmlBody,
      });
    },

    appointment({ subject, attendees, start, end, room, location = '', note = '' }) {
      checkStillOpen();
      mailbox.displayNewAppointmentForm({
        subject: subject.slice(0, LONGEST_LINE),
        requiredAttendees: attendees,
        resources: room ? [room] : [],
        location: location.slice(0, LONGEST_LINE),
        body: fitting(note),
        ...(start && end && { start: new Date(start), end: new Date(end) }),
      });
    },
  };
}
