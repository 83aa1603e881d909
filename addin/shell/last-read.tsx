import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { useSession } from './session.ts';

/** A first read that finds no mail logs no event, so the page looks for its end. */
const FIRST_READ_POLL_MS = 3000;

export function LastRead(): ReactNode {
  const { lastReadAt, sample, time } = useSession();
  useReply('GET /status', {}, { refreshEveryMs: lastReadAt || sample ? undefined : FIRST_READ_POLL_MS });
  if (sample) return <span />;
  return <span>{lastReadAt ? `Mail last read: ${time.brief(lastReadAt)}` : 'No mail read yet'}</span>;
}
