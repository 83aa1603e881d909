import type { FetchMessageObject, ImapFlow } from 'imapflow';
import { messageOf } from '../../core/errors.ts';
import type { Damaged, Delivery } from '../../core/message.ts';
import type { HeldMail, MailChanges, MailState } from '../../core/ports/connector.ts';
import { DAY, type Instant } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { checkSize, MB } from '../formats/limits.ts';
import { parseMime } from '../formats/mime.ts';
import type { ImapOptions } from './account.ts';
import { isRefusal } from './failures.ts';
import { type ImapFolder, isRead, listFolders, type ReadFolder } from './folders.ts';
import { type Heard, heardIn } from './hear.ts';
import { checkAlive, openFolder, search } from './session.ts';
import {
  DATED,
  findIn,
  likenessOf,
  markOf,
  outlinesOf,
  receivedOf,
  type Source,
  sourceIn,
  sourceText,
} from './sources.ts';

const PAGE = 25;
const PAGE_BYTES = 32 * MB;
/** Where the server does not count changes of flags, folders are looked through in one round of so many. */
const FULL_ROUND = 5;

/** The rounds that a message is set aside for, after each time that the connection ended while it was fetched. */
const ASIDE_FOR = [0, 1, 2, 4, 8, 20];
const FAILURES_BEFORE_TELLING = 3;
/** When more messages than this fail one after another, the fault is the server's. */
const MOST_IN_A_ROW = 3;

/** Mail that is still to be read. After a failure it waits for that round. */
type Waiting = [uid: number, received: number, failures?: number, round?: number];

interface Followed {
  stamp?: string;
  validity?: string;
  waiting: Waiting[];
  flagged: number[];
  /** Held mail that has left. It is reported after all that waits, so that a move never looks like a deletion. */
  left: string[];
}

/** The cursor. */
interface Position {
  round: number;
  /** By place. */
  folders: Record<string, Followed>;
  /** Invitations and replies are heard in the order that they came, so they wait for the mail before them. */
  heard: Heard[];
  /** How many messages have been set aside since one was last read. */
  failing?: number;
}

/** Who wrote a mail is settled by where it is first found, so of two copies that in Sent comes first. */
const rankOf = ({ kind }: ReadFolder): number => ['sent', 'inbox', 'filed'].indexOf(kind);

const unread = (): Followed => ({ waiting: [], flagged: [], left: [] });

class Walk {
  readonly arrived: (Delivery | Damaged)[] = [];
  readonly states: MailState[] = [];

  constructor(
    private readonly client: ImapFlow,
    private readonly position: Position,
    private readonly since: number,
    private readonly held: HeldMail,
    private readonly options: ImapOptions,
  ) {}

  private followed({ place }: ImapFolder): Followed {
    this.position.folders[place] ??= unread();
    return this.position.folders[place];
  }

  due(folder: ImapFolder): Waiting[] {
    return this.followed(folder).waiting.filter(([, , , round = 0]) => round <= this.position.round);
  }

  /** Compares a folder that has changed with what Radar holds of it. */
  async survey(folder: ReadFolder): Promise<void> {
    const { client, since } = this;
    const followed = this.followed(folder);
    const stamp = folder.tracksFlags ? folder.stamp : `${folder.stamp} ${Math.floor(this.position.round / FULL_ROUND)}`;
    if (stamp === followed.stamp) return;
    const validity = await openFolder(client, folder.path);
    if (validity !== followed.validity) Object.assign(followed, unread());

    // A search goes by whole days, in the server's zone.
    const wanted = { since: new Date(since - DAY), deleted: false, draft: false };
    const present = new Set(await search(client, wanted));
    const held = (await this.held.sourcesIn(folder.place)).map(sourceIn);
    const isHere = (source: Source): boolean => source.validity === validity && present.has(source.uid);
    const waiting = followed.waiting.filter(([uid]) => present.has(uid));
    const known = new Set([...held.filter(isHere).map(({ uid }) => uid), ...waiting.map(([uid]) => uid)]);
    const unknown = folder.showsAll ? [] : [...present].filter((uid) => !known.has(uid));
    for (const one of await outlinesOf(client, unknown, DATED))
      if (receivedOf(one) * 1000 >= since) waiting.push([one.uid, receivedOf(one)]);

    const flagged = await search(client, { ...wanted, flagged: true });
    const [was, is] = [new Set(followed.flagged), new Set(flagged)];
    for (const source of held.filter((one) => isHere(one) && was.has(one.uid) !== is.has(one.uid))) {
      // IMAP has no completed flag. People clear the flag instead.
      const flag = is.has(source.uid) ? 'flagged' : 'complete';
      this.states.push({ source: sourceText(source), at: { folder: folder.kind, place: folder.place }, flag });
    }
    const left = held.filter((source) => !isHere(source)).map(sourceText);
    Object.assign(followed, { stamp, validity, waiting, flagged, left });
  }

  /** Reads the newest of what waits, in whichever folder. So new mail goes ahead of a first import. */
  async readPage(folders: ReadFolder[]): Promise<void> {
    const page = folders
      .flatMap((folder) =>
        this.due(folder).map((waiting) => ({ folder, waiting, uid: waiting[0], received: waiting[1] })),
      )
      .sort((a, b) => b.received - a.received || rankOf(a.folder) - rankOf(b.folder) || b.uid - a.uid);
    let bytes = 0;
    for (const { folder, waiting, uid } of page.slice(0, PAGE)) {
      if (bytes > PAGE_BYTES) break;
      const followed = this.followed(folder);
      const validity = await openFolder(this.client, folder.path);
      // The next survey starts the folder afresh.
      if (validity !== followed.validity) return void Object.assign(followed, { stamp: undefined });
      try {
        const [outline] = (await outlinesOf(this.client, [uid])).filter((one) => one.uid === uid);
        if (outline) await this.read(folder, validity, outline);
        bytes += outline?.size ?? 0;
      } catch (error) {
        return this.setAside(folder, waiting, error);
      }
      this.position.failing = undefined;
      followed.waiting = followed.waiting.filter((other) => other !== waiting);
    }
  }

  /** Dovecot hangs up on a message that it cannot open. That one is tried again apart, and holds up no other. */
  private setAside({ place }: ReadFolder, waiting: Waiting, error: unknown): void {
    const { position } = this;
    const [uid, received, before = 0] = waiting;
    if (before === 0) position.failing = (position.failing ?? 0) + 1;
    if (before === 0 && (position.failing ?? 0) > MOST_IN_A_ROW) throw error;
    waiting[2] = before + 1;
    waiting[3] = position.round + (ASIDE_FOR.slice(0, before + 1).at(-1) ?? 0);
    if (before + 1 !== FAILURES_BEFORE_TELLING) return;
    const when = spokenTime(new Date(received * 1000).toISOString(), this.options.me.timeZone);
    const cause = `The IMAP server fails on the mail that came on ${when}. Radar keeps trying it, and reads the rest.`;
    // With no state it is not counted as held.
    this.arrived.push({ source: `imap:${place}::${uid}`, cause });
  }

  private async read({ kind, place }: ReadFolder, validity: string, outline: FetchMessageObject): Promise<void> {
    const { uid } = outline;
    const received = receivedOf(outline);
    const source = sourceText({ place, validity, uid, received, mark: markOf(outline) });
    const content = await this.download(outline);
    if (content === null) return;
    const flag = this.position.folders[place]?.flagged.includes(uid) ? 'flagged' : 'none';
    this.states.push({ source, at: { folder: kind, place }, flag });
    if (typeof content === 'string') return void this.arrived.push({ source, cause: content });
    try {
      const delivery = { message: await parseMime(content), folder: kind, source };
      this.position.heard.push(...(await heardIn(delivery, content, received, this.options)));
      this.arrived.push(delivery);
    } catch (error) {
      this.arrived.push({ source, cause: messageOf(error) });
    }
  }

  /** The message, or why it cannot be had. Null when it has vanished since it was listed. */
  private async download({ uid, size = 0 }: FetchMessageObject): Promise<Buffer | string | null> {
    try {
      checkSize(size);
    } catch (error) {
      return messageOf(error);
    }
    // One message that the server will never hand over must not hold up the rest.
    const fetched = await this.client
      .fetchOne(uid, { source: true }, { uid: true })
      .catch((error) => (isRefusal(error) ? 'The IMAP server would not hand it over' : Promise.reject(error)));
    checkAlive(this.client);
    if (!fetched) return null;
    return typeof fetched === 'string' ? fetched : (fetched.source ?? null);
  }

  /** Reports the mail that has left its folder, or whose folder has gone or is now barred. */
  async reportLeft(folders: ImapFolder[], read: ReadFolder[]): Promise<void> {
    const left: Source[] = [];
    for (const [place, followed] of Object.entries(this.position.folders)) {
      const stays = folders.some((folder) => folder.place === place && isRead(folder));
      for (const text of stays ? followed.left.splice(0) : await this.held.sourcesIn(place)) left.push(sourceIn(text));
      if (!stays) delete this.position.folders[place];
    }
    const barred = await this.foundIn(folders, 'barred', left);
    await this.queueArchived(folders, read, left, barred);
    for (const source of left)
      this.states.push({ source: sourceText(source), at: null, ...(barred.has(source) && { barred: true }) });
  }

  private async foundIn(folders: ImapFolder[], kind: ImapFolder['kind'], sources: Source[]): Promise<Set<Source>> {
    const found = new Set<Source>();
    for (const { path } of folders.filter((folder) => folder.kind === kind))
      for (const source of (await findIn(this.client, path, sources)).keys()) found.add(source);
    return found;
  }

  /** Mail that now shows only in the view of all mail has been archived. The next page reads it there. */
  private async queueArchived(folders: ImapFolder[], read: ReadFolder[], left: Source[], barred: Set<Source>) {
    const all = read.find(({ showsAll }) => showsAll);
    if (!all || left.length === 0) return;
    const copies = new Set(this.states.map(({ source }) => source));
    for (const { place } of read) for (const source of await this.held.sourcesIn(place)) copies.add(source);
    for (const source of left) copies.delete(sourceText(source));
    const elsewhere = new Set([...copies].map((text) => likenessOf(sourceIn(text))));
    const missed = left.filter((source) => !barred.has(source) && !elsewhere.has(likenessOf(source)));
    const shown = await findIn(this.client, all.path, missed);
    // Some servers show the bins there too.
    for (const source of await this.foundIn(folders, 'bin', [...shown.keys()])) shown.delete(source);
    const archived = new Map([...shown].map(([{ received }, uid]) => [uid, received]));
    this.followed(all).waiting.push(...archived);
  }
}

/** One page of changes, and the invitations that are now due to be heard. */
export async function mailChanges(
  client: ImapFlow,
  { cursor, since, held }: { cursor: string | null; since: Instant; held: HeldMail },
  options: ImapOptions,
): Promise<MailChanges & { heard: Heard[] }> {
  const position: Position = cursor ? JSON.parse(cursor) : { round: 0, folders: {}, heard: [] };
  const walk = new Walk(client, position, Date.parse(since), held, options);
  const folders = await listFolders(client, options.skipFolders);
  const read: ReadFolder[] = [];
  for (const folder of folders.filter(isRead)) {
    // A filing folder that cannot be opened, as one just deleted, must not hold up the inbox.
    await walk.survey(folder).then(
      () => read.push(folder),
      (error) => (folder.kind === 'filed' && isRefusal(error) ? undefined : Promise.reject(error)),
    );
  }
  await walk.readPage(read);

  const isBusy = (): boolean => !client.usable || read.some((folder) => walk.due(folder).length > 0);
  if (!isBusy()) await walk.reportLeft(folders, read);
  const more = isBusy();
  if (!more) position.round += 1;
  const heard = more ? [] : position.heard.splice(0);
  return { arrived: walk.arrived, states: walk.states, heard, cursor: JSON.stringify(position), more };
}
