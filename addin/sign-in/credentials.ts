import type { OutlookProfile } from '../../core/api/outlook.ts';
import type { SignIn } from '../../core/api/sign-in.ts';
import { sender } from '../api/client.ts';
import { store, stored } from '../shell/stored.ts';

export type Entra = Extract<SignIn, { way: 'entra' }>;

/** Where a page's bearer token comes from, and what the user can do when there is none. */
export type Credentials = { token(): Promise<string | null> } & (
  | { way: 'token' }
  | { way: 'pairing'; mailbox?: string; pair(code: string): Promise<void> }
  /** `claims` is a Conditional Access challenge to meet, and `failure` why the last sign-in failed. */
  | { way: 'entra'; failure?: string; signIn(claims?: string): Promise<void> }
);

export interface AccessToken {
  token: string;
  /** In milliseconds since 1970. */
  expires: number;
}

/** One way of getting tokens from Entra. */
export interface TokenSource {
  /** Null when that takes the user. */
  silently(): Promise<AccessToken | null>;
  /** Null when the page leaves to sign in. */
  interactively(claims?: string): Promise<AccessToken | null>;
}

export const TOKEN_KEY = 'radar.token';
const RENEW_BEFORE_MS = 120_000;

const anonymously = sender(location.origin, async () => null);

export const signInWay = async (): Promise<SignIn> => (await anonymously('/sign-in')).json();

export const printedToken = (): Credentials => ({ way: 'token', token: async () => stored(TOKEN_KEY) });

/** Each Outlook account has its own token, so that a second mailbox never files tasks in the first one's name. */
export function pairing(profile?: OutlookProfile): Credentials {
  const key = profile ? `${TOKEN_KEY}.${profile.email}` : TOKEN_KEY;
  return {
    way: 'pairing',
    mailbox: profile?.email,
    token: async () => stored(key),
    async pair(code) {
      const headers = { 'content-type': 'application/json' };
      const reply = await anonymously('/pair', { method: 'POST', headers, body: JSON.stringify({ code, profile }) });
      store(key, (await reply.json()).token);
    },
  };
}

/** Keeps a token until it nears its end. Calls that come together share one renewal. */
export function entraCredentials(source: TokenSource, failure?: string): Credentials {
  let held: AccessToken | null = null;
  let renewal: Promise<void> | undefined;

  async function renew(): Promise<void> {
    const before = held;
    const fresh = await source.silently();
    if (held === before) held = fresh ?? held;
  }

  return {
    way: 'entra',
    failure,
    async token() {
      if (!held || held.expires - RENEW_BEFORE_MS < Date.now()) {
        renewal ??= renew().finally(() => {
          renewal = undefined;
        });
        await renewal;
      }
      return held?.token ?? null;
    },
    async signIn(claims) {
      held = await source.interactively(claims);
    },
  };
}
