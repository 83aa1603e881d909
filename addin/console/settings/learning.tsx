import { Button, Switch } from '@fluentui/react-components';
import { ArrowTrendingDownRegular, ArrowTrendingRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { Lesson } from '../../../core/api/account.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const SHOWN_AT_FIRST = 6;

function Lessons({ lessons }: { lessons: Lesson[] }): ReactNode {
  const { busy, run } = useCommand();
  const [all, showAll] = useState(false);
  if (lessons.length === 0)
    return <p className="quiet">Nothing yet. Confirm or dismiss a few tasks, and it shows here.</p>;

  const shown = all ? lessons : lessons.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="entries" aria-label="Lessons">
      {shown.map(({ id, about, weight, kept, dismissed }) => (
        <li key={id} className="row">
          {weight < 0 ? (
            <ArrowTrendingDownRegular className="danger" fontSize={20} />
          ) : (
            <ArrowTrendingRegular className="success" fontSize={20} />
          )}
          <div className="grow">
            <p>{about}</p>
            <p className="quiet small">
              {weight < 0 ? 'Less' : 'More'} likely a task: you kept {kept} and dismissed {dismissed}
            </p>
          </div>
          <Button
            size="small"
            aria-label={`Forget: ${about}`}
            disabledFocusable={busy}
            onClick={() => run((api) => api('DELETE /lessons/:id', { id }))}
          >
            Forget
          </Button>
        </li>
      ))}
      {shown.length < lessons.length && (
        <li>
          <Button appearance="subtle" onClick={() => showAll(true)}>
            Show all {lessons.length}
          </Button>
        </li>
      )}
    </ul>
  );
}

export function LearningSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  return (
    <Section
      title="What Radar has learned"
      about="Your answers make Radar more or less sure of similar mail."
      form={form}
    >
      <Switch
        label="Learn from my answers"
        checked={form.values.learning}
        onChange={(_, { checked }) => form.change({ learning: checked })}
      />
      <Loaded reply={useReply('GET /lessons', {})} what="what was learned">
        {({ lessons }) => <Lessons lessons={lessons} />}
      </Loaded>
    </Section>
  );
}
