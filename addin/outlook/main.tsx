import { PlugDisconnectedRegular } from '@fluentui/react-icons';
import { type ReactNode, useSyncExternalStore } from 'react';
import { systemTheme } from '../host/browser.ts';
import { type OfficeHost, officeHost } from '../host/office/office.ts';
import { NoMessage, PanePage } from '../pane/page.tsx';
import { mount, mountAlone } from '../shell/mount.tsx';
import { Empty } from '../shell/states.tsx';
import { Draft } from './draft.tsx';
import { JustMe } from './just-me.tsx';
import { Message } from './message.tsx';
import { OwnMailbox } from './own-mailbox.tsx';
import './outlook.css';

function OutlookPane({ host }: { host: OfficeHost }): ReactNode {
  const item = useSyncExternalStore(host.subscribe, host.item);
  return (
    <PanePage note={<JustMe />}>
      {item ? (
        // The key throws away all that was shown, typed or under way for the message before.
        <OwnMailbox key={item.key} item={item}>
          {item.mode === 'read' ? <Message item={item} /> : <Draft item={item} />}
        </OwnMailbox>
      ) : (
        <NoMessage />
      )}
    </PanePage>
  );
}

function NoOutlook(): ReactNode {
  return typeof Office === 'undefined' ? (
    <Empty icon={PlugDisconnectedRegular} title="Office.js did not load">
      The pane needs this script from Microsoft. Check your connection, then open the pane again.
    </Empty>
  ) : (
    <Empty icon={PlugDisconnectedRegular} title="This page runs inside Outlook">
      Open a message there and choose Radar. In a browser, use <a href="/">the console</a>.
    </Empty>
  );
}

const host = await officeHost();
if (host) mount(host, <OutlookPane host={host} />);
else mountAlone(systemTheme(), <NoOutlook />);
