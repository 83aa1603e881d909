import { Button } from '@fluentui/react-components';
import { FolderProhibitedRegular } from '@fluentui/react-icons';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ownWords } from '../../core/reading.ts';
import type { Api } from '../api/client.ts';
import { ApiContext, useReply } from '../api/hooks.ts';
import type { ReadItem } from '../host/office/item.ts';
import { Pane } from '../pane/pane.tsx';
import { useSelectedMailText } from '../pane/selection.ts';
import { OutlookFormsContext } from '../plan/outlook-forms.ts';
import { useProvided } from '../shell/provided.ts';
import { Empty, Loaded } from '../shell/states.tsx';
import { ONCE } from './own-mailbox.tsx';

/** Radar's id of the message, which is handed over if Radar has no other way to it. */
async function idOf(item: ReadItem, api: Api, signal: AbortSignal): Promise<string | null> {
  const { messageId, itemId, from } = item;
  const opened = await api('POST /outlook/open', { body: { messageId, itemId, from } }, signal);
  if (opened.found !== 'send-it') return opened.found === 'yes' ? opened.id : null;
  return (await api('POST /outlook/messages', { body: await item.content() }, signal)).id;
}

/** Outlook tells no add-in what is selected in a message that is being read, so the pane offers the text itself. */
function TextToSelect({ id }: { id: string }): ReactNode {
  const text = ownWords(useReply('GET /messages/:id', { id }).data?.parts ?? []);
  if (!text) return null;
  return (
    <details className="text-to-select">
      <summary>Select a sentence to make a task of</summary>
      <p className="mail-body card">{text}</p>
    </details>
  );
}

function Known({ id, item: { forms } }: { id: string; item: ReadItem }): ReactNode {
  const selection = useSelectedMailText();
  return (
    <OutlookFormsContext value={{ forms, openId: id }}>
      <Pane messageId={id} selection={selection} />
      <TextToSelect id={id} />
    </OutlookFormsContext>
  );
}

export function Message({ item }: { item: ReadItem }): ReactNode {
  const api = useProvided(ApiContext);
  const [look, setLook] = useState(0);
  const reply = useQuery({
    queryKey: ['open', item.key, look],
    queryFn: ({ signal }) => idOf(item, api, signal),
    ...ONCE,
  });
  return (
    <Loaded reply={reply} what="this message">
      {(id) =>
        id ? (
          <Known id={id} item={item} />
        ) : (
          <Empty
            icon={FolderProhibitedRegular}
            title="Radar has not read this message"
            action={<Button onClick={() => setLook(look + 1)}>Look again</Button>}
          >
            It reads your own mailbox, but not Junk, Deleted Items or Drafts. Mail that you have just sent can take a
            minute.
          </Empty>
        )
      }
    </Loaded>
  );
}
