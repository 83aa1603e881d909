import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { messageOf, Refusal } from '../../../core/errors.ts';
import { isMe } from '../../../core/person.ts';
import { loadImapConnector, type MailAccount } from '../../built-ins.ts';
import { CONNECTED, type Connected } from '../../imap/connected.ts';
import { ImapMailboxes } from '../../imap/mailboxes.ts';
import { hasData, openDataFolder } from '../data-folder.ts';
import { Interview } from '../interview.ts';
import { type Address, addressIn, addressText, type Protocol } from '../mail-server.ts';
import { addresses, type IdentityOptions } from '../options.ts';
import { show, warn } from '../output.ts';
import { enrolOwner, type OwnerOptions, withOwnerOfData } from '../owner.ts';
import { hasTenant } from '../settings-file.ts';
import { storageIn } from '../storage.ts';

export interface ConnectOptions extends IdentityOptions {
  data: string;
  json?: boolean;
  imap?: string;
  smtp?: string;
  user?: string;
  smtpUser?: string;
  caFile?: string;
}

function authoritiesIn(path: string): string {
  try {
    const found = readFileSync(path, 'utf8').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
    if (!found) throw new Error('it holds no certificate in PEM form');
    return found.map((pem) => String(new X509Certificate(pem))).join('');
  } catch (error) {
    throw new Refusal('invalid', `${path} cannot serve as --ca-file: ${messageOf(error)}.`);
  }
}

/** What was given the last time, so that a new password is all that has to be typed. */
async function earlier(
  data: string,
  email: string,
): Promise<{ name?: string; connected: Connected | null } | undefined> {
  if (!hasData(data)) return undefined;
  const radar = await openDataFolder(data);
  try {
    const user = (await radar.store.users.all()).find((one) => isMe(one, email));
    return user && { name: user.name, connected: await radar.store.read(user.id).memory.get(CONNECTED) };
  } finally {
    await radar.close();
  }
}

async function gather(
  options: ConnectOptions,
  interview: Interview,
): Promise<IdentityOptions & { account: MailAccount }> {
  const givenCa = options.caFile && authoritiesIn(options.caFile);
  const me = options.me ?? (await interview.ask('Your mail address', '--me', addresses));
  const [email = ''] = me;
  const { name: knownName, connected: last } = (await earlier(options.data, email)) ?? {};
  const name =
    options.name ?? knownName ?? ((await interview.ask('Your full name', '--name', String, '')) || undefined);
  const server = async (protocol: Protocol): Promise<Address> => {
    const usual = last ? addressText(last[protocol], protocol) : undefined;
    const [given, read] = [options[protocol], (text: string): Address => addressIn(text, protocol)];
    return given ? read(given) : interview.ask(`Your ${protocol.toUpperCase()} server`, `--${protocol}`, read, usual);
  };
  const [imap, smtp] = [await server('imap'), await server('smtp')];
  const username =
    options.user ?? (await interview.ask('Your user name', '--user', String, last?.imap.username ?? email));
  const login = { username, password: await interview.password('Your password') };
  const smtpUser = options.smtpUser ?? (last?.smtp.username !== last?.imap.username && last?.smtp.username);
  const smtpLogin = smtpUser ? { username: smtpUser, password: await interview.password('Your SMTP password') } : login;
  // An authority was trusted for those servers only.
  const ca = givenCa || (last?.imap.host === imap.host && last.smtp.host === smtp.host ? last.ca : undefined);
  return { me, name, account: { imap: { ...imap, ...login }, smtp: { ...smtp, ...smtpLogin }, ca } };
}

/** Nothing is saved until both servers have taken the login. */
export async function connect(options: ConnectOptions): Promise<void> {
  if (hasTenant())
    throw new Refusal(
      'invalid',
      'This Radar serves Microsoft 365. Give an IMAP mailbox a folder of its own, with --data.',
    );
  const interview = new Interview();
  const { account, ...identity } = await gather(options, interview).finally(() => interview.close());
  const folders = await (await loadImapConnector()).testAccount(account);

  const radar = await openDataFolder(options.data);
  try {
    const space = await enrolOwner(radar, { items: [], damaged: [], people: [] }, { ...options, ...identity });
    await new ImapMailboxes(radar, storageIn(options.data)).connect(space.userId, account);
    const { email } = await space.read.account.get();
    const servers = { imap: addressText(account.imap, 'imap'), smtp: addressText(account.smtp, 'smtp') };
    await show(options.json, { email, ...servers, ...folders }, ({ imap, smtp, sent, drafts }) =>
      [`Connected ${email}.`, `  Reading: ${imap}`, `  Sending: ${smtp}`, `  Folders: “${drafts}” and “${sent}”`].join(
        '\n',
      ),
    );
    warn('Run "radar serve" with the same data folder, and open the address that it prints.');
  } finally {
    await radar.close();
  }
}

export const disconnect = (options: OwnerOptions): Promise<void> =>
  withOwnerOfData(options, async ({ radar, read, userId }) => {
    const { email } = await read.account.get();
    if (!(await read.memory.get(CONNECTED))) throw new Error(`${email} has no IMAP mailbox connected.`);
    await new ImapMailboxes(radar, storageIn(options.data)).disconnect(userId);
    await show(
      options.json,
      { email },
      () => `Disconnected ${email}, and forgot the password. The mail and tasks stay.`,
    );
  });
