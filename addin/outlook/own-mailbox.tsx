import { PeopleRegular } from '@fluentui/react-icons';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ComposeItem, ReadItem } from '../host/office/item.ts';
import { Empty, Loaded } from '../shell/states.tsx';

/** Asked of Outlook once for each item, however often the rest of the page refreshes. */
export const ONCE = { staleTime: 'static', gcTime: 0 } as const;

/** Shows its children only in the user's own mailbox. Of any other, nothing reaches the server. */
export function OwnMailbox({ item, children }: { item: ReadItem | ComposeItem; children: ReactNode }): ReactNode {
  const reply = useQuery({ queryKey: ['shared', item.key], queryFn: item.sharedBy, ...ONCE });
  return (
    <Loaded reply={reply} what="this message">
      {(shared) =>
        shared ? (
          <Empty icon={PeopleRegular} title="This is a shared mailbox">
            What is asked here is asked of {shared.owner ?? 'its owner'}, so Radar does not read it or put it on your
            list. To take something on, forward it to yourself.
          </Empty>
        ) : (
          children
        )
      }
    </Loaded>
  );
}
