import { Button } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Settings } from '../../../core/settings.ts';
import type { Api } from '../../api/client.ts';
import { useCommand } from '../../api/hooks.ts';
import { useToast } from '../../shell/toast.tsx';

export interface SectionProps {
  settings: Settings;
}

/** What is saved, with the user's unsaved changes on top. */
export interface Form<Values> {
  values: Values;
  unsaved: boolean;
  busy: boolean;
  change(changes: Partial<Values>): void;
  discard(): void;
  save(): Promise<void>;
}

export function useForm<Values>(saved: Values, store: (api: Api, values: Values) => Promise<unknown>): Form<Values> {
  const [changes, setChanges] = useState<Partial<Values>>({});
  const { busy, run } = useCommand();
  const toast = useToast();
  const values = { ...saved, ...changes };

  return {
    values,
    busy,
    unsaved: JSON.stringify(values) !== JSON.stringify(saved),
    change: (more) => setChanges({ ...changes, ...more }),
    discard: () => setChanges({}),
    async save() {
      if (!(await run((api) => store(api, values)))) return;
      setChanges((latest) => (latest === changes ? {} : latest));
      toast({ text: 'Saved' });
    },
  };
}

export const useSettingsForm = (settings: Settings): Form<Settings> =>
  useForm(settings, (api, body) => api('PUT /settings', { body }));

interface Props {
  title: string;
  about: string;
  form: Omit<Form<unknown>, 'change'>;
  children: ReactNode;
}

export function Section({ title, about, form, children }: Props): ReactNode {
  return (
    <form
      className="surface stack setting"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        if (form.unsaved && !form.busy) void form.save();
      }}
    >
      <div>
        <h2>{title}</h2>
        <p className="quiet">{about}</p>
      </div>
      {children}
      {form.unsaved && (
        <div className="row">
          <Button type="submit" appearance="primary" disabledFocusable={form.busy}>
            Save
          </Button>
          <Button onClick={form.discard}>Discard</Button>
        </div>
      )}
    </form>
  );
}
