import type { OutlookProfile } from '../../../core/api/outlook.ts';
import type { SignIn } from '../../../core/api/sign-in.ts';
import { type Credentials, entraCredentials, pairing, printedToken } from '../../sign-in/credentials.ts';
import { throughDialog } from '../../sign-in/dialog.ts';
import type { Host } from '../host.ts';
import { supports } from './called.ts';
import { type ComposeItem, openItem, type ReadItem } from './item.ts';

export interface OfficeHost extends Host {
  /** Null when no message is selected, or several are. */
  item(): ReadItem | ComposeItem | null;
}

/** Outlook gives its theme only as colours. */
function isDarkColour(colour = ''): boolean | undefined {
  const channels = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(colour)?.slice(1);
  return channels && channels.reduce((sum, hex) => sum + Number.parseInt(hex, 16), 0) < 3 * 128;
}

function profile(): OutlookProfile {
  const { emailAddress, displayName, timeZone } = Office.context.mailbox.userProfile;
  // Phones may give null for any but the address.
  return {
    email: emailAddress.toLowerCase(),
    name: displayName || undefined,
    timeZone: timeZone || undefined,
    locale: Office.context.displayLanguage || undefined,
  };
}

async function credentials(signIn: SignIn): Promise<Credentials> {
  if (signIn.way !== 'entra') return signIn.way === 'pairing' ? pairing(profile()) : printedToken();
  const nested = Office.context.requirements.isSetSupported('NestedAppAuth', '1.1');
  return entraCredentials(
    nested ? await (await import('../../sign-in/msal.ts')).throughOutlook(signIn) : throughDialog(profile().email),
  );
}

/** Outlook, once Office.js is ready. Null when the page is open anywhere else, or Office.js did not load. */
export async function officeHost(): Promise<OfficeHost | null> {
  if (typeof Office === 'undefined') return null;
  await Office.onReady();
  const mailbox: Office.Mailbox | undefined = Office.context?.mailbox;
  if (!mailbox) return null;

  const changes = new EventTarget();
  const changed = (): boolean => changes.dispatchEvent(new Event('change'));
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const isCurrent = (key: string): boolean => item?.key === key;
  let item = openItem(isCurrent);
  let theme: Office.OfficeTheme | undefined = Office.context.officeTheme;

  systemIsDark.addEventListener('change', changed);
  if (supports('1.5')) {
    mailbox.addHandlerAsync(Office.EventType.ItemChanged, () => {
      item = openItem(isCurrent);
      changed();
    });
  }
  if (supports('1.14')) {
    mailbox.addHandlerAsync(Office.EventType.OfficeThemeChanged, (event: Office.OfficeThemeChangedEventArgs) => {
      theme = event.officeTheme;
      changed();
    });
  }

  return {
    credentials,
    item: () => item,
    isDark: () => isDarkColour(theme?.bodyBackgroundColor) ?? systemIsDark.matches,
    subscribe(listener) {
      changes.addEventListener('change', listener);
      return () => changes.removeEventListener('change', listener);
    },
  };
}
