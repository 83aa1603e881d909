import { ProgressBar } from '@fluentui/react-components';
import { ArrowSyncRegular, BeakerRegular, PauseRegular, PlugDisconnectedRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { Countdowns } from '../plan/countdown.tsx';
import { FirstReadBanner } from './first-read.tsx';
import { MailboxProblem } from './mailbox-problem.tsx';
import { OutboxBanner } from './outbox.tsx';
import { useSession } from './session.ts';

/** What the user must know to trust the page below: whose mail it is, and whether it is complete and current. */
export function Banners(): ReactNode {
  const { connected, paused, sample, importing } = useSession();
  return (
    <div>
      {!connected && (
        <p className="banner warning" role="alert">
          <PlugDisconnectedRegular />
          <span>
            <strong>Radar is not answering.</strong> Check that it is running. This page reconnects by itself.
          </span>
        </p>
      )}
      {paused && (
        <p className="banner warning" role="status">
          <PauseRegular />
          <span>
            <strong>Your admin has paused Radar.</strong> It still finds tasks, but drafts, sends and books nothing.
          </span>
        </p>
      )}
      <MailboxProblem />
      <FirstReadBanner />
      <Countdowns />
      <OutboxBanner />
      {sample && (
        <p className="banner">
          <BeakerRegular />
          <span>
            <strong>Sample mailbox.</strong> <a href="/#page=calendar">See its calendar</a>.{' '}
            <span className="wide-only">
              The people and mail are invented. To read your own export, start Radar with its path.
            </span>
          </span>
        </p>
      )}
      {importing && (
        <>
          <p className="banner">
            <ArrowSyncRegular />
            Reading mail: {importing.done.toLocaleString()} of {importing.total.toLocaleString()}. Tasks appear as they
            are found.
          </p>
          <ProgressBar
            aria-label="Mail read"
            shape="square"
            value={importing.done}
            max={Math.max(importing.total, 1)}
          />
        </>
      )}
    </div>
  );
}
