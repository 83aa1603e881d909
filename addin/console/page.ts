import type { FluentIcon } from '@fluentui/react-icons';
import type { ComponentType } from 'react';
import type { Status } from '../../core/api/account.ts';

/** A page of the console. To add one, export it from its own file and list it in `console.tsx`. */
export interface Page {
  /** Its name in the address. */
  id: string;
  title: string;
  icon: FluentIcon;
  /** How many things there wait for the user. */
  waiting?(status: Status): number;
  View: ComponentType;
}
