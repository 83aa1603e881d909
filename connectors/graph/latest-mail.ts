import type { HeldMail, MailNews } from '../../core/ports/connector.ts';
import type { Instant } from '../../core/time/instant.ts';
import { type Graph, type Page, path } from './client.ts';
import type { Position } from './mail-changes.ts';
import { joined, LISTED, type Listed, newsOf, noNews } from './messages.ts';

const MOST = 25;

/** A delta names new mail only once its first listing has ended, so this asks the inbox directly. */
export async function latestMail(graph: Graph, cursor: string, since: Instant, held: HeldMail): Promise<MailNews> {
  const { folders }: Position = JSON.parse(cursor);
  const inbox = folders.find(({ folder }) => folder === 'inbox');
  if (!inbox) return noNews();
  const list = path`~/mailFolders/${inbox.id}/messages?$filter=${`receivedDateTime ge ${since}`}`;
  const { value } = await graph.get<Page<Listed>>(
    `${list}&$orderby=receivedDateTime%20desc&$top=${MOST}&$select=${LISTED}`,
  );
  const at = { folder: inbox.folder, place: inbox.id };
  return joined(await Promise.all(value.map((listed) => newsOf(graph, listed, at, { held }))));
}
