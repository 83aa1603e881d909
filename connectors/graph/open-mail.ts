import type { Message } from '@microsoft/microsoft-graph-types';
import type { HeldMail, MailNews, OpenMail } from '../../core/ports/connector.ts';
import { type Graph, path, quoted } from './client.ts';
import { orMissing } from './failures.ts';
import { findLandmarks, sortFolders } from './folders.ts';
import type { Position } from './mail-changes.ts';
import { LISTED, type Listed, newsOf, noNews } from './messages.ts';

/** Desktop Outlook gives ids in the EWS alphabet. Graph's differs in two letters, and is not base64url. */
const restId = (itemId: string): string => itemId.replaceAll('/', '-').replaceAll('+', '_');

/** Outlook's id changes with a move, so the message is listed by its Message-ID, which gives the lasting one. */
async function copiesOf(graph: Graph, { itemId, messageId }: OpenMail): Promise<Listed[]> {
  const fields = 'internetMessageId,parentFolderId,receivedDateTime';
  const open = itemId
    ? await graph.get<Message>(`${path`~/messages/${restId(itemId)}`}?$select=${fields}`).catch(orMissing)
    : null;
  const wanted = open?.internetMessageId ?? messageId;
  if (!wanted) return [];
  const filter = `internetMessageId eq ${quoted(wanted)}`;
  const copies = await graph.all<Listed>(`${path`~/messages?$filter=${filter}`}&$select=${LISTED}`);
  const isOpenCopy = ({ parentFolderId, receivedDateTime }: Listed): boolean =>
    parentFolderId === open?.parentFolderId && receivedDateTime === open?.receivedDateTime;
  return open ? copies.filter(isOpenCopy) : copies;
}

export async function fetchOpenMail(
  graph: Graph,
  open: OpenMail,
  cursor: string | null,
  held: HeldMail,
): Promise<MailNews> {
  const copies = await copiesOf(graph, open);
  const position: Position | undefined = cursor ? JSON.parse(cursor) : undefined;
  let folders = position?.folders ?? [];
  if (!copies.every(({ parentFolderId }) => folders.some(({ id }) => id === parentFolderId))) {
    folders = (await sortFolders(graph, position?.landmarks ?? (await findLandmarks(graph)))).wanted;
  }
  for (const { id, folder } of folders) {
    const copy = copies.find(({ parentFolderId }) => parentFolderId === id);
    if (copy) return newsOf(graph, copy, { folder, place: id }, { held });
  }
  return noNews();
}
