import type { ImapFlow, ListResponse } from 'imapflow';
import { digestOfAll } from '../../core/digest.ts';
import type { Folder } from '../../core/message.ts';
import { kindWithin } from '../files/folder-kind.ts';
import { checkAlive } from './session.ts';

const BINS = ['\\Junk', '\\Trash'];
/** The last three only show mail that lies elsewhere, and would show what is junk or barred too. */
const NEVER_READ = [...BINS, '\\Drafts', '\\All', '\\Flagged', '\\Important'];

export interface ImapFolder {
  path: string;
  /** Stands for the path, which may be long and may be telling. */
  place: string;
  kind: Folder | 'barred' | 'bin';
  /** It is a view of all mail. Only what has left another folder is read there, since Gmail archives mail so. */
  showsAll: boolean;
  /** Changes with what the folder holds. */
  stamp: string;
  /** The stamp changes with its flags too. */
  tracksFlags: boolean;
}

export type ReadFolder = ImapFolder & { kind: Folder };

export const isRead = (folder: ImapFolder): folder is ReadFolder => folder.kind !== 'barred' && folder.kind !== 'bin';

const serves = ({ flags, specialUse }: ListResponse, uses: string[]): boolean =>
  uses.some((use) => use === specialUse || flags.has(use));

const folded = (name: string): string => name.normalize('NFC').trim().toLowerCase();

const isSelectable = ({ flags }: ListResponse): boolean => !flags.has('\\Noselect') && !flags.has('\\NonExistent');

/** The user's own folders, without those in which Radar never looks. */
export async function listFolders(client: ImapFlow, skipFolders: readonly string[]): Promise<ImapFolder[]> {
  const listed = await client.list({
    statusQuery: { messages: true, uidNext: true, uidValidity: true, highestModseq: true },
  });
  checkAlive(client);
  const { other, shared } = client.namespaces ?? {};
  const foreign = [...(other || []), ...(shared || [])].flatMap(({ prefix }) => prefix || []);
  const unwanted = listed
    .filter((folder) => serves(folder, NEVER_READ))
    .map(({ path, delimiter }) => `${path}${delimiter}`);
  const skipped = skipFolders.map(folded);

  function kindOf(folder: ListResponse): ImapFolder['kind'] | undefined {
    const { path, name, parent, delimiter, specialUse } = folder;
    const levels = [...parent, name];
    const isWithin = (prefix: string): boolean => `${path}${delimiter}`.startsWith(prefix);
    if (foreign.some(isWithin)) return undefined;
    // Some servers keep every folder under INBOX.
    const own = levels.length > 1 && client.namespace?.prefix ? levels.slice(1) : levels;
    const isBarred = own.some((level) => skipped.includes(folded(level)));
    if (serves(folder, BINS)) return 'bin';
    if (serves(folder, ['\\All']) && !isBarred) return 'filed';
    if (unwanted.some(isWithin)) return undefined;
    if (isBarred) return 'barred';
    if (path === 'INBOX') return 'inbox';
    if (specialUse === '\\Sent') return 'sent';
    // Each mail program may have made a Sent and a Trash of its own, under a name that it likes.
    const named = kindWithin('filed', own[0] ?? name);
    if (named === 'unwanted') return undefined;
    return named === 'sent' && own.length === 1 ? 'sent' : 'filed';
  }

  const { host, auth } = client.options;
  return listed.filter(isSelectable).flatMap((folder) => {
    const { path, status } = folder;
    const kind = kindOf(folder);
    const stamp = [status?.uidValidity, status?.uidNext, status?.messages, status?.highestModseq].join();
    const place = digestOfAll(host, auth?.user, path).slice(0, 16);
    const [showsAll, tracksFlags] = [serves(folder, ['\\All']), Boolean(status?.highestModseq)];
    return kind ? { path, place, kind, showsAll, stamp, tracksFlags } : [];
  });
}

/** The paths of the folders with these uses, whatever they are called. One that is missing is made. */
export async function ownFolders(client: ImapFlow): Promise<{ sent: string; drafts: string }> {
  const listed = (await client.list()).filter(isSelectable);
  checkAlive(client);
  const pathOf = async (name: string): Promise<string> =>
    listed.find(({ specialUse }) => specialUse === `\\${name}`)?.path ?? (await client.mailboxCreate(name)).path;
  return { sent: await pathOf('Sent'), drafts: await pathOf('Drafts') };
}
