import { Checkbox, Field, Input, Select, Switch, Textarea } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { PolicyState } from '../../../core/api/admin.ts';
import { ACTION_KINDS, type ActionKind, type Level } from '../../../core/autonomy.ts';
import { levelsOf, type Terms } from '../../../core/policy.ts';
import type { Threshold } from '../../../core/settings.ts';
import { KIND_LABELS } from '../../wording/autonomy.ts';
import { percent } from '../../wording/numbers.ts';

const THRESHOLDS: Threshold[] = [0.6, 0.7, 0.8, 0.9, 0.95, 'always'];
const CAPS = { maxAutonomy: 'With anyone', outsideAutonomy: 'With outsiders' } as const;
const LISTS = {
  skipLabels: ['Sensitivity labels', 'Confidential'],
  skipSenders: ['Senders', '@lawfirm.example'],
  skipFolders: ['Folders', 'Personal'],
} as const;

interface Props {
  terms: Terms;
  /** What a group leaves unsaid is as for everyone. */
  ofGroup?: boolean;
  specialists: PolicyState['specialists'];
  change(changes: Terms): void;
}

interface LinesProps {
  lines?: string[];
  placeholder: string;
  onChange(lines: string[] | undefined): void;
}

export function Lines({ lines = [], placeholder, onChange }: LinesProps): ReactNode {
  return (
    <Textarea
      resize="vertical"
      placeholder={placeholder}
      value={lines.join('\n')}
      onChange={(_, { value }) => onChange(value ? value.split('\n') : undefined)}
    />
  );
}

function Caps({ terms, ofGroup, change }: Props): ReactNode {
  const keys = Object.keys(CAPS) as (keyof typeof CAPS)[];
  function set(key: keyof typeof CAPS, kinds: readonly ActionKind[], level: string): void {
    const kept = Object.entries(levelsOf(terms[key])).filter(([kind]) => !kinds.some((one) => one === kind));
    const levels = [...kept, ...(level ? kinds.map((kind) => [kind, level]) : [])];
    const isUniform = levels.length === ACTION_KINDS.length && levels.every(([, one]) => one === level);
    change({ [key]: isUniform ? (level as Level) : levels.length > 0 ? Object.fromEntries(levels) : undefined });
  }
  const row = (label: string, kinds: readonly ActionKind[]): ReactNode => (
    <tr key={label}>
      <th scope="row">{kinds.length > 1 ? <strong>{label}</strong> : label}</th>
      {keys.map((key) => {
        const [value, other] = new Set(kinds.map((kind) => levelsOf(terms[key])[kind] ?? ''));
        return (
          <td key={key}>
            <Select
              aria-label={`${label} ${CAPS[key].toLowerCase()}`}
              value={other === undefined ? value : 'mixed'}
              onChange={(_, chosen) => set(key, kinds, chosen.value)}
            >
              {other !== undefined && (
                <option value="mixed" disabled>
                  Varies
                </option>
              )}
              <option value="">{ofGroup ? 'As for everyone' : 'No limit'}</option>
              {(ofGroup || value === 'auto') && <option value="auto">No limit</option>}
              <option value="ask">Must ask</option>
              <option value="never">Never</option>
            </Select>
          </td>
        );
      })}
    </tr>
  );
  return (
    <table className="by-type">
      <thead className="quiet small">
        <tr>
          <th scope="col">What Radar may do</th>
          {keys.map((key) => (
            <th key={key} scope="col">
              {CAPS[key]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row('Every action', ACTION_KINDS)}
        {ACTION_KINDS.map((kind) => row(KIND_LABELS[kind], [kind]))}
      </tbody>
    </table>
  );
}

function Specialists({ terms: { specialists: allowed }, specialists, change }: Props): ReactNode {
  const titles = new Map([
    ...(allowed ?? []).map((name) => [name, name] as const),
    ...specialists.map(({ name, title }) => [name, title] as const),
  ]);
  return (
    <div className="stack">
      <Switch
        label="Allow only certain specialists"
        checked={allowed !== undefined}
        onChange={(_, { checked }) => change({ specialists: checked ? [...titles.keys()] : undefined })}
      />
      {allowed && (
        <div className="row wrap">
          {[...titles].map(([name, title]) => (
            <Checkbox
              key={name}
              label={title}
              checked={allowed.includes(name)}
              onChange={(_, { checked }) =>
                change({ specialists: checked ? [...allowed, name] : allowed.filter((one) => one !== name) })
              }
            />
          ))}
        </div>
      )}
    </div>
  );
}

/** The same fields serve for everyone and for each group. */
export function TermsFields(props: Props): ReactNode {
  const { terms, ofGroup, change } = props;
  const { enrolled, minThreshold, retentionDays, rules } = terms;
  const thresholds = [...new Set([...(ofGroup ? [0] : []), ...THRESHOLDS, minThreshold ?? 'always'])];
  return (
    <>
      <div className="field-pairs">
        <Field label="Radar works for them">
          <Select
            value={String(enrolled ?? (ofGroup ? '' : true))}
            onChange={(_, { value }) =>
              change({ enrolled: value === 'false' ? false : (ofGroup && value === 'true') || undefined })
            }
          >
            {ofGroup && <option value="">As for everyone</option>}
            <option value="true">Yes</option>
            <option value="false">{ofGroup ? 'No, leave them out' : 'No, unless a group says yes'}</option>
          </Select>
        </Field>
        <Field label="Users must confirm a task">
          <Select
            value={String(minThreshold ?? '')}
            onChange={(_, { value }) => change({ minThreshold: thresholds.find((one) => String(one) === value) })}
          >
            <option value="">{ofGroup ? 'As for everyone' : 'As they choose'}</option>
            {thresholds.map((one) => (
              <option key={one} value={one}>
                {one === 'always'
                  ? 'Always'
                  : one === 0
                    ? 'As they choose'
                    : `When Radar is under ${percent(one)} sure`}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Caps {...props} />
      <fieldset>
        <legend>
          <strong>Never read</strong> <span className="quiet">One on each line.</span>
        </legend>
        <div className="filters">
          {(Object.keys(LISTS) as (keyof typeof LISTS)[]).map((key) => (
            <Field key={key} label={LISTS[key][0]}>
              <Lines
                lines={terms[key]}
                placeholder={`Such as ${LISTS[key][1]}`}
                onChange={(lines) => change({ [key]: lines })}
              />
            </Field>
          ))}
        </div>
      </fieldset>
      <Field
        label="Delete closed tasks and mail after this many days"
        hint="Only Radar’s copies. The mailbox is not touched."
      >
        <Input
          type="number"
          min={1}
          max={36500}
          placeholder={ofGroup ? 'As for everyone' : 'Never'}
          value={String(retentionDays ?? '')}
          onChange={(_, { value }) => change({ retentionDays: value ? Number(value) : undefined })}
        />
      </Field>
      <Field
        label="Folders for registers"
        hint="Full paths on this server, one on each line. They can read and change any CSV, JSON or YAML table there."
      >
        <Lines
          lines={terms.registerFolders}
          placeholder="Such as /srv/website/data"
          onChange={(registerFolders) => change({ registerFolders })}
        />
      </Field>
      <Specialists {...props} />
      <Field
        label="Organisation rules"
        hint="In the same language as users’ own rules. Users can read them and cannot change them."
      >
        <Textarea
          resize="vertical"
          value={rules ?? ''}
          onChange={(_, { value }) => change({ rules: value || undefined })}
        />
      </Field>
    </>
  );
}
