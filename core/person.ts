import { z } from 'zod';

/** Someone on a message. `email` is in lower case, and empty when the mail names them without an address. */
export const personSchema = z.object({ name: z.string().optional(), email: z.string() });
export type Person = z.infer<typeof personSchema>;

/** Who the mailbox belongs to. */
export interface Identity {
  email: string;
  aliases: string[];
  name?: string;
  timeZone: string;
  /** Settles dates such as 04/05. */
  locale?: string;
}

export const addressesOf = ({ email, aliases }: Identity): string[] => [email, ...aliases];

export const isMe = (me: Identity, email: string): boolean => addressesOf(me).includes(email);

export const nameOf = ({ name, email }: Person): string => name || email;

export const domainOf = (email: string): string => email.slice(email.lastIndexOf('@') + 1);
