import { isIP } from 'node:net';
import { z } from 'zod';
import type { Instant } from '../../../core/time/instant.ts';
import type { KeyPair } from '../credentials.ts';
import { certificateExpiry } from '../expiry.ts';
import { EntraFailure } from '../failures.ts';
import { attempt, type Finding, ok, problem, warning } from '../finding.ts';
import type { Tenant } from '../tenant.ts';

/** Whether the public address leads to this Radar, under a certificate that Outlook will accept. */
export async function* checkAddress(
  { settings, network }: Tenant,
  now: Instant,
  tls?: KeyPair,
): AsyncGenerator<Finding> {
  const { origin, hostname } = settings.publicUrl;
  if (tls) {
    yield certificateExpiry("The server's certificate", tls.certificate, now);
    const covered = isIP(hostname) ? tls.certificate.checkIP(hostname) : tls.certificate.checkHost(hostname);
    if (!covered) yield problem(`The certificate in RADAR_TLS_CERTIFICATE is not for ${hostname}.`);
  }
  const reply = await attempt(network.json(`${origin}/api/v1/sign-in`));
  if (reply instanceof EntraFailure) {
    yield warning(`Could not check ${origin}. Is "radar serve" running? ${reply.message}`);
  } else if (z.object({ clientId: z.literal(settings.clientId) }).safeParse(reply.body).success) {
    yield ok(`${origin} leads to this Radar.`);
  } else {
    yield problem(
      `${origin} does not lead to this Radar (HTTP ${reply.status}). Check RADAR_PUBLIC_URL and the proxy.`,
    );
  }
}
