import type { X509Certificate } from 'node:crypto';
import { DAY, elapsed, type Instant, toInstant } from '../../core/time/instant.ts';
import { counted } from '../../core/wording.ts';
import { type Finding, ok, problem, warning } from './finding.ts';
import type { Registration } from './registration.ts';
import type { Tenant } from './tenant.ts';

const WARN_WITHIN = 30 * DAY;

function expiring(what: string, end: Instant, now: Instant, warnWithin = WARN_WITHIN): Finding {
  const left = elapsed(now, end);
  const day = end.slice(0, 10);
  if (left <= 0) return problem(`${what} expired on ${day}. Replace it.`);
  if (left > warnWithin) return ok(`${what} is valid until ${day}.`);
  const days = Math.ceil(left / DAY);
  return warning(`${what} expires on ${day}, in ${counted(days, 'day')}. Replace it.`);
}

/** A short-lived certificate is renewed late by design, so it is left alone until its last quarter. */
export function certificateExpiry(what: string, { validFrom, validTo }: X509Certificate, now: Instant): Finding {
  const end = toInstant(validTo);
  return expiring(what, end, now, Math.min(WARN_WITHIN, elapsed(toInstant(validFrom), end) / 4));
}

export function credentialExpiry({ credential, settings }: Tenant, now: Instant, registration?: Registration): Finding {
  if ('certificate' in credential) return certificateExpiry('The client certificate', credential.certificate, now);
  // Entra shows only how each secret starts. Of two that start alike, the earlier end is the safer to name.
  const [registered] = (registration?.passwordCredentials ?? [])
    .flatMap(({ hint, endDateTime }) => (hint && endDateTime && credential.secret.startsWith(hint) ? endDateTime : []))
    .sort();
  const end = registered ?? settings.variables.RADAR_CLIENT_SECRET_EXPIRES;
  if (end) return expiring('The client secret', toInstant(end), now);
  return warning('Could not check when the client secret expires. Put the date in RADAR_CLIENT_SECRET_EXPIRES.');
}
