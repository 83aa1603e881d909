import type { Status } from '../../core/api/account.ts';
import type { OpenMail } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { DAY, type Instant, later, latest, MINUTE } from '../../core/time/instant.ts';
import { noteWholeReading } from '../backup/lost-time.ts';
import { requestMirrors } from '../mirror/changes.ts';
import { byRadar, type Commit, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import type { Lane } from '../work/job.ts';
import { LAST_READ } from './intake.ts';
import { readNews } from './news.ts';
import { asFailure, MAIL_PROBLEM, problemOf } from './problem.ts';

/** How far back a first run reads. */
export const FIRST_RUN = 14 * DAY;

/** The pause after a failure doubles, from the first to the longest. */
const FIRST_PAUSE = 5000;
const LONGEST_PAUSE = 10 * MINUTE;

/** `since` is when the mailbox was connected. It is `importing` until all that it held then has been read. */
type Position = { cursor: string; since: Instant; importing?: boolean };
const POSITION: Slot<Position | null> = { key: 'intake.position', initial: null };

/** Mail is backlog when it is from before the connection, or has grown old while Radar could not read it. */
const liveFrom = (position: Position | null, now: Instant): Instant =>
  latest(position?.since ?? now, later(now, -FIRST_RUN));

/** Null until a connected mailbox's first page has been read. */
export async function firstRead({ memory }: UserTables): Promise<Status['firstRead']> {
  const position = await memory.get(POSITION);
  return position && { from: later(position.since, -FIRST_RUN), done: !position.importing };
}

const queueSync = (tx: Transaction, lane: Lane, runAt: Instant): Promise<void> =>
  tx.work.add({ key: 'sync', job: { kind: 'sync' }, lane, runAt });

export async function requestSync(tx: Transaction, at: Instant = tx.now): Promise<void> {
  await queueSync(tx, (await tx.memory.get(POSITION)) ? 'mail' : 'import', at);
}

const requestSyncAhead = (tx: Transaction, pause: number): Promise<void> =>
  tx.work.add({ key: 'sync-ahead', job: { kind: 'sync-ahead' }, lane: 'mail', runAt: later(tx.now, pause) });

/** Before the first sync of a mailbox whose recent mail is all to count as new, and none as backlog. */
export const readAllAsNew = (tx: Transaction): Promise<void> =>
  tx.memory.set(POSITION, { cursor: '', since: later(tx.now, -FIRST_RUN) });

async function readPage(space: Space): Promise<Commit> {
  const connector = await space.connector();
  const { readMail, pollEvery } = connector;
  if (!readMail && pollEvery) throw new PortFailure('sign-in', 'It has not been given the permission.');
  if (!readMail) return (tx) => tx.memory.set(MAIL_PROBLEM, null);
  const position = await space.read.memory.get(POSITION);
  const since = position?.since ?? space.now;
  const live = liveFrom(position, space.now);
  const changes = await readMail.changes(position?.cursor ?? null, later(since, -FIRST_RUN), space.read.copies);
  const store = await readNews(space, changes, live);
  const importing = changes.more && (position === null || position.importing === true);

  return async (tx) => {
    await store(tx);
    await tx.memory.set(POSITION, { cursor: changes.cursor, since, importing });
    await tx.memory.set(LAST_READ, tx.now);
    if (await tx.memory.get(MAIL_PROBLEM)) await tx.record('mailbox.regained', byRadar(), null);
    await tx.memory.set(MAIL_PROBLEM, null);
    if (importing && !position && pollEvery && readMail.latest) await requestSyncAhead(tx, pollEvery);
    if (!importing && position?.importing) await tx.work.drop('sync-ahead');
    if (changes.more) return queueSync(tx, importing ? 'import' : 'mail', tx.now);
    if (await noteWholeReading(tx)) return requestSync(tx);
    await requestMirrors(tx);
    if (pollEvery) await requestSync(tx, later(tx.now, pollEvery));
  };
}

/** The sync is never parked: it says what is wrong, and keeps trying. */
async function backOff(tx: Transaction, failure: PortFailure): Promise<void> {
  const failures = (await tx.memory.get(MAIL_PROBLEM))?.failures ?? 0;
  await tx.memory.set(MAIL_PROBLEM, { ...problemOf('read your mail', failure), failures: failures + 1 });
  if (failures === 0) await tx.record('mailbox.lost', byRadar(), null, { kind: failure.kind });
  const pause = Math.min(FIRST_PAUSE * 2 ** failures, LONGEST_PAUSE);
  await requestSync(tx, later(tx.now, Math.max(pause, failure.retryAfter ?? 0)));
}

/** Reads one page of a connected mailbox. The mail and the cursor commit together, so nothing is lost or doubled. */
export const syncMail = (space: Space): Promise<Commit> =>
  readPage(space).catch((error): Commit => {
    const failure = asFailure(space, error);
    return (tx) => backOff(tx, failure);
  });

/** While a first import waits its turn, this fetches what has come since it began. */
export async function syncAhead(space: Space): Promise<Commit> {
  const { readMail, pollEvery } = await space.connector();
  const position = await space.read.memory.get(POSITION);
  if (!position?.importing || !readMail?.latest || !pollEvery) return async () => {};
  // The sync itself will tell the user what is wrong.
  const news = await readMail.latest(position.cursor, position.since, space.read.copies).catch(() => ({ arrived: [] }));
  const store = await readNews(space, news, liveFrom(position, space.now));
  return async (tx) => {
    await store(tx);
    await requestSyncAhead(tx, pollEvery);
  };
}

/**
 * Radar's id of the message that is open in Outlook, which is fetched now if the sync has not come to it.
 * Null for a draft, junk, or mail of another mailbox. It fails with `PortFailure` when the mailbox cannot be asked.
 */
export async function fetchNow(space: Space, open: OpenMail): Promise<string | null> {
  const { copies, memory } = space.read;
  const [known, rival] = open.messageId ? await copies.mailIdsOf(open.messageId) : [];
  // A sender can borrow a Message-ID, so where Outlook names the very item, the mailbox is asked.
  if (known && !rival && !open.itemId) return known;

  const connector = await space.connector();
  const position = await memory.get(POSITION);
  const news = await connector.readMail?.fetch?.(open, position?.cursor ?? null, copies);
  const source = news?.states?.[0]?.source;
  if (!news || !source) return null;
  await space.write(await readNews(space, news, liveFrom(position, space.now)));
  return (await copies.get(source))?.mailId ?? null;
}
