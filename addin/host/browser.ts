import type { SignIn } from '../../core/api/sign-in.ts';
import { messageOf } from '../../core/errors.ts';
import { store } from '../shell/stored.ts';
import { type Credentials, entraCredentials, pairing, printedToken, TOKEN_KEY } from '../sign-in/credentials.ts';
import type { Host } from './host.ts';

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const messageInAddress = (): string | null => fragment().get('message');

/** Moves the token from the address into storage, so that it stays out of bookmarks and screenshots. */
function adoptToken(): boolean {
  const rest = fragment();
  const token = rest.get('token');
  if (!token) return false;
  store(TOKEN_KEY, token);
  rest.delete('token');
  history.replaceState(null, '', rest.size > 0 ? `#${rest}` : location.pathname);
  return true;
}

async function credentials(signIn: SignIn): Promise<Credentials> {
  if (signIn.way !== 'entra') return signIn.way === 'pairing' ? pairing() : printedToken();
  const source = await (await import('../sign-in/msal.ts')).byRedirect(signIn, '/');
  return entraCredentials(source, source.failure ? messageOf(source.failure) : undefined);
}

export function systemTheme(): Omit<Host, 'credentials'> {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  return {
    isDark: () => dark.matches,
    subscribe(listener) {
      addEventListener('hashchange', listener);
      dark.addEventListener('change', listener);
      return () => {
        removeEventListener('hashchange', listener);
        dark.removeEventListener('change', listener);
      };
    },
  };
}

/** A plain browser tab: the address names the message, and the system chooses the theme. */
export function browserHost(): Host {
  adoptToken();
  // Pasting the printed address into an open tab changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => adoptToken() && location.reload());
  return { ...systemTheme(), credentials };
}
