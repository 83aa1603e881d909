import { Avatar } from '@fluentui/react-components';
import {
  AddRegular,
  ConferenceRoomRegular,
  DeleteRegular,
  EditRegular,
  LightbulbRegular,
  PeopleTeamRegular,
} from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { FactView, Subject } from '../../../core/api/knowledge.ts';
import { useCommand } from '../../api/hooks.ts';
import { IconButton } from '../../shell/icon-button.tsx';
import { useSession } from '../../shell/session.ts';
import { useToast } from '../../shell/toast.tsx';
import { percent } from '../../wording/numbers.ts';
import { linkToMessage } from '../address.ts';
import { Correction, NewFact } from './statement.tsx';

const SOURCES = { user: 'You said so', directory: 'Directory', learned: 'Learned', inferred: 'Inferred' };
const ICONS = { group: <PeopleTeamRegular />, room: <ConferenceRoomRegular />, preference: <LightbulbRegular /> };

function Source({ source, confidence, at, mailId, overruled, restsOn }: FactView): ReactNode {
  const { time } = useSession();
  return (
    <p className="quiet small">
      {SOURCES[source]}
      {mailId && (
        <>
          {' from '}
          <a href={linkToMessage(mailId)}>this mail</a>
        </>
      )}
      {source === 'inferred' ? `: ${restsOn.join(', and ')}` : ` · ${time.day(at)}`}
      {confidence < 1 && ` · ${percent(confidence)} sure`}
      {overruled && ' · overruled'}
    </p>
  );
}

function FactRow({ subject, fact }: { subject: Subject; fact: FactView }): ReactNode {
  const { busy, run } = useCommand();
  const toast = useToast();
  const [correcting, setCorrecting] = useState(false);
  const name = `${fact.label} ${fact.text}`.trim();

  async function remove(): Promise<void> {
    if (await run((api) => api('DELETE /facts/:id', { id: fact.id }))) toast({ text: `Removed: ${name}` });
  }

  return (
    <li className="known">
      {fact.label && <span className="quiet">{fact.label}</span>}
      <div>
        <p>{fact.overruled ? <s>{fact.text}</s> : fact.text}</p>
        <Source {...fact} />
      </div>
      <div className="known-buttons">
        {fact.value !== undefined && !fact.overruled && (
          <IconButton
            icon={EditRegular}
            label={`Correct: ${name}`}
            expanded={correcting}
            onClick={() => setCorrecting(!correcting)}
          />
        )}
        {fact.source !== 'inferred' && (
          <IconButton icon={DeleteRegular} label={`Remove: ${name}`} disabled={busy} onClick={remove} />
        )}
      </div>
      {correcting && <Correction subject={subject} fact={fact} onClose={() => setCorrecting(false)} />}
    </li>
  );
}

export function SubjectEntry({ subject }: { subject: Subject }): ReactNode {
  const { kind, about, title, facts } = subject;
  const [adding, setAdding] = useState(false);
  return (
    <li className="stack" aria-label={title}>
      <div className="row">
        <Avatar aria-hidden {...(kind === 'person' ? { name: title, color: 'colorful' } : { icon: ICONS[kind] })} />
        <div className="grow">
          <h3>{title}</h3>
          {title !== about && <p className="quiet small">{about}</p>}
        </div>
        {kind !== 'preference' && (
          <IconButton
            icon={AddRegular}
            label={`Add a fact about ${title}`}
            expanded={adding}
            onClick={() => setAdding(!adding)}
          />
        )}
      </div>
      {adding && <NewFact subject={subject} onClose={() => setAdding(false)} />}
      <ul>
        {facts.map((fact) => (
          <FactRow key={fact.id} subject={subject} fact={fact} />
        ))}
      </ul>
    </li>
  );
}
