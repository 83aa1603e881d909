import pLimit, { type LimitFunction } from 'p-limit';

/** Exchange allows an app this many requests at once for each mailbox. */
const AT_ONCE = 4;

const limits = new Map<string, LimitFunction>();

/** It only picks the queue. Users whose tokens cannot be read share one, which is slower and still within the limit. */
function userOf(token: string): string {
  try {
    return JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()).oid ?? 'me';
  } catch {
    return 'me';
  }
}

/** Runs a request when the mailbox has room for it, whichever connector it comes from. */
export function inTurn<Result>(
  { baseUrl, mailbox }: { baseUrl: string; mailbox: string },
  token: string,
  request: () => Promise<Result>,
): Promise<Result> {
  const key = `${baseUrl} ${mailbox === 'me' ? userOf(token) : mailbox}`;
  const limit = limits.get(key) ?? pLimit(AT_ONCE);
  limits.set(key, limit);
  return limit(request);
}
