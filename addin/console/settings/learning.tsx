import { Switch } from '@fluentui/react-components';
import { ArrowTrendingDownRegular, ArrowTrendingRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Lesson } from '../../../core/api/account.ts';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { Learned } from '../learned.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

function Lessons({ lessons }: { lessons: Lesson[] }): ReactNode {
  if (lessons.length === 0)
    return <p className="quiet">Nothing yet. Confirm or dismiss a few tasks, and it shows here.</p>;
  const items = lessons.map(({ id, about, weight, kept, dismissed }) => {
    const Trend = weight < 0 ? ArrowTrendingDownRegular : ArrowTrendingRegular;
    return {
      id,
      about,
      evidence: `${weight < 0 ? 'Less' : 'More'} likely a task: you kept ${kept} and dismissed ${dismissed}`,
      icon: <Trend className={weight < 0 ? 'danger' : 'success'} fontSize={20} />,
    };
  });
  return <Learned label="Lessons" items={items} forget={(api, id) => api('DELETE /lessons/:id', { id })} />;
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
