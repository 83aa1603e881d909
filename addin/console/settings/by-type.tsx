import { Select } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { stricterThreshold } from '../../../core/policy.ts';
import type { Settings, Threshold } from '../../../core/settings.ts';
import { TypeTag, typesWith, wordingOf } from '../../task/types.tsx';
import { percent } from '../../wording/numbers.ts';
import { usePolicy } from './locks.tsx';
import { Section, type SectionProps, useSettingsForm } from './section.tsx';

const THRESHOLDS: Threshold[] = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 'always'];
const FLOORS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

interface OverrideProps<Value> {
  label: string;
  value: Value | undefined;
  usual: Value[];
  onChange(value: Value | undefined): void;
}

function Override<Value extends Threshold>({ label, value, usual, onChange }: OverrideProps<Value>): ReactNode {
  const offered = value === undefined || usual.includes(value) ? usual : [value, ...usual];
  return (
    <Select
      aria-label={label}
      value={String(value ?? '')}
      onChange={(_, data) => onChange(offered.find((one) => String(one) === data.value))}
    >
      <option value="">Usual</option>
      {offered.map((one: Threshold) => (
        <option key={one} value={one}>
          {one === 'always' ? 'Always' : percent(one)}
        </option>
      ))}
    </Select>
  );
}

export function ByTypeSection({ settings }: SectionProps): ReactNode {
  const form = useSettingsForm(settings);
  const { byType } = form.values;
  const lowest = usePolicy()?.minThreshold ?? 0;

  function override(type: string, changes: Settings['byType'][string]): void {
    const all = Object.entries({ ...byType, [type]: { ...byType[type], ...changes } });
    const set = all.filter(([, { threshold, floor }]) => threshold !== undefined || floor !== undefined);
    form.change({ byType: Object.fromEntries(set) });
  }

  return (
    <Section title="By type of task" about="Be stricter or looser about one type." form={form}>
      <table className="by-type">
        <thead className="quiet small">
          <tr>
            <th scope="col">Type</th>
            <th scope="col">Ask below</th>
            <th scope="col">No task below</th>
          </tr>
        </thead>
        <tbody>
          {typesWith(...Object.keys(settings.byType)).map((type) => (
            <tr key={type}>
              <th scope="row">
                <TypeTag type={type} />
              </th>
              <td>
                <Override
                  label={`${wordingOf(type).label}: ask below`}
                  value={byType[type]?.threshold}
                  usual={THRESHOLDS.filter((one) => stricterThreshold(one, lowest) === one)}
                  onChange={(threshold) => override(type, { threshold })}
                />
              </td>
              <td>
                <Override
                  label={`${wordingOf(type).label}: no task below`}
                  value={byType[type]?.floor}
                  usual={FLOORS}
                  onChange={(floor) => override(type, { floor })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
