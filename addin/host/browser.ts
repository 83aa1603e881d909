import type { Host } from './host.ts';

const TOKEN_KEY = 'radar.token';

const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

/** Moves the token from the address into storage, so that it stays out of bookmarks and screenshots. */
function adoptToken(): boolean {
  const rest = fragment();
  const token = rest.get('token');
  if (!token) return false;
  localStorage.setItem(TOKEN_KEY, token);
  rest.delete('token');
  history.replaceState(null, '', rest.size > 0 ? `#${rest}` : location.pathname);
  return true;
}

/** A plain browser tab: the address names the message, and the system chooses the theme. */
export function browserHost(): Host {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  adoptToken();
  // Pasting the printed address into an open tab changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => adoptToken() && location.reload());

  return {
    token: async () => localStorage.getItem(TOKEN_KEY),
    messageId: () => fragment().get('message'),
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
