import { type Finding, ok, problem } from '../finding.ts';
import { API_SCOPE, apiUri, type Registration, redirectUris } from '../registration.ts';
import type { ConnectedSettings } from '../settings.ts';

const withoutLastSlash = (uri: string): string => uri.replace(/\/$/, '');

/** Where the app in Entra differs from what `radar setup` prints. */
export function checkRegistration(
  { spa, api, identifierUris }: Registration,
  { publicUrl, clientId }: ConnectedSettings,
): Finding[] {
  const registered = spa.redirectUris.map(withoutLastSlash);
  const faults = redirectUris(publicUrl)
    .filter(({ uri }) => !registered.includes(withoutLastSlash(uri)))
    .map(({ uri, purpose }) => `lacks the single-page redirect URI ${uri}, for ${purpose}`);
  if (!identifierUris.includes(apiUri(clientId))) faults.push(`lacks the Application ID URI ${apiUri(clientId)}`);
  if (!api.oauth2PermissionScopes.some(({ value, isEnabled }) => value === API_SCOPE && isEnabled)) {
    faults.push(`does not expose the scope ${API_SCOPE}`);
  }
  if (api.requestedAccessTokenVersion !== 2) faults.push('needs requestedAccessTokenVersion set to 2 in its manifest');
  if (faults.length === 0) return [ok('The app registration has the right redirect URIs, scope and token version.')];
  return faults.map((fault) => problem(`The app registration ${fault}.`));
}
