import type { Message } from '@microsoft/microsoft-graph-types';
import { convert } from 'html-to-text';
import type { OutgoingMail } from '../../core/action.ts';
import { digest } from '../../core/digest.ts';
import type { Draft, WriteMailPort } from '../../core/ports/connector.ts';
import { addressOf, recipient } from './addresses.ts';
import { type Graph, path, quoted } from './client.ts';
import { orMissing } from './failures.ts';
import { folderId } from './folders.ts';
import { keyMark, SEAL, withKey } from './marks.ts';
import { locate } from './messages.ts';

const FIELDS = 'internetMessageId,isDraft,parentFolderId,subject,body,hasAttachments';
const WITH_SEAL = [
  `$select=${FIELDS},toRecipients,ccRecipients,bccRecipients`,
  path`$expand=${`singleValueExtendedProperties($filter=id eq ${quoted(SEAL)})`}`,
].join('&');

const contentOf = ({ to, cc, subject, text, html }: OutgoingMail): Message => ({
  subject,
  body: html ? { contentType: 'html', content: html } : { contentType: 'text', content: text },
  toRecipients: to.map(recipient),
  ccRecipients: cc.map(recipient),
});

const audienceOf = ({ toRecipients, ccRecipients, bccRecipients }: Message): string =>
  digest(JSON.stringify([toRecipients, ccRecipients, bccRecipients].map((list) => (list ?? []).map(addressOf).sort())));

/** It shows whether the user has edited a draft. Exchange rewrites the markup, so only the words count. */
function sealOf(message: Message): string {
  const { subject, body, hasAttachments } = message;
  const words = body?.contentType === 'html' ? convert(body.content ?? '') : body?.content;
  return `${audienceOf(message)}.${digest(`${subject}${words}${Boolean(hasAttachments)}`.replace(/\s/g, ''))}`;
}

const storedSeal = (message: Message): string => message.singleValueExtendedProperties?.[0]?.value ?? '';

const toDraft = ({ id, internetMessageId }: Message): Draft => ({ id: id ?? '', messageId: internetMessageId ?? '' });

export function drafts(graph: Graph): WriteMailPort {
  const byKey = async (key: string): Promise<Message | undefined> =>
    (await graph.all<Message>(`~/messages?${withKey(key)}&${WITH_SEAL}`))[0];

  async function create(content: Message, key: string, parentSource?: string): Promise<Message> {
    const message: Message = {
      ...content,
      internetMessageHeaders: [{ name: 'X-Radar', value: '1' }],
      singleValueExtendedProperties: [keyMark(key), { id: SEAL, value: sealOf(content) }],
    };
    const reply =
      parentSource &&
      (await graph.post<Message>(path`~/messages/${parentSource}/createReply`, { message }).catch(orMissing));
    return reply || graph.post<Message>('~/messages', message);
  }

  return {
    async saveDraft(mail, key, parent) {
      const content = contentOf(mail);
      const draft = (await byKey(key)) ?? (await create(content, key, parent?.source));
      // A reply can gain the parent's sender or Reply-To, whom the user has not approved.
      if (draft.isDraft && audienceOf(draft) !== audienceOf(content)) {
        const { toRecipients, ccRecipients } = content;
        await graph.patch(path`~/messages/${draft.id ?? ''}`, { toRecipients, ccRecipients });
      }
      return toDraft(draft);
    },

    async findDraft(key) {
      const found = await byKey(key);
      // One whose recipients were never put right is not ready. Saving it again finishes it.
      return found && (!found.isDraft || storedSeal(found).startsWith(audienceOf(found))) ? toDraft(found) : null;
    },

    async discardDraft(id) {
      const draft = await graph.get<Message>(`${path`~/messages/${id}`}?${WITH_SEAL}`).catch(orMissing);
      if (!draft?.isDraft || storedSeal(draft) !== sealOf(draft)) return;
      if (draft.parentFolderId !== (await folderId(graph, 'drafts'))) return;
      await graph.delete(path`~/messages/${id}`).catch(orMissing);
    },

    wasSent: async (id) => (await locate(graph, id))?.isDraft === false,

    ...(graph.may('send') && {
      async send(id: string) {
        await graph.post(path`~/messages/${id}/send`);
      },
    }),
  };
}
