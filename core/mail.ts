import { type Folder, isReply, type Message } from './message.ts';
import type { Person } from './person.ts';
import type { Reading } from './reading.ts';
import type { Instant } from './time/instant.ts';

type Envelope = Pick<
  Message,
  'messageId' | 'references' | 'subject' | 'from' | 'to' | 'cc' | 'replyTo' | 'utcOffset' | 'invitation'
>;

/** A message as Radar keeps it and specialists get it: the envelope and what was made of it, without the body. */
export interface Mail extends Envelope, Omit<Reading, 'parts'> {
  /** Radar's own id. */
  id: string;
  /** The same for copies of one mail that were saved under different Message-IDs. */
  fingerprint: string;
  /** Outlook's Thread-Index, cut to the part that a conversation shares. */
  conversation?: string;
  sentAt: Instant;
  /** The user wrote it exactly when this is `sent`. */
  folder: Folder;
  source: string;
  /** It is no longer in the connected mailbox, or lies in Junk or Deleted Items. */
  gone?: boolean;
  /** Most of its sentences are no longer kept. `private` is what they showed. */
  trimmed?: { private: boolean };
  /** The organisation's policy kept Radar from reading it, so it has the envelope alone. */
  withheld?: boolean;
  attachments: string[];
  /** It failed DMARC or compauth, so its sender is an unknown outsider whatever the From line says. */
  forged: boolean;
  /** `ours` is mail that this user's Radar wrote. `other` says that it is someone else's Radar. */
  byRadar?: 'ours' | 'other';
  /** Marked as of high importance. */
  important: boolean;
  /** Its sensitivity labels, by name. */
  labels: string[];
  /** It was already old when Radar read it, as in a first import. Radar starts nothing outward because of it. */
  backlog: boolean;
}

export const isOwn = (mail: Mail): boolean => mail.folder === 'sent';

/** Its subject says that it answers or forwards something, but its headers do not say what. */
export const isLooseReply = (mail: Mail): boolean => mail.references.length === 0 && isReply(mail);

export const participantsOf = ({ from, to, cc }: Pick<Message, 'from' | 'to' | 'cc'>): Person[] =>
  [from, ...to, ...cc].filter(({ email }) => email);
