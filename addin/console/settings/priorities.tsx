import { ArrowDownRegular, ArrowUpRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { HabitView } from '../../../core/api/priorities.ts';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { counted } from '../../wording/numbers.ts';
import { Learned, type LearnedItem } from '../learned.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

function within(minutes: number): string {
  const hours = Math.max(1, Math.ceil(minutes / 60));
  return hours <= 24 ? counted(hours, 'hour') : counted(Math.ceil(hours / 24), 'day');
}

function asItem({ id, about, weight, seen, dealtWith, usualMinutes }: HabitView): LearnedItem {
  const Arrow = weight > 0 ? ArrowUpRegular : ArrowDownRegular;
  const pace = usualMinutes !== null && dealtWith > 2 ? `, usually within ${within(usualMinutes)}` : '';
  return {
    id,
    about,
    title: `${weight > 0 ? 'Higher' : 'Lower'}: ${about}`,
    evidence: `You dealt with ${dealtWith} of ${seen}${pace}`,
    icon: <Arrow className={weight > 0 ? 'success' : 'quiet'} fontSize={20} />,
  };
}

function Habits({ habits }: { habits: HabitView[] }): ReactNode {
  if (habits.length === 0)
    return <p className="quiet">Nothing yet. Habits show here after a week or so of answering mail.</p>;
  return (
    <Learned
      label="Habits"
      items={habits.map(asItem)}
      forget={(api, id) => api('DELETE /priorities/habits/:id', { id })}
    />
  );
}

export function PrioritiesSection({ settings }: SectionProps): ReactNode {
  return (
    <Section
      title="What comes first"
      about="Pinned and urgent tasks come first, then near dates and your manager’s asks. Which mail you answer, and how soon, moves the rest."
      form={useSettingsForm(settings)}
    >
      {!settings.learning && <p className="quiet">Learning is off, so no habit counts.</p>}
      <Loaded reply={useReply('GET /priorities/habits', {})} what="your habits">
        {({ habits }) => <Habits habits={habits} />}
      </Loaded>
    </Section>
  );
}
