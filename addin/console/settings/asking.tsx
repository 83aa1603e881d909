import { Field, Slider, Switch } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ThresholdPreview } from '../../../core/api/account.ts';
import { useReply } from '../../api/hooks.ts';
import { Loaded } from '../../shell/states.tsx';
import { counted, percent } from '../../wording/numbers.ts';
import { usePolicy } from './locks.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const USUAL_THRESHOLD = 0.9;

interface ShareProps {
  label: string;
  hint?: string;
  from: number;
  value: number;
  onChange(share: number): void;
}

function ShareSlider({ label, hint, from, value, onChange }: ShareProps): ReactNode {
  return (
    <Field label={`${label} ${percent(value)} sure`} hint={hint}>
      <Slider
        min={from * 100}
        max={100}
        step={5}
        value={Math.round(value * 100)}
        aria-valuetext={percent(value)}
        onChange={(_, data) => onChange(data.value / 100)}
      />
    </Field>
  );
}

function Preview({
  preview: { tasks, judged, values },
  threshold,
}: {
  preview: ThresholdPreview;
  threshold: number;
}): ReactNode {
  const distance = (value: { threshold: number }): number => Math.abs(value.threshold - threshold);
  const [nearest] = values.toSorted((a, b) => distance(a) - distance(b));
  if (tasks === 0 || !nearest) {
    return (
      <p className="preview quiet">
        Once Radar has found some tasks, you will see here what each value would have meant.
      </p>
    );
  }
  return (
    <div className="preview stack">
      <div className="chart" aria-hidden>
        {values.map((value) => (
          <div key={value.threshold} data-chosen={value === nearest}>
            <span>{value.questions}</span>
            <i style={{ height: (56 * value.questions) / tasks }} />
            <span className="quiet">{Math.round(value.threshold * 100)}</span>
          </div>
        ))}
      </div>
      <p aria-live="polite">
        At {percent(nearest.threshold)}, the last 30 days would have meant{' '}
        <strong>{counted(nearest.questions, 'question')}</strong>
        {judged > 0 && (
          <>
            {' '}
            and <strong>{counted(nearest.mistakes, 'mistake')}</strong>
          </>
        )}
        .
      </p>
      <p className="quiet small">
        {judged > 0
          ? `You have judged ${judged} of ${counted(tasks, 'task')}. A mistake is one that you dismissed and that would have gone ahead unasked.`
          : 'Confirm or dismiss a few tasks to see how many mistakes it would have meant too.'}
      </p>
    </div>
  );
}

export function AskingSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const reply = useReply('GET /settings/threshold-preview', {});
  const { threshold, floor } = form.values;
  const lowest = usePolicy()?.minThreshold ?? 0;
  const least = lowest === 'always' ? 1 : lowest;
  const lastNumber = settings.threshold === 'always' ? USUAL_THRESHOLD : settings.threshold;

  return (
    <Section
      title="When Radar asks"
      about="A task that Radar is sure of goes straight to your list. Those below your threshold wait for you."
      form={form}
    >
      <Switch
        label={`Ask about every task${lowest === 'always' ? '. Your organisation requires it.' : ''}`}
        disabled={lowest === 'always'}
        checked={threshold === 'always'}
        onChange={(_, { checked }) => form.change({ threshold: checked ? 'always' : Math.max(lastNumber, least) })}
      />
      {threshold !== 'always' && (
        <>
          <ShareSlider
            label="Ask when less than"
            hint={least > 0.5 ? `Your organisation allows no less than ${percent(least)}.` : undefined}
            from={0.5}
            value={threshold}
            onChange={(share) => form.change({ threshold: Math.max(share, least) })}
          />
          <Loaded reply={reply} what="the preview">
            {(preview) => <Preview preview={preview} threshold={threshold} />}
          </Loaded>
        </>
      )}
      <ShareSlider
        label="Make no task when less than"
        hint="Lower misses less and asks more. It applies to mail read from now on."
        from={0}
        value={floor}
        onChange={(share) => form.change({ floor: share })}
      />
    </Section>
  );
}
