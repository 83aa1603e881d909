import type { Mail } from '../../core/mail.ts';
import type { MailState } from '../../core/ports/connector.ts';
import { requestFlagged } from '../mirror/flags.ts';
import { IN_BARRED_FOLDER, withhold } from '../policy/unread.ts';
import { byRadar, type Transaction } from '../space.ts';
import type { Copy } from '../store/copies.ts';

/** Where a mail now lies. Who wrote it was settled by where it was first found, and no move changes that. */
function whereabouts(mail: Mail, copies: Copy[]): Pick<Mail, 'source' | 'folder' | 'gone'> {
  const present = copies.filter(({ at }) => at);
  const copy = present.find(({ source }) => source === mail.source) ?? present[0];
  if (!copy?.at) return { source: mail.source, folder: mail.folder, gone: true };
  const folder = mail.folder === 'sent' || copy.at.folder === 'sent' ? mail.folder : copy.at.folder;
  return { source: copy.source, folder, gone: undefined };
}

async function follow(tx: Transaction, mailId: string): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail) return;
  const now = whereabouts(mail, await tx.copies.ofMail(mailId));
  if (now.source === mail.source && now.folder === mail.folder && now.gone === mail.gone) return;
  await tx.mail.update({ ...mail, ...now });
  await tx.record('mail.moved', byRadar({ message: mailId }), null, { to: now.gone ? 'gone' : now.folder });
}

/** Notes how a copy stands. `arrival` says which mail a new copy is, and is null for one that could not be read. */
export async function noteState(
  tx: Transaction,
  state: MailState,
  arrival?: Pick<Mail, 'id' | 'messageId'> | null,
  justStored = false,
): Promise<void> {
  const before = await tx.copies.get(state.source);
  if (!before && arrival === undefined) return;
  const copy = { ...state, flag: state.flag ?? before?.flag, mailId: before?.mailId ?? arrival?.id ?? null };
  if (before) await tx.copies.save(copy);
  else await tx.copies.add(copy, arrival?.messageId, tx.now);
  if (!copy.mailId) return;

  const barred = state.barred && (await tx.mail.get(copy.mailId));
  if (barred) await withhold(tx, barred, IN_BARRED_FOLDER);
  if (!justStored || !copy.at) await follow(tx, copy.mailId);
  if (copy.flag === 'complete' && before?.flag !== 'complete') await requestFlagged(tx, copy.mailId, true);
  if (copy.flag === 'flagged' && before?.flag === 'complete') await requestFlagged(tx, copy.mailId, false);
}
