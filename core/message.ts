import type { Person } from './person.ts';
import type { Instant } from './time/instant.ts';

/** A mail as a connector hands it over: decoded, not yet understood. */
export interface Message {
  /** The Message-ID with its angle brackets; where there is none, a stable one made from the content. */
  messageId: string;
  /** References, then In-Reply-To: the nearest ancestor is last. */
  references: string[];
  subject: string;
  from: Person;
  to: Person[];
  cc: Person[];
  replyTo: Person[];
  /** Null when nothing in the mail gives a date. */
  sentAt: Instant | null;
  /** The Date header's offset, in minutes east of UTC. */
  utcOffset: number | null;
  text: string | null;
  html: string | null;
  /** In the order of the mail, topmost first, with names in lower case. */
  headers: { name: string; value: string }[];
  attachments: { name: string; type: string; bytes: number }[];
  encrypted: boolean;
  invitation?: Invitation;
}

/** An iCalendar request, reply or cancellation that came with a mail. */
export interface Invitation {
  method: 'request' | 'reply' | 'counter' | 'cancel' | 'publish';
  uid: string;
  subject: string;
  start: Instant | null;
  end: Instant | null;
  organizer: string | null;
  attendees: { email: string; response: 'none' | 'accepted' | 'tentative' | 'declined' }[];
  location?: string;
}

/** `filed` is any other folder that mail is kept in. Junk, Deleted Items and Drafts are never read. */
export type Folder = 'inbox' | 'sent' | 'filed';

/** A message and where it was found. */
export interface Delivery {
  message: Message;
  folder: Folder;
  /** A path for a file, or the connector's own id. */
  source: string;
}

/** A file or item that could not be decoded. */
export interface Damaged {
  source: string;
  cause: string;
}

/** The topmost header of that name. */
export const header = (message: Message, name: string): string | undefined =>
  message.headers.find((one) => one.name === name)?.value;

const SUBJECT_PREFIX =
  /^(?:\s*(?:(?:re|fwd?|aw|wg|sv|tr|res?|enc|automatic reply|out of office|undeliverable)(?:\[\d+\])?\s?:|\[ext(?:ernal)?\]))+/i;

/** The subject without "RE:", "FW:" and their kin. */
export const bareSubject = (subject: string): string => subject.replace(/\s+/g, ' ').replace(SUBJECT_PREFIX, '').trim();

/** Its headers or its subject say that it answers or forwards another mail. */
export const isReply = ({ references, subject }: Pick<Message, 'references' | 'subject'>): boolean =>
  references.length > 0 || bareSubject(subject) !== subject.replace(/\s+/g, ' ').trim();
