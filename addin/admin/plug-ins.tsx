import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { ReplyOf } from '../../core/api/index.ts';
import type { InstalledView } from '../../core/api/plug-ins.ts';
import { beyond } from '../../core/capabilities.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { Capabilities } from '../plug-in/capabilities.tsx';
import { Loaded } from '../shell/states.tsx';
import { useToast } from '../shell/toast.tsx';
import { counted } from '../wording/numbers.ts';
import type { AdminPage } from './page.ts';

const STATES = { running: 'Running', down: 'Down, and being started again', stopped: 'Starting' };

type Offer = ReplyOf<'POST /admin/plug-ins/preview'> & { source: string };

function Terms({ offer: { manifest, replaces, source }, onDone }: { offer: Offer; onDone(): void }): ReactNode {
  const { busy, run } = useCommand();
  const toast = useToast();
  const { title, version, about, capabilities } = manifest;

  async function install(): Promise<void> {
    if (!(await run((api) => api('POST /admin/plug-ins', { body: { source, grant: capabilities } })))) return;
    toast({ text: `Installed ${title} ${version}` });
    onDone();
  }

  return (
    <div className="stack plug-in-terms">
      <strong>
        {title} {version} {replaces && `(in place of ${replaces.version})`}
      </strong>
      <p>{about}</p>
      <p>For each user who switches it on, it can:</p>
      <Capabilities of={capabilities} added={replaces && beyond(capabilities, replaces.capabilities)} />
      <p className="quiet small">
        Its code runs on this server and can reach the network, so it could pass on all that it reads. Install only what
        you trust.
      </p>
      <div className="row">
        <Button appearance="primary" disabledFocusable={busy} onClick={install}>
          {replaces ? 'Upgrade' : 'Install'}
        </Button>
        <Button onClick={onDone}>Cancel</Button>
      </div>
    </div>
  );
}

function Add(): ReactNode {
  const { busy, run } = useCommand();
  const [source, setSource] = useState('');
  const [offer, setOffer] = useState<Offer | null>(null);
  return (
    <form
      className="surface stack plug-in"
      aria-label="Add or upgrade a plug-in"
      onSubmit={(event) => {
        event.preventDefault();
        if (busy) return;
        void run(async (api) =>
          setOffer({ ...(await api('POST /admin/plug-ins/preview', { body: { source } })), source }),
        );
      }}
    >
      <h2>Add or upgrade</h2>
      <Field
        label="Package or folder"
        hint="An npm package, as name or name@version, or the path of a folder or .tgz file on the server."
      >
        <Input
          required
          value={source}
          onChange={(_, { value }) => {
            setSource(value);
            setOffer(null);
          }}
        />
      </Field>
      {offer ? (
        <Terms offer={offer} onDone={() => setOffer(null)} />
      ) : (
        <div>
          <Button type="submit" disabledFocusable={busy}>
            {busy ? 'Fetching…' : 'See what it asks for'}
          </Button>
        </div>
      )}
    </form>
  );
}

function Installed({ plugIn }: { plugIn: InstalledView }): ReactNode {
  const { name, title, version, about, source, capabilities, health } = plugIn;
  const { busy, run } = useCommand();
  const [removing, setRemoving] = useState(false);
  return (
    <section className="surface stack plug-in" aria-label={title}>
      <div className="row">
        <div className="grow">
          <h2>
            {title} <span className="quiet small">{version}</span>
          </h2>
          <p className={health.state === 'down' ? 'danger' : 'success'}>{STATES[health.state]}</p>
        </div>
        {!removing && <Button onClick={() => setRemoving(true)}>Remove</Button>}
      </div>
      {removing && (
        <div className="stack plug-in-terms">
          <p>Its open tasks will be paused, and their users told. They go on if you install it again.</p>
          <div className="row wrap">
            <Button
              appearance="primary"
              disabledFocusable={busy}
              onClick={() => run((api) => api('DELETE /admin/plug-ins/:id', { id: name }))}
            >
              Remove it
            </Button>
            <Button onClick={() => setRemoving(false)}>Keep it</Button>
          </div>
        </div>
      )}
      <p>{about}</p>
      <Capabilities of={capabilities} taskTypes={plugIn.taskTypes} />
      {health.fault && (
        <p>
          Last fault, {new Date(health.fault.at).toLocaleString()}: {health.fault.text}{' '}
          {counted(health.restarts, 'restart')} so far.
        </p>
      )}
      <p className="quiet small">
        Its name in a policy is <code>{name}</code>. From {source}
      </p>
    </section>
  );
}

function PlugInsView(): ReactNode {
  return (
    <>
      <h1>Plug-ins</h1>
      <p className="quiet">Each runs in a process of its own, and works only for the users who switch it on.</p>
      <Loaded reply={useReply('GET /admin/plug-ins', {}, { refreshEveryMs: 2000 })} what="the plug-ins">
        {({ plugIns }) => plugIns.map((plugIn) => <Installed key={plugIn.name} plugIn={plugIn} />)}
      </Loaded>
      <Add />
    </>
  );
}

export const plugInsPage: AdminPage = { id: 'plug-ins', title: 'Plug-ins', View: PlugInsView };
