import type { GraphOptions } from '../built-ins.ts';

/** How Radar reaches one mailbox. */
export type Grant = Pick<GraphOptions, 'mailbox' | 'granted' | 'getToken'>;

/** One of the two ways to the mailboxes: on behalf of each user, or as the app alone. */
export interface Access {
  /** Lets in the holder of a token that has been verified, and gives their user id. */
  admit(objectId: string, token: string): Promise<string>;
  /** Null when the mailbox is no longer Radar's to read. */
  grantFor(userId: string, objectId: string): Promise<Grant | null>;
  /** Catches up with the directory. */
  refresh?(): Promise<void>;
}
