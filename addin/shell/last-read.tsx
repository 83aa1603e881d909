import type { ReactNode } from 'react';
import { useSession } from './session.ts';

export function LastRead(): ReactNode {
  const { lastReadAt, sample, time } = useSession();
  if (sample) return <span />;
  return <span>{lastReadAt ? `Mail last read: ${time.brief(lastReadAt)}` : 'No mail read yet'}</span>;
}
