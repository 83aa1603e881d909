import type { Mail } from '../../core/mail.ts';
import { isAmong, type UserPolicy } from '../../core/policy.ts';
import type { Transaction } from '../space.ts';

export type Skips = Pick<UserPolicy, 'skipLabels' | 'skipSenders' | 'skipFolders'>;

const folded = (name: string): string => name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

const anyNamed = (names: string[], list: string[]): boolean =>
  names.some((name) => list.some((item) => folded(item) === folded(name)));

/** The folders that an exported mail lies in, of which an mbox is one. A live mailbox leaves its own out. */
const foldersIn = (source: string): string[] =>
  source
    .split(/[\\/]/)
    .filter((part, index, all) => index < all.length - 1 || /#\d+$/.test(part))
    .map((part) => part.replace(/(?:\.(?:mbox|mbx|sbd))?(?:#\d+)?$/i, ''));

const because = (which: string): string => `Your organisation's policy keeps Radar from reading mail ${which}.`;

export const IN_BARRED_FOLDER = because('in this folder');

/** Why the policy keeps Radar from reading a mail, if it does. */
export function whyUnread(
  { skipLabels, skipSenders, skipFolders }: Skips,
  { labels, from, source }: Pick<Mail, 'labels' | 'from' | 'source'>,
): string | undefined {
  if (anyNamed(labels, skipLabels)) return because('with this sensitivity label');
  if (isAmong(from.email, skipSenders)) return because('from this sender');
  return anyNamed(foldersIn(source), skipFolders) ? IN_BARRED_FOLDER : undefined;
}

/** The envelope alone, so that the user can still see that the mail was not read. */
export const withheld = <Held extends Omit<Mail, 'backlog'>>(mail: Held, reason: string): Held => ({
  ...mail,
  status: 'not-analysed',
  reason,
  withheld: true,
  sentences: [],
  proposals: [],
  attachments: [],
  invitation: undefined,
});

/** Removes the text of a mail that was stored before it was barred. */
export async function withhold(tx: Transaction, mail: Mail, reason: string): Promise<void> {
  await tx.mail.update(withheld(mail, reason));
  await tx.mail.dropBody(mail.id);
}
