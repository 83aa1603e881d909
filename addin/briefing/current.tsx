import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { linesOf, type WishOf } from '../../core/briefing.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { Loaded } from '../shell/states.tsx';
import { BriefingSheet } from './sheet.tsx';

interface Props {
  wish: WishOf<'daily' | 'meeting'>;
  /** The user has asked for a copy to edit, and it is stored under this id. */
  onKept(id: string): void;
}

/** A briefing that keeps itself up to date. */
export function CurrentBriefing({ wish, onKept }: Props): ReactNode {
  const { busy, run } = useCommand();
  const keep = (): unknown => run(async (api) => onKept((await api('POST /briefings', { body: wish })).id));
  return (
    <Loaded reply={useReply('GET /current-briefing', { query: wish })} what="the briefing">
      {(briefing) => (
        <BriefingSheet
          briefing={briefing}
          action={
            linesOf(briefing).length > 0 && (
              <Button size="small" disabledFocusable={busy} onClick={keep}>
                Edit or send
              </Button>
            )
          }
        />
      )}
    </Loaded>
  );
}
