import type { ReplyOf } from '../../core/api/index.ts';
import type { DraftFields, OpenMessage } from '../../core/api/outlook.ts';
import { Refusal } from '../../core/errors.ts';
import type { Damaged, Folder } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import type { OpenMail } from '../../core/ports/connector.ts';
import { isDamaged } from '../../core/ports/export.ts';
import { DAY, elapsed } from '../../core/time/instant.ts';
import { loadOutlookConnector } from '../built-ins.ts';
import { isForged, mailIdOf } from '../intake/envelope.ts';
import { LAST_READ, takeIn } from '../intake/intake.ts';
import { asFailure, problemOf } from '../intake/problem.ts';
import type { ReadMail } from '../intake/read-mail.ts';
import { fetchNow } from '../intake/sync.ts';
import { readingContext } from '../knowledge/reading-context.ts';
import type { Space } from '../space.ts';
import { limitsFor } from '../trust/limits.ts';

/** Opening a mail older than this makes its tasks, but starts nothing outward. */
const OLD = 7 * DAY;

function readable<Result extends object>(result: Result | Damaged): Result {
  if (isDamaged(result)) throw new Refusal('invalid', `This message could not be read: ${result.cause}`);
  return result;
}

async function read(space: Space, open: OpenMessage): Promise<ReadMail> {
  const me = await space.read.account.get();
  const { decodeOpenMessage, SOURCE } = await loadOutlookConnector();
  const message = readable(await decodeOpenMessage(open));
  // Office.js does not name the folder, so as in a bare export the From line says what is the user's own.
  const folder: Folder = isMe(me, message.from.email) && !isForged(message) ? 'sent' : 'inbox';
  const item = { message, folder, source: SOURCE };
  const context = await readingContext(space, [item]);
  return readable(await space.readMail(item, context));
}

const isConnected = async (space: Space): Promise<boolean> => Boolean((await space.connector()).readMail);

/** Radar's id of the message that the user has open, if it has the message or can fetch it. */
export async function findOpenMessage(
  space: Space,
  { messageId, itemId, from }: OpenMail & { from: string },
): Promise<ReplyOf<'POST /outlook/open'>> {
  const id = messageId && mailIdOf({ messageId, from: { email: from } });
  if (id && (await space.read.mail.has(id))) return { found: 'yes', id };
  if (!(await isConnected(space))) return { found: 'send-it' };
  const fetched = await fetchNow(space, { messageId, itemId }).catch((error) => {
    throw new Refusal('unavailable', problemOf('fetch it from your mailbox', asFailure(space, error)).text);
  });
  if (!fetched) return { found: 'no' };
  await space.radar.runner.catchUp(space.userId);
  return { found: 'yes', id: fetched };
}

/** Takes in a message from the pane. A connected mailbox is the only judge of what is in it, so there it is refused. */
export async function takeOpenMessage(space: Space, open: OpenMessage): Promise<string> {
  if (await isConnected(space)) throw new Refusal('conflict', 'Radar reads this mailbox by itself.');
  const result = await read(space, open);
  await space.write(async (tx) => {
    await takeIn(tx, result, elapsed(result.mail.sentAt, tx.now) > OLD);
    await tx.memory.set(LAST_READ, tx.now);
  });
  await space.radar.runner.catchUp(space.userId);
  return result.mail.id;
}

/** What the draft would make tasks of, were it sent now. */
export async function readDraft(space: Space, draft: DraftFields): Promise<ReplyOf<'POST /outlook/draft'>> {
  const { email, name, settings } = await space.read.account.get();
  const { mail } = await read(space, { ...draft, from: { email, name }, sentAt: space.now, attachments: [] });
  const proposals = mail.proposals.filter(({ type, confidence }) => confidence >= limitsFor(settings, type).floor);
  return { status: mail.status, reason: mail.reason, proposals };
}
