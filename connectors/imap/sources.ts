import type { FetchMessageObject, FetchQueryObject, ImapFlow } from 'imapflow';
import { digestOfAll } from '../../core/digest.ts';
import { DAY } from '../../core/time/instant.ts';
import { checkAlive, openFolder, search } from './session.ts';

/** One copy of a mail. A move, or a new UIDVALIDITY, makes another copy with the same `received` and `mark`. */
export interface Source {
  place: string;
  validity: string;
  uid: number;
  /** When the server got it, in seconds since 1970. */
  received: number;
  mark: string;
}

export const sourceText = ({ place, validity, uid, received, mark }: Source): string =>
  ['imap', place, validity, uid, received, mark].join(':');

export function sourceIn(text: string): Source {
  const [, place = '', validity = '', uid, received, mark = ''] = text.split(':');
  return { place, validity, uid: Number(uid), received: Number(received), mark };
}

/** The same for every copy of a mail. */
export const likenessOf = ({ received, mark }: Pick<Source, 'received' | 'mark'>): string => `${received} ${mark}`;

/** For this the server opens no message, so a damaged one cannot spoil it. */
export const DATED: FetchQueryObject = { uid: true, internalDate: true };
const OUTLINE: FetchQueryObject = { ...DATED, size: true, headers: ['message-id'] };

export const receivedOf = ({ internalDate }: FetchMessageObject): number =>
  Math.floor(new Date(internalDate ?? 0).getTime() / 1000) || 0;

export const markOf = ({ headers }: FetchMessageObject): string => digestOfAll(String(headers).trim()).slice(0, 12);

/** Servers limit the length of a command. */
const UIDS_AT_A_TIME = 500;

export async function outlinesOf(client: ImapFlow, uids: number[], query = OUTLINE): Promise<FetchMessageObject[]> {
  const outlines: FetchMessageObject[] = [];
  for (let from = 0; from < uids.length; from += UIDS_AT_A_TIME)
    outlines.push(...(await client.fetchAll(uids.slice(from, from + UIDS_AT_A_TIME), query, { uid: true })));
  checkAlive(client);
  return outlines;
}

/** Which of these mails lie in the folder now, and under what UID. It reads nothing of them but their Message-IDs. */
export async function findIn(client: ImapFlow, path: string, wanted: Source[]): Promise<Map<Source, number>> {
  if (wanted.length === 0) return new Map();
  const times = wanted.map(({ received }) => received * 1000).sort((a, b) => a - b);
  await openFolder(client, path);
  // A search goes by whole days, in the server's zone.
  const days = { since: new Date((times[0] ?? 0) - DAY), before: new Date((times.at(-1) ?? 0) + 2 * DAY) };
  const dated = await outlinesOf(client, await search(client, { ...days, deleted: false }), DATED);
  const isWanted = new Set(times);
  const outlines = await outlinesOf(
    client,
    dated.filter((one) => isWanted.has(receivedOf(one) * 1000)).map(({ uid }) => uid),
  );
  const uids = new Map(outlines.map((one) => [likenessOf({ received: receivedOf(one), mark: markOf(one) }), one.uid]));
  return new Map(
    wanted.flatMap((source) => {
      const uid = uids.get(likenessOf(source));
      return uid ? [[source, uid] as const] : [];
    }),
  );
}
