import { FolderRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';

/** With imported files nothing is really sent, and the user must know where to find it. */
export function OutboxBanner(): ReactNode {
  const folder = useReply('GET /outbox', {}).data?.folder;
  if (!folder) return null;
  return (
    <p className="banner">
      <FolderRegular />
      <span>
        Radar uses <a href="/#page=calendar">your imported calendar</a>, and sends nothing itself. Mail and invitations
        are saved for you to send, in <strong>{folder}</strong>
      </span>
    </p>
  );
}
