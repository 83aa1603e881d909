import { PortFailure } from '../../core/ports/failure.ts';
import { MINUTE } from '../../core/time/instant.ts';
import type { MailServer } from './account.ts';

/** What imapflow, nodemailer and Node put on their errors. */
export interface MailError extends Error {
  code?: string;
  originalCode?: string;
  response?: unknown;
  responseCode?: number;
  responseStatus?: string;
  responseText?: string;
  serverResponseCode?: string;
  authenticationFailed?: boolean;
  tlsFailed?: boolean;
}

/** Servers lock an account that keeps trying a wrong password. */
const AFTER_REFUSED_LOGIN = 10 * MINUTE;

/** The first that matches the error's codes and message says what is wrong. */
const CAUSES: [RegExp, string][] = [
  [/ENOTFOUND|EAI_AGAIN|EDNS/, 'was not found. Check the name.'],
  [/ECONNREFUSED/, 'refused the connection. Check the port.'],
  [/E(?:HOST|NET)UNREACH/, 'cannot be reached from this computer.'],
  [/ALTNAME_INVALID/, 'has a certificate for another name. Use the name that is on it.'],
  [/CERT_HAS_EXPIRED|certificate has expired/, 'has a certificate that has expired.'],
  [/CERT_NOT_YET_VALID/, "has a certificate that is not valid yet. Check this computer's clock."],
  [
    /SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)|CERT_(?:UNTRUSTED|SIGNATURE)|self.signed/,
    'has a certificate from an authority that is not trusted. Give that authority with "radar connect --ca-file".',
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'does not start with TLS on that port. It may want STARTTLS.'],
  [/UNSUPPORTED_PROTOCOL|ALERT_PROTOCOL_VERSION/, 'offers no TLS 1.2 or later.'],
  [/(?:support(?: required)?|connection with) STARTTLS/, 'offers no TLS, and Radar sends no password without it.'],
  [/GREETING_TIMEOUT|Greeting never/, 'did not greet Radar. That port may want TLS from the start.'],
  [/TIMEOUT|ETIMEDOUT/, 'did not answer in time.'],
  [/EPROTOCOL|InvalidResponse|ParserError|UnexpectedTag/, 'answered in another protocol. Check the port.'],
  [/ECONNRESET|EPIPE|ECONNECTION|NoConnection|ConnectionClosed|ClosedAfter/, 'closed the connection.'],
];

const PASSING = ['UNAVAILABLE', 'INUSE', 'LIMIT'];

/** The server said no to this very command, and will say so again. */
export const isRefusal = ({ responseStatus, serverResponseCode = '' }: MailError): boolean =>
  responseStatus !== undefined && !PASSING.includes(serverResponseCode);

/** The server's own words. It may echo what it was sent. */
function answerOf({ responseText, response }: MailError, { username, password }: MailServer): string {
  const secrets = [`\0${username}\0${password}`, password].map((text) => Buffer.from(text).toString('base64'));
  const words = responseText ?? (typeof response === 'string' ? response : '');
  const safe = [...secrets, password].reduce((text, secret) => text.replaceAll(secret, '…'), words);
  return safe && ` It said: “${safe.replace(/\s+/g, ' ').trim().slice(0, 200)}”`;
}

/** Words an error of a call that changed nothing, or that is safe to repeat. */
export function explain(thrown: unknown, protocol: 'IMAP' | 'SMTP', server: MailServer): unknown {
  if (thrown instanceof PortFailure || !(thrown instanceof Error)) return thrown;
  const error: MailError = thrown;
  const { code, originalCode, responseCode, responseStatus, serverResponseCode = '' } = error;
  const who = `The ${protocol} server ${server.host}:${server.port}`;
  const said = answerOf(error, server);
  const isPassing = PASSING.includes(serverResponseCode) || (responseCode ?? 500) < 500;
  if ((error.authenticationFailed || code === 'EAUTH') && !isPassing) {
    const advice = 'Run "radar connect" with the right password, which may have to be an app password.';
    return new PortFailure(
      'sign-in',
      `${who} refused the login of ${server.username}. ${advice}${said}`,
      AFTER_REFUSED_LOGIN,
    );
  }
  const [, cause] = CAUSES.find(([sign]) => sign.test(`${code} ${originalCode} ${error.message}`)) ?? [];
  const isAnswer = responseStatus ?? (responseCode && ['EAUTH', 'EENVELOPE', 'EMESSAGE'].includes(code ?? ''));
  if (isAnswer || (responseCode && !cause) || code === 'EMESSAGE')
    return new PortFailure(
      isPassing ? 'unavailable' : 'rejected',
      `${who} refused${isPassing ? ' for now' : ''}.${said}`,
    );
  if (cause) return new PortFailure('unavailable', `${who} ${cause}${said}`);
  return code ? new PortFailure('unavailable', `${who} failed with ${originalCode ?? code}.`) : error;
}
