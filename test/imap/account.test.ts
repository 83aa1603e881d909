import { expect, onTestFinished, test, vi } from 'vitest';
import { testAccount } from '../../connectors/imap/index.ts';
import { addressIn, addressText } from '../../server/cli/mail-server.ts';
import { DRAFTS, dovecot, listening, openPostOffice, SENT } from './servers.ts';

const failuresOf = (account) => testAccount(account).catch(({ message }) => message.split('\n'));
const both = (account, change) => ({
  ...account,
  imap: { ...account.imap, ...change },
  smtp: { ...account.smtp, ...change },
});
const fromBoth = (cause) =>
  ['IMAP', 'SMTP'].map((protocol) => expect.stringMatching(`^The ${protocol} server .* ${cause}`));

test('a good account names its folders, by STARTTLS too, and sends nothing', async () => {
  const { ada, taken } = await openPostOffice();
  Object.assign(ada.account.imap, { port: dovecot().port, tls: 'starttls' });
  expect([await testAccount(ada.account), taken]).toEqual([{ sent: SENT, drafts: DRAFTS }, []]);
});

test('each failure is named for each server', async () => {
  const { account } = (await openPostOffice()).ada;
  vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await failuresOf({ ...account, ca: undefined })).toEqual(fromBoth('authority that is not trusted'));
  expect(await failuresOf(both(account, { host: 'localhost' }))).toEqual(fromBoth('certificate for another name'));
  expect(await failuresOf(both(account, { password: 'guess' }))).toEqual(fromBoth('refused the login of user-'));

  const plain = { ...account, imap: { ...account.imap, port: dovecot().port } };
  expect(await failuresOf(both(plain, { tls: 'implicit' }))).toEqual(fromBoth('does not start with TLS'));
  const { port, close } = await listening(() => {});
  close();
  expect(await failuresOf(both(account, { port }))).toEqual(fromBoth('refused the connection'));
});

test('a server without TLS is never given the password', async () => {
  const onAuth = vi.fn();
  const { account } = (await openPostOffice({ disabledCommands: ['STARTTLS'], allowInsecureAuth: true, onAuth })).ada;
  let heard = '';
  const { port } = await listening((socket) => {
    socket.write('* OK [CAPABILITY IMAP4rev1 AUTH=PLAIN] Ready\r\n');
    socket.on('data', (command) => {
      heard += command;
      socket.write(`${String(command).split(' ')[0]} OK\r\n`);
    });
  });
  Object.assign(account.imap, { port, tls: 'starttls' });
  expect(await failuresOf(account)).toEqual(fromBoth('offers no TLS'));
  expect(heard).not.toMatch(/LOGIN|AUTHENTICATE/);
  expect(onAuth).not.toHaveBeenCalled();
});

test("a server's answer does not give the password away", async () => {
  const onAuth = ({ password }, _, done) => done(new Error(`${password} is wrong`));
  const { account } = (await openPostOffice({ onAuth })).ada;
  expect(await failuresOf(account)).toEqual([expect.stringContaining('It said: “535 … is wrong”')]);
});

test.each([
  ['imap', 'Mail.Corp.example', 'imaps://mail.corp.example:993'],
  ['imap', 'mail.corp.example:143', 'imap://mail.corp.example:143'],
  ['imap', 'imap://[::1]:1143', 'imap://[::1]:1143'],
  ['smtp', 'mail.corp.example', 'smtp://mail.corp.example:587'],
  ['smtp', 'mail.corp.example:465', 'smtps://mail.corp.example:465'],
  ['smtp', 'smtps://mail.corp.example', 'smtps://mail.corp.example:465'],
])('the %s server %s is %s', (protocol, text, meant) => {
  expect(addressText(addressIn(text, protocol), protocol)).toBe(meant);
});

test.each(['', 'a b', 'host:0', 'host:70000', 'https://host', 'imaps://ada:secret@host'])(
  '"%s" is no server',
  (text) => {
    expect(() => addressIn(text, 'imap')).toThrow(/^Give the IMAP server as (?!.*secret)/);
  },
);
