import type { ConnectionOptions } from 'node:tls';
import type { Message } from '../../core/message.ts';
import type { Identity } from '../../core/person.ts';
import type { Storage } from '../../core/ports/storage.ts';
import type { Clock } from '../../core/time/instant.ts';

export interface MailServer {
  host: string;
  port: number;
  /** TLS from the first byte, or after STARTTLS. There is no way without it. */
  tls: 'implicit' | 'starttls';
  username: string;
  password: string;
}

export interface MailAccount {
  imap: MailServer;
  smtp: MailServer;
  /** Certificates in PEM form, which are trusted in place of the usual authorities. */
  ca?: string;
}

export interface ImapOptions {
  me: Identity & { id: string };
  /** Asked for at each login, so that no password is kept and a new one counts at once. */
  account(): Promise<MailAccount>;
  storage: Storage;
  clock: Clock;
  skipFolders: readonly string[];
  /** False for mail that is forged, or that the policy bars. It cannot change the calendar. */
  heeds(message: Message): boolean;
  /** Gives the user a notice. */
  tell(text: string): Promise<void>;
}

export const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 };

/** `rejectUnauthorized` is spelt out, so that NODE_TLS_REJECT_UNAUTHORIZED cannot switch the check off. */
export const tlsOf = ({ ca }: MailAccount): ConnectionOptions => ({
  ...(ca && { ca }),
  rejectUnauthorized: true,
  minVersion: 'TLSv1.2',
});
