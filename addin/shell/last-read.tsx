import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { useSession } from './session.ts';

/** The end of a first read logs no event, so the page looks for it. */
const FIRST_READ_POLL_MS = 3000;

export function LastRead(): ReactNode {
  const { lastReadAt, firstRead, sample, time } = useSession();
  const isRead = sample || (lastReadAt && firstRead?.done !== false);
  useReply('GET /status', {}, { refreshEveryMs: isRead ? undefined : FIRST_READ_POLL_MS });
  if (sample) return <span />;
  return <span>{lastReadAt ? `Mail last read: ${time.brief(lastReadAt)}` : 'No mail read yet'}</span>;
}
