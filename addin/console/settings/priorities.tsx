import { Button } from '@fluentui/react-components';
import { ArrowDownRegular, ArrowUpRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import type { HabitView } from '../../../core/api/priorities.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { counted } from '../../wording/numbers.ts';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const SHOWN_AT_FIRST = 6;

function within(minutes: number): string {
  const hours = Math.max(1, Math.ceil(minutes / 60));
  return hours <= 24 ? counted(hours, 'hour') : counted(Math.ceil(hours / 24), 'day');
}

function Habit({ habit: { id, about, weight, seen, dealtWith, usualMinutes } }: { habit: HabitView }): ReactNode {
  const { busy, run } = useCommand();
  const Arrow = weight > 0 ? ArrowUpRegular : ArrowDownRegular;
  return (
    <li className="row">
      <Arrow className={weight > 0 ? 'success' : 'quiet'} fontSize={20} />
      <div className="grow">
        <p>
          {weight > 0 ? 'Higher' : 'Lower'}: {about}
        </p>
        <p className="quiet small">
          You dealt with {dealtWith} of {seen}
          {usualMinutes !== null && dealtWith > 2 && `, usually within ${within(usualMinutes)}`}
        </p>
      </div>
      <Button
        size="small"
        aria-label={`Forget: ${about}`}
        disabledFocusable={busy}
        onClick={() => run((api) => api('DELETE /priorities/habits/:id', { id }))}
      >
        Forget
      </Button>
    </li>
  );
}

function Habits({ habits }: { habits: HabitView[] }): ReactNode {
  const [all, showAll] = useState(false);
  if (habits.length === 0)
    return <p className="quiet">Nothing yet. Habits show here after a week or so of answering mail.</p>;

  const shown = all ? habits : habits.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="entries" aria-label="Habits">
      {shown.map((habit) => (
        <Habit key={habit.id} habit={habit} />
      ))}
      {shown.length < habits.length && (
        <li>
          <Button appearance="subtle" onClick={() => showAll(true)}>
            Show all {habits.length}
          </Button>
        </li>
      )}
    </ul>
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
