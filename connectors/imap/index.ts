import { messageOf } from '../../core/errors.ts';
import { domainOf } from '../../core/person.ts';
import type { Connector } from '../../core/ports/connector.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { inGoodTime } from '../formats/in-good-time.ts';
import { OwnCalendar } from '../local/imported/own-calendar.ts';
import { type Saved, SavedCalendar } from '../local/imported/saved.ts';
import { emptyState } from '../local/state.ts';
import type { ImapOptions, MailAccount } from './account.ts';
import { drafts } from './drafts.ts';
import { ownFolders } from './folders.ts';
import { type Heard, hear } from './hear.ts';
import { labels } from './labels.ts';
import { mailChanges } from './mail-changes.ts';
import { Post } from './post.ts';
import { openFolder, withImap } from './session.ts';
import { withSmtp } from './smtp.ts';

export type { MailAccount, MailServer } from './account.ts';
export { watchInbox } from './watch.ts';

/** IDLE watches the inbox alone. This finds the rest, and everything where the server has no IDLE. */
const POLL_EVERY = MINUTE;

/** Anyone can have an address there, so sharing the domain makes nobody a colleague. */
const PUBLIC_PROVIDER =
  /^(?:(?:gmail|googlemail|icloud|me|mac|aol|msn|ymail|zoho|zohomail|mail|qq|163|126|naver|protonmail)\.com|(?:yahoo|hotmail|outlook|live|gmx|fastmail|posteo|yandex)\.(?:com?\.)?[a-z]+|(?:web|t-online|freenet)\.de|(?:orange|free)\.fr|(?:proton|pm)\.me|mailbox\.org|mail\.ru|libero\.it|comcast\.net)$/;

/** Logs in to both servers, and sends nothing. Gives the folders that Radar will write to, or every failure. */
export async function testAccount(account: MailAccount): Promise<{ sent: string; drafts: string }> {
  const [imap, smtp] = await Promise.allSettled([
    withImap(account, (client) => openFolder(client, 'INBOX').then(() => ownFolders(client))),
    withSmtp(account, async () => {}),
  ]);
  if (imap.status === 'fulfilled' && smtp.status === 'fulfilled') return imap.value;
  throw new Error([imap, smtp].flatMap((one) => (one.status === 'rejected' ? messageOf(one.reason) : [])).join('\n'));
}

/** Any mailbox with IMAP and SMTP, and a calendar that Radar keeps itself. It holds nothing between calls. */
export function imapConnector(options: ImapOptions): Connector {
  const { me, storage, clock, account, tell } = options;
  const post = new Post(options);
  const file = new SavedCalendar(storage, me.id);
  const read = (): Saved => file.read() ?? { covers: {}, state: emptyState() };
  const calendar = new OwnCalendar({ read, write: (saved) => file.write(saved) }, me, clock);

  const hearAll = (all: Heard[]): Promise<void> =>
    calendar.change(async (_, state) => {
      // Mail is read newest first, so within one second the later lies earlier.
      for (const heard of all.toReversed().sort((a, b) => a.at.localeCompare(b.at))) {
        try {
          inGoodTime(() => hear(heard, state, me, clock()));
        } catch (error) {
          await tell(
            `The invitation “${heard.subject}” from ${heard.from} is not in Radar's calendar. ${messageOf(error)}.`,
          );
        }
      }
    });

  return {
    pollEvery: POLL_EVERY,
    ...(PUBLIC_PROVIDER.test(domainOf(me.email)) && { domains: [] }),
    readMail: {
      async changes(cursor, since, held) {
        const { heard, ...changes } = await withImap(await account(), async (client) => {
          // A full mailbox takes no copy, and can still be read. The user was told when the mail was sent.
          await post.fileCopies(client).catch(() => {});
          return mailChanges(client, { cursor, since, held }, options);
        });
        if (heard.length > 0) await hearAll(heard);
        return changes;
      },
    },
    writeMail: drafts(options, post),
    labels: labels(options),
    ...calendar.ports({ post: (invitation) => post.invite(invitation), hearsBack: true }),
  };
}
