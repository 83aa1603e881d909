import type { Connector } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { Storage } from '../../core/ports/storage.ts';
import { attendTo } from '../attend.ts';
import { loadImapConnector, type MailAccount, type MailServer } from '../built-ins.ts';
import { tell } from '../dialog/dialog.ts';
import { isForged, labelsOf } from '../intake/envelope.ts';
import { MAIL_PROBLEM } from '../intake/problem.ts';
import { whyUnread } from '../policy/unread.ts';
import type { Radar } from '../radar.ts';
import { Vault } from '../secrets/vault.ts';
import { BY_USER, byRadar } from '../space.ts';
import type { User } from '../store/users.ts';
import { CONNECTED, type Connected } from './connected.ts';

const withoutPassword = ({ password, ...server }: MailServer): Connected['imap'] => server;

/** The users' IMAP mailboxes. All is read afresh, since another process may connect or disconnect one at any time. */
export class ImapMailboxes {
  constructor(
    private readonly radar: Radar,
    private readonly storage: Storage,
  ) {}

  /** Made when needed, so that a Radar with no password to keep has no key. */
  private get vault(): Vault {
    return new Vault(this.radar.store, this.storage.pathOf('.'), process.env.RADAR_ENCRYPTION_KEYS);
  }

  async accountOf(userId: string): Promise<MailAccount> {
    const secret = await this.vault.get(userId);
    if (!secret) throw new PortFailure('sign-in', 'No key opens the stored password. Run "radar connect" again.');
    return JSON.parse(secret);
  }

  async connect(userId: string, account: MailAccount): Promise<void> {
    await this.vault.set(userId, JSON.stringify(account));
    await this.radar.space(userId).write(async (tx) => {
      const [imap, smtp] = [withoutPassword(account.imap), withoutPassword(account.smtp)];
      await tx.memory.set(CONNECTED, { imap, smtp, ca: account.ca, at: tx.now });
      await tx.record('mailbox.connected', BY_USER, null);
      await attendTo(tx);
    });
  }

  /** Forgets the passwords. Mail and tasks stay. */
  async disconnect(userId: string): Promise<void> {
    await this.vault.remove(userId);
    await this.radar.space(userId).write(async (tx) => {
      await tx.memory.set(CONNECTED, null);
      await tx.memory.set(MAIL_PROBLEM, null);
      await tx.record('mailbox.disconnected', BY_USER, null);
    });
    await this.radar.store.scrub(true);
  }

  /** Undefined for a user who has connected none. */
  async connectorFor(me: User): Promise<Connector | undefined> {
    const space = this.radar.space(me.id);
    if (!(await space.read.memory.get(CONNECTED))) return undefined;
    const policy = await space.read.account.policy();
    return (await loadImapConnector()).imapConnector({
      me,
      account: () => this.accountOf(me.id),
      storage: this.storage,
      clock: this.radar.clock,
      skipFolders: policy.skipFolders,
      heeds: (message) =>
        !isForged(message) && !whyUnread(policy, { labels: labelsOf(message), from: message.from, source: '' }),
      tell: (text) => space.write((tx) => tell(tx, text, null, byRadar())),
    });
  }
}
