import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import MailComposer from 'nodemailer/lib/mail-composer';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { imapConnector } from '../../connectors/imap/index.ts';
import { clientFor } from '../../connectors/imap/session.ts';
import { storageIn } from '../../server/cli/storage.ts';
import { NOW } from '../connectors/graph/tenant.ts';

/** The folder of the Dovecot that `npm test` has started. */
export const DOVECOT = process.env.RADAR_TEST_DOVECOT;

export const [SENT, DRAFTS, JUNK, TRASH] = ['Gone out', 'Unfinished', 'Unasked', 'Thrown away'];

export function dovecot() {
  if (!DOVECOT) throw new Error('These tests need Dovecot. Run them with: npm test -- test/imap');
  const [settings, cert, key] = ['server.json', 'cert.pem', 'key.pem'].map((name) =>
    readFileSync(join(DOVECOT, name), 'utf8'),
  );
  return { ...JSON.parse(settings), cert, key, caFile: join(DOVECOT, 'cert.pem') };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'radar-imap-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const mimeOf = (fields) =>
  new MailComposer({
    from: 'Bo Tran <bo@corp.example>',
    to: 'ada@corp.example',
    text: 'Hello',
    newline: 'windows',
    ...fields,
  })
    .compile()
    .build();

/** A TCP server on loopback, which lasts as long as the test. */
export async function listening(onSocket) {
  const sockets = new Set();
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    onSocket(socket);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    server.close();
  });
  return { port: server.address().port, sockets, cut, close: () => server.close() };
}

/** Stands between Radar and a server, so that a test can count the connections and cut them: now, or after some writes. */
export async function relayTo(port) {
  const relay = await listening((socket) => {
    let writes = 0;
    socket.on('data', () => ++writes === relay.cutAfter && socket.destroy());
    const onward = connect(port, '127.0.0.1').on('error', () => {});
    socket
      .on('close', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  return relay;
}

/** An SMTP server that delivers to Dovecot, and the people who have mailboxes there. */
export async function openPostOffice(smtpOptions = {}) {
  const { cert, key, password, tlsPort } = dovecot();
  const people = new Map();
  const office = { taken: [], refused: [], onMail: async () => {} };
  const refusal = (responseCode, text) => Object.assign(new Error(text), { responseCode });
  const smtp = new SMTPServer({
    cert,
    key,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: (login, _, done) =>
      login.password === password ? done(null, { user: login.username }) : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _, done) => done(office.refused.includes(address) ? refusal(550, 'No such user') : null),
    async onData(stream, { envelope }, done) {
      const mail = { to: envelope.rcptTo.map(({ address }) => address), mime: String(await buffer(stream)) };
      if (office.answer) return done(refusal(office.answer, 'Not taken'));
      office.taken.push(mail);
      for (const address of mail.to) await people.get(address)?.put(mail.mime);
      await office.onMail(mail);
      done();
    },
    ...smtpOptions,
  }).on('error', () => {});
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => smtp.close());
  const { port } = smtp.server.address();

  async function addPerson(me, prefix = 'user') {
    const login = { host: '127.0.0.1', username: `${prefix}-${randomUUID()}`, password };
    const account = {
      imap: { ...login, port: tlsPort, tls: 'implicit' },
      smtp: { ...login, port, tls: smtpOptions.secure ? 'implicit' : 'starttls' },
      ca: cert,
    };
    // The person's own mail program.
    const client = clientFor(account);
    await client.connect();
    onTestFinished(() => client.close());
    const storage = storageIn(scratchFolder());
    const notices = [];
    const person = {
      account,
      client,
      notices,
      maildir: join(DOVECOT, 'mail', login.username),
      put: (mime, folder = 'INBOX', flags = [], at) => client.append(folder, mime, flags, at),
      receive: async ({ folder, flags, at, ...fields }) =>
        person.put(await mimeOf({ date: at, ...fields }), folder, flags, at),
      /** Leaves the folder open. */
      async list(folder) {
        await client.mailboxOpen(folder);
        const found = await client.fetchAll('1:*', { envelope: true, flags: true });
        return found.map(({ envelope, flags }) => ({
          subject: envelope.subject,
          flags: [...flags].filter((flag) => flag !== '\\Recent'),
        }));
      },
      subjectsIn: async (folder) => (await person.list(folder)).map(({ subject }) => subject),
      async move(subject, from, to) {
        await client.mailboxOpen(from);
        await client.messageMove({ subject }, to);
      },
      /** Each call gives a new connector on the same files, as another process would have. */
      connect(options = {}) {
        const connector = imapConnector({
          me: { id: login.username, aliases: [], ...me },
          account: async () => account,
          storage,
          clock: () => NOW,
          skipFolders: [],
          heeds: () => true,
          tell: async (text) => void notices.push(text),
          ...options,
        });
        // Dovecot dates mail by the real clock.
        const since = new Date(Date.now() - 14 * 86_400_000).toISOString();
        const { changes } = connector.readMail;
        return { ...connector, readMail: { changes: (cursor, _, held) => changes(cursor, since, held) } };
      },
    };
    people.set(me.email, person);
    return person;
  }

  const ada = await addPerson({ email: 'ada@corp.example', name: 'Ada Quill', timeZone: 'Europe/London' });
  return Object.assign(office, { port, ada, addPerson });
}
