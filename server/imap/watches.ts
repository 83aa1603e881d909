import { setTimeout as sleep } from 'node:timers/promises';
import { loadImapConnector } from '../built-ins.ts';
import { noteMailCame } from '../intake/wake.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
import { Duty } from '../work/duty.ts';
import { CONNECTED } from './connected.ts';
import type { ImapMailboxes } from './mailboxes.ts';

const REVIEW_EVERY = 3000;
/** A burst of changes is noted once. */
const GATHER_FOR = 100;

/**
 * Keeps a connection open to the inbox of each user whom Radar serves, and none to any other. One process does it for
 * all, since providers allow few connections. It only queues work, so losing one loses nothing. Gives the function
 * that closes them.
 */
export function watchMailboxes(radar: Radar, mailboxes: ImapMailboxes): () => Promise<void> {
  const stopping = new AbortController();
  const duty = new Duty(radar.store.cluster, 'watch');
  const watches = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  const report = (error: unknown): void => radar.log.warn(loggable(error), 'A mailbox could not be watched');

  async function watch(userId: string, signal: AbortSignal): Promise<void> {
    let gathering: NodeJS.Timeout | undefined;
    const note = (): void => {
      gathering = undefined;
      radar.space(userId).write(noteMailCame).catch(report);
    };
    const onNews = (): void => {
      gathering ??= setTimeout(note, GATHER_FOR);
    };
    await (await loadImapConnector()).watchInbox(() => mailboxes.accountOf(userId), onNews, signal);
    clearTimeout(gathering);
  }

  /** By a name that changes each time that the user connects, as with a new password. */
  async function wanted(): Promise<Map<string, string>> {
    const users = new Map<string, string>();
    for (const { id } of (await duty.isMine()) ? await radar.store.users.all() : []) {
      const { memory, account } = radar.store.read(id);
      const connected = await memory.get(CONNECTED);
      if (connected && (await account.policy()).enrolled) users.set(`${id} ${connected.at}`, id);
    }
    return users;
  }

  async function follow(users: Map<string, string>): Promise<void> {
    for (const [name, { stop, ended }] of watches) {
      if (users.has(name)) continue;
      stop.abort();
      watches.delete(name);
      await ended;
    }
    for (const [name, userId] of users) {
      if (watches.has(name)) continue;
      const stop = new AbortController();
      watches.set(name, { stop, ended: watch(userId, stop.signal).catch(report) });
    }
  }

  async function keepUp({ signal }: AbortController): Promise<void> {
    while (!signal.aborted) {
      await wanted().then(follow).catch(report);
      await sleep(REVIEW_EVERY, undefined, { signal, ref: false }).catch(() => {});
    }
    await follow(new Map());
  }

  const running = keepUp(stopping);
  return () => {
    stopping.abort();
    return running;
  };
}
