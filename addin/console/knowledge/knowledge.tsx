import { Button, Select } from '@fluentui/react-components';
import { AddRegular, PeopleCommunityRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { ReplyOf } from '../../../core/api/index.ts';
import { SUBJECT_KINDS, type SubjectKind } from '../../../core/properties.ts';
import { useReply } from '../../api/hooks.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { useAddress } from '../address.ts';
import { filterBy, Search } from '../list.tsx';
import type { Page } from '../page.ts';
import { NewSubject } from './statement.tsx';
import { SubjectEntry } from './subject.tsx';
import './knowledge.css';

const HEADINGS: Record<SubjectKind, string> = {
  person: 'People',
  group: 'Groups',
  room: 'Rooms',
  preference: 'Preferences',
};
const SHOWN_AT_FIRST = 8;
const MORE = 40;

function Sections({ subjects, totals, showMore }: ReplyOf<'GET /knowledge'> & { showMore(): void }): ReactNode {
  const { search, kind } = useAddress();
  if (subjects.length === 0) {
    return (
      <div className="surface">
        <Empty icon={PeopleCommunityRegular} title={search || kind ? 'Nothing matches' : 'Nothing is known yet'}>
          Radar learns from your mail and your directory. You can also add a person, a group or a room yourself.
        </Empty>
      </div>
    );
  }
  return SUBJECT_KINDS.map((section) => {
    const shown = subjects.filter((subject) => subject.kind === section);
    if (shown.length === 0) return null;
    return (
      <section key={section} className="surface stack" aria-label={HEADINGS[section]}>
        <h2>{HEADINGS[section]}</h2>
        <ul className="entries">
          {shown.map((subject) => (
            <SubjectEntry key={subject.about} subject={subject} />
          ))}
        </ul>
        {shown.length < totals[section] && (
          <Button onClick={showMore}>Show more ({(totals[section] - shown.length).toLocaleString()} left)</Button>
        )}
      </section>
    );
  });
}

function KnowledgeView(): ReactNode {
  const address = useAddress();
  const kind = SUBJECT_KINDS.find((one) => one === address.kind);
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const [adding, setAdding] = useState(false);
  const reply = useReply('GET /knowledge', { query: { kind, limit, search: address.search } }, { keepPrevious: true });
  return (
    <div className="sheet stack knowledge">
      <div className="row">
        <h1 className="grow">Knowledge</h1>
        <Button appearance="primary" icon={<AddRegular />} aria-expanded={adding} onClick={() => setAdding(!adding)}>
          Add
        </Button>
      </div>
      <p>What you state beats the directory, which beats what Radar has learned.</p>
      {adding && <NewSubject onClose={() => setAdding(false)} />}
      <div className="row">
        <Search label="Search facts" />
        <Select aria-label="Show" value={kind ?? ''} onChange={(_, { value }) => filterBy({ kind: value })}>
          <option value="">Everything</option>
          {SUBJECT_KINDS.map((one) => (
            <option key={one} value={one}>
              {HEADINGS[one]}
            </option>
          ))}
        </Select>
      </div>
      {reply.data?.directoryFailure && (
        <p className="surface" role="status">
          Radar could not read the directory, so this may be out of date. {reply.data.directoryFailure}
        </p>
      )}
      <Loaded reply={reply} what="what Radar knows">
        {(known) => <Sections {...known} showMore={() => setLimit(limit + MORE)} />}
      </Loaded>
    </div>
  );
}

export const knowledgePage: Page = {
  id: 'knowledge',
  title: 'Knowledge',
  icon: PeopleCommunityRegular,
  View: KnowledgeView,
};
