import type { ComponentType } from 'react';

/**
 * One of the admin pages. To add one, export it from its own file and list it in `admin.tsx`.
 * An admin need not have a mailbox, so there is no session here, and only routes under `/admin` answer.
 */
export interface AdminPage {
  /** Its name in the address, as in `#page=admin&tab=policy`. */
  id: string;
  title: string;
  View: ComponentType;
}
