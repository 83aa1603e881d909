import type { ImapFlow, ListResponse } from 'imapflow';
import { digestOfAll } from '../../core/digest.ts';
import type { Folder } from '../../core/message.ts';
import { kindWithin } from '../files/folder-kind.ts';
import { checkAlive } from './session.ts';

/** The last three only show mail that lies elsewhere, and would show what is junk or barred too. */
const NEVER_READ = ['\\Junk', '\\Trash', '\\Drafts', '\\All', '\\Flagged', '\\Important'];

export interface ImapFolder {
  path: string;
  /** Stands for the path, which may be long and may be telling. */
  place: string;
  kind: Folder | 'barred';
  /** Changes with what the folder holds. */
  stamp: string;
  /** The stamp changes with its flags too. */
  tracksFlags: boolean;
}

const folded = (name: string): string => name.normalize('NFC').trim().toLowerCase();

const isSelectable = ({ flags }: ListResponse): boolean => !flags.has('\\Noselect') && !flags.has('\\NonExistent');

/** The user's own folders, without those that are never read. */
export async function listFolders(client: ImapFlow, skipFolders: readonly string[]): Promise<ImapFolder[]> {
  const listed = await client.list({
    statusQuery: { messages: true, uidNext: true, uidValidity: true, highestModseq: true },
  });
  checkAlive(client);
  const { other, shared } = client.namespaces ?? {};
  const foreign = [...(other || []), ...(shared || [])].flatMap(({ prefix }) => prefix || []);
  const unwanted = listed
    .filter(({ flags, specialUse }) => NEVER_READ.some((use) => use === specialUse || flags.has(use)))
    .map(({ path, delimiter }) => `${path}${delimiter}`);
  const skipped = skipFolders.map(folded);

  function kindOf({ path, name, parent, delimiter, specialUse }: ListResponse): ImapFolder['kind'] | undefined {
    const levels = [...parent, name];
    if ([...foreign, ...unwanted].some((prefix) => `${path}${delimiter}`.startsWith(prefix))) return undefined;
    // Some servers keep every folder under INBOX.
    const own = levels.length > 1 && client.namespace?.prefix ? levels.slice(1) : levels;
    if (own.some((level) => skipped.includes(folded(level)))) return 'barred';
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
    return kind ? { path, place, kind, stamp, tracksFlags: Boolean(status?.highestModseq) } : [];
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
