import { Readable } from 'node:stream';
import SMTPConnection from 'nodemailer/lib/smtp-connection';
import { PortFailure } from '../../core/ports/failure.ts';
import { type MailAccount, TIMEOUTS, tlsOf } from './account.ts';
import { explain, type MailError } from './failures.ts';

/** Hands over one mail, and gives the recipients whom the server would not take. */
type Submit = (from: string, to: string[], mime: string) => Promise<string[]>;

/** Logs in for `work`. It fails as `unknown` only when the mail had begun to leave and no answer came. */
export async function withSmtp<Result>(
  account: MailAccount,
  work: (submit: Submit) => Promise<Result>,
): Promise<Result> {
  const { host, port, tls, username, password } = account.smtp;
  const secure = tls === 'implicit';
  const connection = new SMTPConnection({ host, port, secure, requireTLS: !secure, tls: tlsOf(account), ...TIMEOUTS });
  const broken = new Promise<never>((_, reject) => {
    connection.on('error', reject);
    connection.on('end', () => setImmediate(reject, Object.assign(new Error('Closed'), { code: 'ECONNECTION' })));
  });
  const step = <Value>(
    call: (done: (error?: Error | null, value?: Value) => void) => void,
  ): Promise<Value | undefined> =>
    Promise.race([
      broken,
      new Promise<Value | undefined>((resolve, reject) =>
        call((error, value) => (error ? reject(error) : resolve(value))),
      ),
    ]);

  const submit: Submit = async (from, to, mime) => {
    let begun = false;
    function* content(): Generator<Buffer> {
      begun = true;
      yield Buffer.from(mime);
    }
    const envelope = { from, to, size: Buffer.byteLength(mime) };
    const sent = await step<{ rejected: string[] }>((done) =>
      connection.send(envelope, Readable.from(content()), done),
    ).catch((error: MailError) => {
      const wasRefused = error.code === 'EMESSAGE' && error.responseCode;
      if (!begun || wasRefused) throw explain(error, 'SMTP', account.smtp);
      throw new PortFailure('unknown', `The SMTP server ${host}:${port} did not say whether it took the mail.`);
    });
    return sent?.rejected ?? [];
  };

  try {
    await step((done) => connection.connect(done));
    // A relay that knows its senders by their address offers no login.
    if (connection.allowsAuth) await step((done) => connection.login({ user: username, pass: password }, done));
  } catch (error) {
    connection.close();
    throw explain(error, 'SMTP', account.smtp);
  }
  try {
    const result = await work(submit);
    connection.quit();
    return result;
  } catch (error) {
    connection.close();
    throw error;
  }
}
