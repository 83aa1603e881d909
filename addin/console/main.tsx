import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';
import { browserHost } from '../host/browser.ts';
import { mount, SignedIn } from '../shell/mount.tsx';
import { useAddress } from './address.ts';
import { Console } from './console.tsx';

const Admin = lazy(() => import('../admin/admin.tsx'));

/** An admin need not have a mailbox, so the admin pages open without a user's session. */
function Door(props: ComponentProps<typeof SignedIn>): ReactNode {
  if (useAddress().page !== 'admin') return <SignedIn {...props} />;
  return (
    <Suspense>
      <Admin />
    </Suspense>
  );
}

mount(browserHost(), <Console />, Door);
