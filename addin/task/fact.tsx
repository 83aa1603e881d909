import type { FluentIcon } from '@fluentui/react-icons';
import type { ReactNode } from 'react';

export function Fact({
  icon: Icon,
  tone,
  children,
}: {
  icon: FluentIcon;
  tone?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li className={tone}>
      <Icon />
      <span>{children}</span>
    </li>
  );
}
