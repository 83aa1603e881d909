import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { PolicyEffect, PolicyState } from '../../../core/api/admin.ts';
import type { Policy, PolicyGroup } from '../../../core/policy.ts';
import { useCommand, useReply } from '../../api/hooks.ts';
import { download } from '../../shell/download.ts';
import { Loaded } from '../../shell/states.tsx';
import { useToast } from '../../shell/toast.tsx';
import type { AdminPage } from '../page.ts';
import { moment } from '../time.ts';
import { Lines, TermsFields } from './terms.tsx';

/** Without the empty lines of its lists. */
const tidied = (policy: Policy): Policy =>
  JSON.parse(JSON.stringify(policy), (_, value) =>
    Array.isArray(value) ? value.filter((item) => typeof item !== 'string' || item.trim()) : value,
  );

interface GroupProps extends Pick<PolicyState, 'specialists'> {
  group: PolicyGroup;
  replace(groups: PolicyGroup[]): void;
}

function Group({ group, specialists, replace }: GroupProps): ReactNode {
  const [isNew] = useState(!group.name);
  const change = (changes: Partial<PolicyGroup>): void => replace([{ ...group, ...changes }]);
  return (
    <details className="surface" open={isNew}>
      <summary>
        <h2>Group: {group.name || 'new'}</h2>
      </summary>
      <div className="stack setting">
        <div className="field-pairs">
          <Field label="Name">
            <Input value={group.name} onChange={(_, { value }) => change({ name: value })} />
          </Field>
          <Field label="Object ID of a group in Entra" hint="In place of the list below, or beside it.">
            <Input
              value={group.entraGroup ?? ''}
              onChange={(_, { value }) => change({ entraGroup: value.trim() || undefined })}
            />
          </Field>
        </div>
        <Field label="Members">
          <Lines
            lines={group.members}
            placeholder="An address or @domain on each line"
            onChange={(members) => change({ members })}
          />
        </Field>
        <TermsFields ofGroup terms={group} specialists={specialists} change={change} />
        <div>
          <Button onClick={() => replace([])}>Remove this group</Button>
        </div>
      </div>
    </details>
  );
}

const Bullets = ({ lines, className = '' }: { lines: string[]; className?: string }): ReactNode =>
  lines.length > 0 && (
    <ul className={`bullets ${className}`}>
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );

function Effect({ changes, effects, warnings }: PolicyEffect): ReactNode {
  return (
    <div className="stack" role="status">
      <h2>{changes.length > 0 ? 'What this would do' : 'This would change nothing'}</h2>
      <Bullets lines={effects} />
      {changes.length > 0 && effects.length === 0 && <p>It would make no difference to today’s users.</p>}
      <Bullets lines={warnings} className="danger" />
      <Bullets lines={changes} className="quiet small" />
    </div>
  );
}

function Editor({ version, policy: saved, versions, specialists }: PolicyState): ReactNode {
  const [draft, setDraft] = useState<{ policy: Policy; effect?: PolicyEffect; basedOn?: number }>();
  const { busy, run } = useCommand();
  const toast = useToast();
  const policy = draft?.policy ?? saved;
  const { groups = [] } = policy;
  const edit = (changes: Policy): void => setDraft({ policy: { ...policy, ...changes } });
  // The pause has a switch of its own. What is applied is what was previewed, against the version of that moment.
  const preview = () =>
    run(async (api) => {
      const previewed = tidied({ ...policy, paused: saved.paused });
      const effect = await api('POST /admin/policy/preview', { body: { policy: previewed } });
      setDraft((latest) => (latest === draft ? { policy: previewed, effect, basedOn: version } : latest));
    });
  async function apply(basedOn: number): Promise<void> {
    const applied = await run((api) => api('PUT /admin/policy', { body: { policy, basedOn } }));
    setDraft(applied ? undefined : { policy });
    if (applied) toast({ text: 'The policy is in force' });
  }

  return (
    <>
      <section className="surface stack setting" aria-label="Everyone">
        <h2>Everyone</h2>
        <TermsFields terms={policy} specialists={specialists} change={edit} />
        <Field
          label="More domains of the organisation"
          hint="Anyone beyond these and a user’s own domain is an outsider."
        >
          <Lines lines={policy.domains} placeholder="One on each line" onChange={(domains) => edit({ domains })} />
        </Field>
      </section>
      {groups.map((group, index) => (
        <Group
          key={index}
          group={group}
          specialists={specialists}
          replace={(by) => edit({ groups: groups.toSpliced(index, 1, ...by) })}
        />
      ))}
      <div className="row wrap">
        <Button onClick={() => edit({ groups: [...groups, { name: '' }] })}>Add a group</Button>
        <p className="quiet small grow lead">
          A group’s choices replace everyone’s. Of several groups, the strictest wins.
        </p>
      </div>
      {versions.length > 0 && (
        <section className="surface stack">
          <h2>Versions</h2>
          <ul className="entries">
            {versions.map((one) => (
              <li key={one.version} className="row">
                <div className="grow">
                  <p>
                    <strong>Version {one.version}</strong> {moment(one.at)}, by {one.by}
                  </p>
                  <p className="quiet small">{one.changes.join(' · ')}</p>
                </div>
                {one.version !== version && (
                  <Button
                    size="small"
                    aria-label={`Reuse version ${one.version}`}
                    onClick={() => setDraft({ policy: one.policy })}
                  >
                    Reuse
                  </Button>
                )}
              </li>
            ))}
          </ul>
        </section>
      )}
      {draft && (
        <section className="surface stack unsaved" aria-label="Unsaved changes">
          {draft.effect && <Effect {...draft.effect} />}
          <div className="row wrap">
            <Button
              appearance="primary"
              disabledFocusable={busy}
              onClick={() => (draft.basedOn === undefined ? preview() : apply(draft.basedOn))}
            >
              {draft.effect ? 'Apply' : 'Preview the change'}
            </Button>
            <Button onClick={() => setDraft(undefined)}>Discard</Button>
          </div>
        </section>
      )}
    </>
  );
}

function PolicyView(): ReactNode {
  const reply = useReply('GET /admin/policy', {});
  const yaml = reply.data?.yaml;
  return (
    <>
      <div className="row wrap">
        <div className="grow lead">
          <h1>Policy</h1>
          <p className="quiet">Users can be stricter than this, and never looser.</p>
        </div>
        {yaml && <Button onClick={() => download('radar-policy.yaml', yaml)}>Download as YAML</Button>}
      </div>
      <Loaded reply={reply} what="the policy">
        {(state) => <Editor {...state} />}
      </Loaded>
    </>
  );
}

export const policyPage: AdminPage = { id: 'policy', title: 'Policy', View: PolicyView };
