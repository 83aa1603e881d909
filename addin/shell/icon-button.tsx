import { Button } from '@fluentui/react-components';
import type { FluentIcon } from '@fluentui/react-icons';
import type { ReactNode } from 'react';

interface Props {
  icon: FluentIcon;
  label: string;
  onClick(): void;
  /** For a button that shows and hides something. */
  expanded?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon: Icon, label, onClick, expanded, disabled }: Props): ReactNode {
  return (
    <Button
      appearance="subtle"
      icon={<Icon />}
      aria-label={label}
      title={label}
      aria-expanded={expanded}
      disabledFocusable={disabled}
      onClick={onClick}
    />
  );
}
