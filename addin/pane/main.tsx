import { type ReactNode, useSyncExternalStore } from 'react';
import { browserHost, messageInAddress } from '../host/browser.ts';
import { mount } from '../shell/mount.tsx';
import { NoMessage, PanePage } from './page.tsx';
import { Pane } from './pane.tsx';

const host = browserHost();

function PaneAlone(): ReactNode {
  const messageId = useSyncExternalStore(host.subscribe, messageInAddress);
  return <PanePage>{messageId ? <Pane messageId={messageId} /> : <NoMessage />}</PanePage>;
}

mount(host, <PaneAlone />);
