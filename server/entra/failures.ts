import { AuthError, InteractionRequiredAuthError } from '@azure/msal-node';
import { PortFailure } from '../../core/ports/failure.ts';

/**
 * - `consent`: the app has no leave, or has lost it.
 * - `interaction`: the user has to sign in again, perhaps to meet a Conditional Access policy.
 * - `setup`: the admin has to mend the registration or the settings.
 * - `outage`: it may work later.
 */
type Reason = 'consent' | 'interaction' | 'setup' | 'outage';

/** Its message is always our own, since Microsoft's can quote a token or an address. */
export class EntraFailure extends PortFailure {
  constructor(
    readonly reason: Reason,
    message: string,
    /** What Conditional Access wants in the next token, as JSON. */
    readonly claims?: string,
  ) {
    super(reason === 'consent' || reason === 'interaction' ? 'sign-in' : 'unavailable', message);
  }
}

/** The account has been disabled or deleted. */
export class AccountGone extends EntraFailure {}

export const SIGN_IN_AGAIN = 'Sign in to Radar again, so that it can go on reading your mail.';

const NO_CONSENT = '65001';
const DISABLED_OR_DELETED = ['50057', '50034'];

/** By AADSTS number. */
const SETUP_FAULTS: Record<string, string> = {
  7000215: "Entra refuses RADAR_CLIENT_SECRET. Give the secret's value, not its ID",
  7000222: 'The client secret has expired. Make a new one, and put it in RADAR_CLIENT_SECRET',
  700027: 'Entra does not accept the certificate in RADAR_CLIENT_CERTIFICATE. Upload it to the app registration',
  700016: 'The tenant has no app with the ID in RADAR_CLIENT_ID',
  7000112: 'The app has been disabled in Entra',
};

const SETUP_ERRORS = ['invalid_client', 'unauthorized_client', 'invalid_scope', 'invalid_resource', 'invalid_request'];

/** What an error from MSAL means for Radar. */
export function explain(error: unknown): EntraFailure {
  if (error instanceof EntraFailure) return error;
  if (!(error instanceof AuthError)) throw error;
  const number = /AADSTS(\d+)/.exec(error.errorMessage)?.[1] ?? '';
  const code = number ? `AADSTS${number}` : error.errorCode;
  const fault = SETUP_FAULTS[number] ?? (SETUP_ERRORS.includes(error.errorCode) && "Entra refuses Radar's request");
  if (fault) return new EntraFailure('setup', `${fault} (${code}).`);
  if (DISABLED_OR_DELETED.includes(number))
    return new AccountGone('interaction', `The account is disabled in Microsoft Entra (${code}).`);
  if (number === NO_CONSENT || error.subError === 'consent_required') {
    return new EntraFailure('consent', `Radar has no consent to read mail. Ask your admin to grant it (${code}).`);
  }
  if (error instanceof InteractionRequiredAuthError) {
    return new EntraFailure('interaction', SIGN_IN_AGAIN, error.claims || undefined);
  }
  if (error.errorCode === 'invalid_grant') return new EntraFailure('interaction', SIGN_IN_AGAIN);
  return new EntraFailure('outage', `Microsoft Entra gave no token (${code}).`);
}
