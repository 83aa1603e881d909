import type { MailFolder } from '@microsoft/microsoft-graph-types';
import type { Folder } from '../../core/message.ts';
import { type Graph, path } from './client.ts';
import { orMissing } from './failures.ts';

const NEVER_READ = ['junkemail', 'deleteditems', 'drafts', 'outbox', 'syncissues', 'conversationhistory'];

/** The ids of the well-known folders. Their display names differ by language. */
export interface Landmarks {
  inbox?: string;
  sent?: string;
  unwanted: string[];
}

export interface WantedFolder {
  id: string;
  folder: Folder;
  count: number;
}

export const folderId = async (graph: Graph, name: string): Promise<string | undefined> =>
  (await graph.get<MailFolder>(path`~/mailFolders/${name}?$select=id`).catch(orMissing))?.id;

export async function findLandmarks(graph: Graph): Promise<Landmarks> {
  const names = ['inbox', 'sentitems', ...NEVER_READ];
  const [inbox, sent, ...unwanted] = await Promise.all(names.map((name) => folderId(graph, name)));
  return { inbox, sent, unwanted: unwanted.flatMap((id) => id ?? []) };
}

/** Sent Items comes first, so that a request is never seen without the answer that it has had. */
const ORDER: Folder[] = ['sent', 'inbox', 'filed'];

/** The folders to read, and the ids of those that the policy bars. */
export async function sortFolders(
  graph: Graph,
  { inbox, sent, unwanted }: Landmarks,
): Promise<{ wanted: WantedFolder[]; barred: string[] }> {
  // Unlike the plain list, a first delta holds the folders of every depth.
  const listed = await graph.all<MailFolder>('~/mailFolders/delta?$select=parentFolderId,totalItemCount,displayName');
  const byId = new Map(listed.map((folder) => [folder.id ?? '', folder]));
  const skipped = graph.options.skipFolders?.map((name) => name.toLowerCase()) ?? [];
  const isSkipped = (id: string): boolean => skipped.includes(byId.get(id)?.displayName?.trim().toLowerCase() ?? '');
  const lineOf = (id?: string | null): string[] => (id ? [id, ...lineOf(byId.get(id)?.parentFolderId)] : []);
  const isWanted = (id: string): boolean => !lineOf(id).some((one) => unwanted.includes(one) || isSkipped(one));
  const kindOf = (id: string): Folder => (id === sent ? 'sent' : id === inbox ? 'inbox' : 'filed');
  const wanted = [...byId]
    .filter(([id]) => isWanted(id))
    .map(([id, { totalItemCount }]) => ({ id, folder: kindOf(id), count: totalItemCount ?? 0 }))
    .sort((a, b) => ORDER.indexOf(a.folder) - ORDER.indexOf(b.folder));
  return { wanted, barred: [...byId.keys()].filter((id) => lineOf(id).some(isSkipped)) };
}
