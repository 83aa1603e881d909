import type { ReactNode } from 'react';
import { useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import { BriefingSheet } from './sheet.tsx';

export default function ThreadBriefing({ messageId }: { messageId: string }): ReactNode {
  return (
    <div className="card">
      <Loaded reply={useReply('GET /messages/:id/catch-up', { id: messageId })} what="the conversation">
        {(briefing) => <BriefingSheet briefing={briefing} />}
      </Loaded>
    </div>
  );
}
