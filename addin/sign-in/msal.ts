import {
  type AuthenticationResult,
  CacheLookupPolicy,
  type Configuration,
  createNestablePublicClientApplication,
  createStandardPublicClientApplication,
} from '@azure/msal-browser';
import type { AccessToken, Entra, TokenSource } from './credentials.ts';

// MSAL is large, so this file is only ever imported lazily.

const configuration = ({ clientId, authority }: Entra, redirectPath: string): Configuration => ({
  auth: {
    clientId,
    authority,
    knownAuthorities: [new URL(authority).host],
    redirectUri: location.origin + redirectPath,
  },
  cache: { cacheLocation: 'localStorage' },
});

/** The access token, never the ID token. */
const tokenOf = ({ accessToken, expiresOn }: AuthenticationResult): AccessToken => ({
  token: accessToken,
  expires: expiresOn?.getTime() ?? 0,
});

/** Nested app authentication: Outlook gets the token for the account that it is signed in with. */
export async function throughOutlook(entra: Entra): Promise<TokenSource> {
  const client = await createNestablePublicClientApplication({ auth: configuration(entra, '/').auth });
  const scopes = [entra.scope];
  return {
    silently: () => client.acquireTokenSilent({ scopes }).then(tokenOf, () => null),
    interactively: (claims) => client.acquireTokenPopup({ scopes, claims }).then(tokenOf),
  };
}

/** A whole page goes to Entra and comes back to `redirectPath`. `failure` is why the last such trip failed. */
export async function byRedirect(
  entra: Entra,
  redirectPath: string,
  loginHint?: string,
): Promise<TokenSource & { returned: AccessToken | null; failure?: unknown }> {
  const client = await createStandardPublicClientApplication(configuration(entra, redirectPath));
  const scopes = [entra.scope];
  let failure: unknown;
  const result = await client.handleRedirectPromise().catch((error) => {
    failure = error;
    return null;
  });
  if (result) client.setActiveAccount(result.account);

  return {
    returned: result && tokenOf(result),
    failure,
    async silently() {
      const account = loginHint ? client.getAccount({ loginHint }) : client.getActiveAccount();
      // Renewing in a hidden frame needs third-party cookies, and hangs without them.
      const cacheLookupPolicy = CacheLookupPolicy.AccessTokenAndRefreshToken;
      return account && client.acquireTokenSilent({ scopes, account, cacheLookupPolicy }).then(tokenOf, () => null);
    },
    async interactively(claims) {
      await client.acquireTokenRedirect({ scopes, claims, loginHint });
      return null;
    },
  };
}
