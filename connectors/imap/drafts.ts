import type { ImapFlow } from 'imapflow';
import { digestOfAll } from '../../core/digest.ts';
import { header, type Message } from '../../core/message.ts';
import type { Draft, WriteMailPort } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { parseMime } from '../formats/mime.ts';
import { writeMail } from '../formats/write-mail.ts';
import type { ImapOptions } from './account.ts';
import { ownFolders } from './folders.ts';
import { copiesIn, type Post, remove } from './post.ts';
import { checkAlive, withImap } from './session.ts';

/** It shows whether the user has edited a draft. Some servers rewrite the MIME, so only the words count. */
function sealOf(message: Message): string {
  const { to, cc, subject, text, html, attachments } = message;
  const audience = [to, cc].map((people) => people.map(({ email }) => email));
  return digestOfAll(
    audience,
    header(message, 'bcc'),
    `${subject}${text}${html}`.replace(/\s/g, ''),
    attachments.length,
  );
}

/** A UID does not outlast a move or a new UIDVALIDITY, so a draft goes by its Message-ID. */
const draftWith = (messageId: string): Draft => ({ id: messageId, messageId });

/** The draft, if it is still as Radar wrote it. */
async function untouched(client: ImapFlow, id: string) {
  const { drafts: path } = await ownFolders(client);
  const [uid, edited] = await copiesIn(client, path, id);
  const fetched = uid && !edited && (await client.fetchOne(uid, { source: true }, { uid: true }));
  checkAlive(client);
  const source = fetched ? fetched.source : undefined;
  if (!uid || !source) return undefined;
  const message = await parseMime(source).catch(() => undefined);
  if (!message || header(message, 'x-radar-seal') !== sealOf(message)) return undefined;
  return { path, uid, message, mime: String(source) };
}

async function exists(client: ImapFlow, id: string): Promise<boolean> {
  for (const path of Object.values(await ownFolders(client)))
    if ((await copiesIn(client, path, id)).length > 0) return true;
  return false;
}

export function drafts({ me, account, clock }: ImapOptions, post: Post): WriteMailPort {
  const inMailbox = async <Result>(work: (client: ImapFlow) => Promise<Result>): Promise<Result> =>
    withImap(await account(), work);

  return {
    async saveDraft({ to, cc, subject, text, html }, key, parent) {
      const messageId = post.messageIdFor(key);
      const mime = await writeMail(
        { to, cc, subject, text, html, messageId, inReplyTo: parent?.messageId },
        me,
        clock(),
      );
      const sealed = `X-Radar-Seal: ${sealOf(await parseMime(Buffer.from(mime)))}\r\n${mime}`;
      await inMailbox(async (client) => {
        if (await exists(client, messageId)) return;
        await client.append((await ownFolders(client)).drafts, sealed, ['\\Draft', '\\Seen']);
        checkAlive(client);
      });
      return draftWith(messageId);
    },

    async findDraft(key) {
      const messageId = post.messageIdFor(key);
      return (await inMailbox((client) => exists(client, messageId))) ? draftWith(messageId) : null;
    },

    discardDraft: (id) =>
      inMailbox(async (client) => {
        const draft = await untouched(client, id);
        if (draft) await remove(client, draft.path, [draft.uid]);
      }),

    wasSent: (id) => post.wasSent(id),

    async send(id, again) {
      if (again) post.forgetUnclear(id);
      if (await post.wasSent(id)) return;
      const draft = await inMailbox((client) => untouched(client, id));
      if (!draft) throw new PortFailure('rejected', 'The draft has been edited or deleted meanwhile.');
      const { to, cc, subject } = draft.message;
      const date = `Date: ${new Date(clock()).toUTCString().replace('GMT', '+0000')}`;
      const mime = draft.mime.replace(/^X-Radar-Seal:.*\r\n/im, '').replace(/^Date:.*/im, date);
      await post.send({ messageId: id, to: [...to, ...cc].map(({ email }) => email), subject }, mime);
    },
  };
}
