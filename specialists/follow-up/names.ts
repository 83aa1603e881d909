import { type Mail, participantsOf } from '../../core/mail.ts';
import { nameWords } from '../../core/names.ts';
import { listed } from '../../core/wording.ts';

/** What to call someone of the thread: their first name, else their address. */
export function called(email: string, thread: Mail[]): string {
  const seen = thread.flatMap(participantsOf).filter((person) => person.email === email);
  return nameWords(seen.find(({ name }) => name) ?? { email })[0] ?? email;
}

export const calledAll = (emails: string[], thread: Mail[]): string =>
  listed(emails.map((email) => called(email, thread)));

/** By address, since that is what needs correcting. */
export const bounceOf = (emails: string[]): string => `Your mail to ${emails.join(', ')} bounced`;
