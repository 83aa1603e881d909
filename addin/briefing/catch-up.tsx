import { lazy, type ReactNode, Suspense, useState } from 'react';

const ThreadBriefing = lazy(() => import('./thread.tsx'));

export function CatchUp({ messageId, count }: { messageId: string; count: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget, target }) => target === currentTarget && setOpen(currentTarget.open)}>
      <summary>Catch up on these {count} messages</summary>
      <Suspense>{isOpen && <ThreadBriefing messageId={messageId} />}</Suspense>
    </details>
  );
}
