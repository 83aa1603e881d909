import { ChevronDownRegular } from '@fluentui/react-icons';
import { type ReactNode, useState } from 'react';
import './history.css';

interface Props {
  summary: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A disclosure whose contents are neither drawn nor fetched while it is shut. */
export function Fold({ summary, startsOpen = false, children }: Props): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details className="fold" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {summary}
        <ChevronDownRegular />
      </summary>
      {open && children}
    </details>
  );
}
