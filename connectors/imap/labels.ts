import type { ImapFlow } from 'imapflow';
import type { LabelsPort } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { ImapOptions } from './account.ts';
import { isRead, listFolders } from './folders.ts';
import { checkAlive, openFolder, withImap } from './session.ts';
import { findIn, sourceIn } from './sources.ts';

/** In lower case, which is how Thunderbird names its tags. */
const PREFIX = 'radar-';

const keywordOf = (type: string): string => PREFIX + type.toLowerCase().replace(/[^a-z\d]+/g, '-');

/** Adds and removes single keywords, so that the user's own are never written. */
async function relabel(client: ImapFlow, path: string, uid: number, types: string[]): Promise<void> {
  await openFolder(client, path, false);
  const message = await client.fetchOne(uid, { flags: true }, { uid: true });
  checkAlive(client);
  if (!message) return;
  const before = [...(message.flags ?? [])].map((flag) => flag.toLowerCase()).filter((flag) => flag.startsWith(PREFIX));
  const wanted = types.map(keywordOf);
  const [stale, missing] = [
    before.filter((one) => !wanted.includes(one)),
    wanted.filter((one) => !before.includes(one)),
  ];
  const done =
    (stale.length === 0 || (await client.messageFlagsRemove([uid], stale, { uid: true }))) &&
    (missing.length === 0 || (await client.messageFlagsAdd([uid], missing, { uid: true })));
  checkAlive(client);
  if (!done) throw new PortFailure('rejected', 'The IMAP server does not keep keywords in that folder.');
}

export function labels({ account, skipFolders }: ImapOptions): LabelsPort {
  return {
    async set(mailSource, types) {
      // Mail from an export is not in the mailbox.
      if (!mailSource.startsWith('imap:')) return;
      const source = sourceIn(mailSource);
      await withImap(await account(), async (client) => {
        const folders = (await listFolders(client, skipFolders)).filter(isRead);
        // It may have been moved since, and its keywords with it.
        const homeFirst = folders.toSorted(
          (a, b) => Number(b.place === source.place) - Number(a.place === source.place),
        );
        for (const { path } of homeFirst) {
          const uid = (await findIn(client, path, [source])).get(source);
          if (uid) return relabel(client, path, uid, types);
        }
      });
    },
  };
}
