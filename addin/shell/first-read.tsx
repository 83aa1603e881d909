import { ArrowSyncRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { useSession } from './session.ts';

/** Until a newly connected mailbox has been read through, an empty list does not mean that nothing is open. */
export function FirstReadBanner(): ReactNode {
  const { firstRead, problem, time } = useSession();
  if (!firstRead || firstRead.done || problem) return null;
  return (
    <p className="banner" role="status">
      <ArrowSyncRegular />
      Radar is reading your mail, back to {time.day(firstRead.from)}. Tasks appear as they are found.
    </p>
  );
}

export function HowFarBack(): ReactNode {
  const { firstRead, time } = useSession();
  if (!firstRead?.done) return null;
  return <p className="quiet small how-far-back">Radar has read your mail back to {time.day(firstRead.from)}.</p>;
}
