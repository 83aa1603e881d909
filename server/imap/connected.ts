import type { Instant } from '../../core/time/instant.ts';
import type { MailAccount, MailServer } from '../built-ins.ts';
import type { Slot } from '../store/memory.ts';

/** An account less its passwords. The vault has all of it, so an edit here sends no password elsewhere. */
export interface Connected extends Pick<MailAccount, 'ca'> {
  imap: Omit<MailServer, 'password'>;
  smtp: Omit<MailServer, 'password'>;
  at: Instant;
}

export const CONNECTED: Slot<Connected | null> = { key: 'imap.connected', initial: null };
