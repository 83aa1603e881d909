import { ComposeRegular, EyeOffRegular } from '@fluentui/react-icons';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ReplyOf } from '../../core/api/index.ts';
import type { DraftFields } from '../../core/api/outlook.ts';
import type { Proposal } from '../../core/task.ts';
import { ApiContext } from '../api/hooks.ts';
import type { ComposeItem } from '../host/office/item.ts';
import { useProvided } from '../shell/provided.ts';
import { useSession } from '../shell/session.ts';
import { Empty, Loaded } from '../shell/states.tsx';
import { useCredentials } from '../sign-in/hooks.ts';
import { AddTask } from '../task/add.tsx';
import { TypeTag } from '../task/types.tsx';
import { ONCE } from './own-mailbox.tsx';

/** Outlook has no event for typing or selecting, so the pane looks. The server hears only of a draft that changed. */
const DRAFT_EVERY_MS = 2000;
const SELECTION_EVERY_MS = 700;

function Proposed({ proposal: { type, description, evidence, due } }: { proposal: Proposal }): ReactNode {
  const { time } = useSession();
  return (
    <article className="card task" aria-label={description}>
      <div className="row">
        <TypeTag type={type} />
        {type !== 'meeting' && (
          <span className="quiet small">{due ? `Due: ${time.moment(due)}` : 'No date given'}</span>
        )}
      </div>
      <h3>{description}</h3>
      <blockquote>{evidence.join(' ')}</blockquote>
    </article>
  );
}

function Found({ status, reason, proposals }: ReplyOf<'POST /outlook/draft'>): ReactNode {
  const justMe = useCredentials()?.way === 'pairing';
  if (status === 'not-analysed') {
    return (
      <Empty icon={EyeOffRegular} title="Radar could not read this draft">
        {reason}
      </Empty>
    );
  }
  if (proposals.length === 0) {
    return (
      <Empty icon={ComposeRegular} title="No promises or asks so far">
        They appear here as you write. Radar keeps nothing of a draft.
      </Empty>
    );
  }
  return (
    <>
      {proposals.map((proposal) => (
        <Proposed key={proposal.description + proposal.evidence.join()} proposal={proposal} />
      ))}
      <p className="quiet small">
        Nothing is kept yet. Radar follows these once you send{justMe && ' the mail and open it in Sent Items'}.
      </p>
    </>
  );
}

function Reading({ draft }: { draft: DraftFields }): ReactNode {
  const api = useProvided(ApiContext);
  const reply = useQuery({
    queryKey: ['draft-reading', draft],
    queryFn: ({ signal }) => api('POST /outlook/draft', { body: draft }, signal),
    placeholderData: keepPreviousData,
    ...ONCE,
  });
  return (
    <Loaded reply={reply} what="this draft">
      {(reading) => <Found {...reading} />}
    </Loaded>
  );
}

/** What the user is about to promise and ask. */
export function Draft({ item }: { item: ComposeItem }): ReactNode {
  const draft = useQuery({
    queryKey: ['draft', item.key],
    queryFn: item.draft,
    refetchInterval: DRAFT_EVERY_MS,
    gcTime: 0,
  });
  const { data: selection } = useQuery({
    queryKey: ['selection', item.key],
    queryFn: item.selectedText,
    refetchInterval: SELECTION_EVERY_MS,
    gcTime: 0,
  });
  return (
    <div className="pane stack">
      <h2>Promises and asks in this draft</h2>
      <Loaded reply={draft} what="this draft">
        {(fields) => <Reading draft={fields} />}
      </Loaded>
      <AddTask name={item.key} type="commitment" selection={selection} />
    </div>
  );
}
