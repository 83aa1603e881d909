import { type ReactNode, useState } from 'react';
import { useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import { BriefingSheet } from './sheet.tsx';

function Summary({ id }: { id: string }): ReactNode {
  return (
    <div className="card">
      <Loaded reply={useReply('GET /messages/:id/catch-up', { id })} what="the conversation">
        {(briefing) => <BriefingSheet briefing={briefing} />}
      </Loaded>
    </div>
  );
}

export function CatchUp({ messageId }: { messageId: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget, target }) => target === currentTarget && setOpen(currentTarget.open)}>
      <summary>Catch up on this conversation</summary>
      {isOpen && <Summary id={messageId} />}
    </details>
  );
}
