import { Button, Checkbox, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import { CIRCLES, type Grant, RIGHTS, type Right } from '../../../core/access.ts';
import type { Access } from '../../../core/api/access.ts';
import { Section, useForm } from '../settings/section.tsx';

type Who = Grant['who'];

const CIRCLE_NAMES = {
  manager: 'My manager',
  team: 'My team',
  reports: 'My direct reports',
  colleagues: 'All colleagues',
};
const BOXES: Record<Right, string> = {
  'free-times': 'See my free times',
  requests: 'Send requests',
  'task-titles': 'See task titles',
  confirm: 'Confirm tasks for me',
};

const nameOf = (who: Who): string =>
  typeof who === 'string' ? CIRCLE_NAMES[who] : 'person' in who ? who.person : `Group: ${who.group}`;

function AddSomeone({ groups, add }: { groups: string[]; add(who: Who): void }): ReactNode {
  const [typed, setTyped] = useState('');
  function submit(): void {
    const words = typed.trim();
    if (words) add(words.includes('@') ? { person: words.toLowerCase() } : { group: words });
    setTyped('');
  }
  return (
    <Field label={`Add a colleague’s address${groups.length > 0 ? ', or one of your groups' : ''}`}>
      <div className="row">
        <Input
          list="own-groups"
          value={typed}
          onChange={(_, { value }) => setTyped(value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            submit();
          }}
        />
        <datalist id="own-groups">
          {groups.map((group) => (
            <option key={group} value={group} />
          ))}
        </datalist>
        <Button onClick={submit}>Add</Button>
      </div>
    </Field>
  );
}

export function Grants({ grants: saved, holders, groups }: Access): ReactNode {
  const form = useForm({ grants: saved }, (api, body) => api('PUT /access', { body }));
  const { grants } = form.values;
  const rightsOf = (who: Who): Right[] => grants.flatMap((one) => (nameOf(one.who) === nameOf(who) ? one.may : []));
  const rows = new Map([...CIRCLES, ...grants.map(({ who }) => who)].map((who) => [nameOf(who), who]));
  const set = (who: Who, may: Right[]): void =>
    form.change({
      grants: [...new Map([...rows, [nameOf(who), who]])].map(([name, one]) => ({
        who: one,
        may: name === nameOf(who) ? may : rightsOf(one),
      })),
    });

  return (
    <Section
      title="What others may see and do"
      about="Anything not ticked is refused, and tasks from private mail are never shown. Who your manager and team are comes from the directory or from you, never from mail."
      form={form}
    >
      <div>
        {[...rows].map(([name, who]) => (
          <fieldset key={name} className="grant">
            <legend>
              <strong>{name}</strong>
            </legend>
            {(Object.keys(BOXES) as Right[]).map((right) => {
              const forAll = who !== 'colleagues' && rightsOf('colleagues').includes(right);
              return (
                <Checkbox
                  key={right}
                  label={BOXES[right]}
                  disabled={forAll}
                  checked={forAll || rightsOf(who).includes(right)}
                  onChange={(_, { checked }) =>
                    set(who, checked ? [...rightsOf(who), right] : rightsOf(who).filter((one) => one !== right))
                  }
                />
              );
            })}
          </fieldset>
        ))}
      </div>
      <AddSomeone groups={groups} add={(who) => set(who, rightsOf(who))} />
      {holders.length > 0 && !form.unsaved && (
        <div className="preview stack">
          <strong>Today that means</strong>
          {holders.map(({ email, name, may }) => (
            <p key={email}>
              {name ? `${name} (${email})` : email} may{' '}
              {new Intl.ListFormat('en-GB').format(may.map((right) => RIGHTS[right]))}.
            </p>
          ))}
        </div>
      )}
    </Section>
  );
}
