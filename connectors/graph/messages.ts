import type { Message } from '@microsoft/microsoft-graph-types';
import type { Damaged, Delivery, Folder } from '../../core/message.ts';
import type { HeldMail, MailNews, MailState } from '../../core/ports/connector.ts';
import { type Instant, toInstant } from '../../core/time/instant.ts';
import { parseMime } from '../formats/mime.ts';
import { type Graph, path } from './client.ts';
import { GraphFailure, isServerFault, orMissing } from './failures.ts';

export const LISTED = 'parentFolderId,receivedDateTime,isDraft,flag';

/** A message as a list gives it. An update may hold little more than the id. */
export type Listed = Message & { id: string; '@removed'?: object };

export type News = Required<MailNews>;

export const noNews = (): News => ({ arrived: [], states: [] });

export const joined = (all: News[]): News => ({
  arrived: all.flatMap(({ arrived }) => arrived),
  states: all.flatMap(({ states }) => states),
});

export const locate = (graph: Graph, id: string): Promise<Listed | null> =>
  graph.get<Listed>(`${path`~/messages/${id}`}?$select=${LISTED}`).catch(orMissing);

const FLAGS = { notFlagged: 'none', flagged: 'flagged', complete: 'complete' } as const;

export const stateOf = ({ id, flag }: Listed, at: MailState['at']): MailState => ({
  source: id,
  at,
  flag: flag?.flagStatus ? FLAGS[flag.flagStatus] : undefined,
});

/** Whether Graph answers for this message without a fault of its own. */
export const canGive = (graph: Graph, source: string): Promise<boolean> =>
  download(graph, source, 'inbox').then(
    () => true,
    (error) => (isServerFault(error) ? false : Promise.reject(error)),
  );

/** Null when it has vanished since it was listed. */
async function download(graph: Graph, source: string, folder: Folder): Promise<Delivery | Damaged | null> {
  let bytes: Uint8Array | null;
  try {
    bytes = await graph.bytes(path`~/messages/${source}/$value`).catch(orMissing);
  } catch (error) {
    // One message that Exchange will never hand over must not hold up the rest.
    const isItsOwnFault = error instanceof GraphFailure && error.kind === 'rejected' && error.status !== 404;
    if (isItsOwnFault) return { source, cause: error.message };
    throw error;
  }
  if (!bytes) return null;
  return parseMime(bytes).then(
    (message) => ({ message, folder, source }),
    (error: Error) => ({ source, cause: error.message }),
  );
}

/** What a listed message means to Radar. Its body is fetched only when it is new, no draft, and not from before `since`. */
export async function newsOf(
  graph: Graph,
  listed: Listed,
  at: NonNullable<MailState['at']>,
  { held, since }: { held: HeldMail; since?: Instant },
): Promise<News> {
  if (await held.has(listed.id)) return { arrived: [], states: [stateOf(listed, at)] };
  const whole = listed.receivedDateTime && listed.isDraft !== undefined ? listed : await locate(graph, listed.id);
  if (!whole?.receivedDateTime || whole.isDraft) return noNews();
  if (since && toInstant(whole.receivedDateTime) < since) return noNews();
  const item = await download(graph, whole.id, at.folder);
  return item ? { arrived: [item], states: [stateOf(whole, at)] } : noNews();
}
