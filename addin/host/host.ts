import type { SignIn } from '../../core/api/sign-in.ts';
import type { Credentials } from '../sign-in/credentials.ts';

/** What the pages need from whatever shows them: a browser tab, or a mail client. */
export interface Host {
  /** How this host gets a token, on a server that signs in this way. */
  credentials(signIn: SignIn): Promise<Credentials>;
  isDark(): boolean;
  /** Calls back when the message or the theme may have changed. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
}
