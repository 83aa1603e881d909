import { Button, Field, Select, Switch } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { ServedType, SpecialistView, Standing, Switching } from '../../../core/api/plug-ins.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { Capabilities } from '../../plug-in/capabilities.tsx';
import { SchemaInputs } from '../../plug-in/inputs.tsx';
import { type Typed, withTyped } from '../../plug-in/values.ts';
import { useSession } from '../../shell/session.ts';
import { Loaded } from '../../shell/states.tsx';
import { wordingOf } from '../../task/types.tsx';
import { counted } from '../../wording/numbers.ts';

const REMARKS: Partial<Record<Standing, string>> = {
  away: 'It has stopped working, and Radar is starting it again. Its tasks are paused.',
  'needs-setup': 'It has changed. Its tasks are paused until you have looked at it and switched it on again.',
  'not-allowed': 'Your organisation does not allow it.',
};

interface SetUpProps {
  title: string;
  plugIn: NonNullable<SpecialistView['plugIn']>;
  taskTypes: string[];
  isOn: boolean;
  onSave(switching: Switching): void;
  onCancel(): void;
}

function SetUp({ title, plugIn, taskTypes, isOn, onSave, onCancel }: SetUpProps): ReactNode {
  const { timeZone } = useSession().me;
  const { capabilities, settingFields, settings } = plugIn;
  const [typed, setTyped] = useState<Typed>({});
  return (
    <form
      className="stack plug-in-terms"
      aria-label={`Set up ${title}`}
      onSubmit={(event) => {
        event.preventDefault();
        onSave({ on: true, agreed: capabilities, settings: withTyped(settingFields, settings, typed, timeZone) });
      }}
    >
      <p>This plug-in is not part of Radar. While it is on, it can:</p>
      <Capabilities of={capabilities} taskTypes={taskTypes} />
      <p className="quiet small">Whatever it does in your name follows your settings for what Radar may do.</p>
      <div className="field-pairs">
        <SchemaInputs fields={settingFields} values={settings} typed={typed} onType={setTyped} />
      </div>
      <div className="row">
        <Button type="submit" appearance="primary">
          {isOn ? 'Save' : 'Switch on'}
        </Button>
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </form>
  );
}

function Entry({
  specialist: { name, title, about, standing, taskTypes, plugIn },
}: {
  specialist: SpecialistView;
}): ReactNode {
  const { busy, run } = useCommand();
  const [settingUp, setUp] = useState(false);
  const isOn = standing === 'on' || standing === 'away';

  async function save(body: Switching): Promise<void> {
    if (!busy && (await run((api) => api('PUT /specialists/:id', { id: name, body })))) setUp(false);
  }

  return (
    <li className="stack plug-in">
      <div className="row">
        <div className="grow">
          <Switch
            label={title}
            checked={isOn}
            disabled={standing === 'not-allowed'}
            onChange={(_, { checked }) => (checked && plugIn ? setUp(true) : save({ on: checked }))}
          />
          <p className="quiet small">{about}</p>
          {REMARKS[standing] && <p className="danger small">{REMARKS[standing]}</p>}
        </div>
        {plugIn && isOn && !settingUp && (
          <Button size="small" aria-label={`Settings of ${title}`} onClick={() => setUp(true)}>
            Settings
          </Button>
        )}
      </div>
      {plugIn && settingUp && (
        <SetUp {...{ title, plugIn, taskTypes, isOn }} onSave={save} onCancel={() => setUp(false)} />
      )}
    </li>
  );
}

function Pick({ served: { type, picked, among, stranded } }: { served: ServedType }): ReactNode {
  const { busy, run } = useCommand();
  const pick = (name: string): Promise<boolean> =>
    run((api) => api('PUT /task-types/:id/specialist', { id: type, body: { name } }));
  return (
    <div className="stack">
      <Field label={`Who takes new “${wordingOf(type).label}” tasks`} hint="A task stays with the one that started it.">
        <Select value={picked} onChange={(_, { value }) => pick(value)}>
          {among.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </Select>
      </Field>
      {stranded > 0 && (
        <div>
          <Button disabledFocusable={busy} onClick={() => pick(picked)}>
            Give it the {counted(stranded, 'paused task')}
          </Button>
        </div>
      )}
    </div>
  );
}

export function SpecialistsSection(): ReactNode {
  return (
    <section className="surface stack setting" aria-label="What Radar handles">
      <div>
        <h2>What Radar handles</h2>
        <p className="quiet">Switching one of these off pauses its tasks, and loses nothing.</p>
      </div>
      <Loaded reply={useReply('GET /specialists', {})} what="what Radar handles">
        {({ specialists, types }) => (
          <>
            <ul className="entries">
              {specialists.map((specialist) => (
                <Entry key={specialist.name} specialist={specialist} />
              ))}
            </ul>
            {types
              .filter(({ among, stranded }) => among.length > 1 || stranded > 0)
              .map((served) => (
                <Pick key={served.type} served={served} />
              ))}
          </>
        )}
      </Loaded>
    </section>
  );
}
