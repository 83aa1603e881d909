import { Refusal } from '../../core/errors.ts';
import type { MailServer } from '../built-ins.ts';

export type Address = Pick<MailServer, 'host' | 'port' | 'tls'>;
export type Protocol = 'imap' | 'smtp';

const PORTS = { imap: { implicit: 993, starttls: 143 }, smtp: { implicit: 465, starttls: 587 } };
const STARTTLS_PORTS = [25, 143, 587];

const FORM = /^(?:(?<scheme>[a-z]+):\/\/)?(?<host>[\p{L}\p{N}._-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?\/?$/iu;

/** Reads `host`, `host:port`, or either after `imaps://` for TLS from the start or `imap://` for STARTTLS. */
export function addressIn(text: string, protocol: Protocol): Address {
  const { scheme, host, port: digits } = FORM.exec(text.trim().toLowerCase())?.groups ?? {};
  const given = digits === undefined ? undefined : Number(digits);
  const isKnown = scheme === undefined || scheme === protocol || scheme === `${protocol}s`;
  // The text is not quoted, since someone may have put a password in it.
  if (!host || !isKnown || given === 0 || (given ?? 0) > 65_535) {
    const [name, { implicit }] = [`${protocol}.corp.example`, PORTS[protocol]];
    const forms = `${name}, ${name}:${implicit} or ${protocol}s://${name}:${implicit}`;
    throw new Refusal('invalid', `Give the ${protocol.toUpperCase()} server as ${forms}.`);
  }
  const byPort = given === undefined ? protocol === 'smtp' : STARTTLS_PORTS.includes(given);
  const tls = (scheme ? scheme === protocol : byPort) ? 'starttls' : 'implicit';
  return { host: host.replace(/[[\]]/g, ''), port: given ?? PORTS[protocol][tls], tls };
}

export const addressText = ({ host, port, tls }: Address, protocol: Protocol): string =>
  `${protocol}${tls === 'implicit' ? 's' : ''}://${host.includes(':') ? `[${host}]` : host}:${port}`;
