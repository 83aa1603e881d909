import type { MailFolder, Message, OutlookCategory } from '@microsoft/microsoft-graph-types';
import { removal } from './delta.ts';
import { toMime } from './letter.ts';
import type { Stored } from './mailbox.ts';
import { type Call, filterValues, found, GraphError, markedAs, option, page, route, selected } from './route.ts';

const FILTER_CAP = 5000;

const restId = ({ itemId }: Stored): string => itemId.replaceAll('/', '-').replaceAll('+', '_');

const idOf = (call: Call, stored: Stored): string =>
  call.prefer.includes('IdType="ImmutableId"') ? stored.id : restId(stored);

const etagOf = ({ entered, changed }: Stored): string => `W/"${Math.max(entered, ...changed.values())}"`;

function named({ mailbox, params: [id = ''] }: Call): Stored {
  if (!/^AA[\w=-]+$/.test(id)) throw new GraphError(400, 'ErrorInvalidIdMalformed');
  return found(mailbox.messages.get(id) ?? [...mailbox.messages.values()].find((stored) => restId(stored) === id));
}

/** Headers come only when selected, and extended properties only when expanded. */
function view(call: Call, stored: Stored): Message & { '@odata.etag': string } {
  const { singleValueExtendedProperties: marks, internetMessageHeaders, ...message } = stored.message;
  const expand = option(call, '$expand');
  const [wanted] = expand ? filterValues(expand, 'singleValueExtendedProperties($filter=id eq ?)') : [];
  return {
    ...message,
    '@odata.etag': etagOf(stored),
    id: idOf(call, stored),
    parentFolderId: stored.folder.id,
    receivedDateTime: message.receivedDateTime?.replace(/\.\d+Z$/, 'Z'),
    webLink: `https://outlook.example/?ItemID=${encodeURIComponent(stored.id)}`,
    ...(option(call, '$select').includes('internetMessageHeaders') && { internetMessageHeaders }),
    ...(wanted && { singleValueExtendedProperties: marks?.filter(({ id }) => id === wanted) }),
  };
}

/** A message that only changed comes with its id and the changed fields alone. */
function changesIn(call: Call, after: number, query: URLSearchParams): object[] {
  const folder = call.mailbox.folder(call.params[0] ?? '');
  const filter = query.get('$filter');
  const since = filter && /^receivedDateTime ge (\S+)$/.exec(filter)?.[1];
  if (filter && !since) throw new GraphError(400, 'ErrorInvalidUrlQuery');
  const entries = call.mailbox.in(folder.id).flatMap((stored) => {
    if (since && (stored.message.receivedDateTime ?? '') < since) return [];
    const changed = [...stored.changed].flatMap(([field, number]) => (number > after ? field : []));
    if (stored.entered <= after && changed.length === 0) return [];
    const whole = selected(view(call, stored), query.get('$select') ?? '');
    return stored.entered > after ? whole : selected(whole, changed.join());
  });
  if (after === 0) return filter ? entries.slice(0, FILTER_CAP) : entries;
  return [...entries, ...[...folder.left].flatMap(([id, number]) => (number > after ? removal(id) : []))];
}

function newDraft(call: Call, message: Message, inherited: Message = {}): Message {
  const own = message.internetMessageHeaders ?? [];
  if (own.some(({ name }) => !/^x-/i.test(name ?? ''))) throw new GraphError(400, 'InvalidInternetMessageHeader');
  // A reply keeps the recipients that Exchange gave it, beside those that were asked for.
  const toRecipients = [...(inherited.toRecipients ?? []), ...(message.toRecipients ?? [])];
  const internetMessageHeaders = [...(inherited.internetMessageHeaders ?? []), ...own];
  return view(call, call.mailbox.store({ ...inherited, ...message, toRecipients, internetMessageHeaders }, 'drafts'));
}

const folderView = (call: Call, id: string): MailFolder => ({
  id: call.mailbox.folder(id).id,
  displayName: call.mailbox.folder(id).name,
  parentFolderId: call.mailbox.folder(id).parentId,
  totalItemCount: call.mailbox.in(id).length,
});

export const mailRoutes = [
  route('GET ~/mailFolders/delta', 'readMail', { gives: 'mailFolder' }, (call) =>
    call.graph.deltas.answer(call, () => call.mailbox.folders.map(({ id }) => folderView(call, id))),
  ),
  route('GET ~/mailFolders/*', 'readMail', { gives: 'mailFolder' }, (call) => folderView(call, call.params[0] ?? '')),
  route('GET ~/mailFolders/*/messages/delta', 'readMail', { gives: 'message' }, (call) =>
    call.graph.deltas.answer(call, (after, query) => changesIn(call, after, query)),
  ),
  route('GET ~/mailFolders/*/messages', 'readMail', { gives: 'message' }, (call) => {
    const [, since = ''] = /^receivedDateTime ge (\S+)$/.exec(option(call, '$filter')) ?? [];
    const dateOf = ({ message }: Stored): string => message.receivedDateTime ?? '';
    const listed = call.mailbox.in(call.mailbox.folder(call.params[0] ?? '').id).filter((one) => dateOf(one) >= since);
    const newestFirst = listed.sort((a, b) => dateOf(b).localeCompare(dateOf(a)));
    return page(
      call,
      newestFirst.map((stored) => selected(view(call, stored), option(call, '$select'))),
    );
  }),
  route('GET ~/messages', 'readMail', { gives: 'message' }, (call) => {
    const filter = option(call, '$filter');
    const [messageId] = filter.startsWith('internet') ? filterValues(filter, 'internetMessageId eq ?') : [];
    const matches = (message: Message): boolean =>
      messageId ? message.internetMessageId === messageId : !filter || markedAs(filter)(message);
    const matching = [...call.mailbox.messages.values()].filter(({ message }) => matches(message));
    return page(
      call,
      matching.map((stored) => view(call, stored)),
    );
  }),
  route('GET ~/messages/*', 'readMail', { gives: 'message' }, (call) =>
    selected(view(call, named(call)), option(call, '$select')),
  ),
  route('GET ~/messages/*/$value', 'readMail', {}, (call) => named(call).mime ?? toMime(named(call).message)),
  route<Message>('PATCH ~/messages/*', 'writeMail', { takes: 'message', gives: 'message' }, (call) => {
    const stored = named(call);
    if (call.ifMatch && call.ifMatch !== etagOf(stored)) throw new GraphError(412, 'ErrorIrresolvableConflict');
    if (call.body.internetMessageHeaders) throw new GraphError(400, 'ErrorInvalidPropertySet');
    call.mailbox.edit(stored, call.body);
    return view(call, stored);
  }),
  route('DELETE ~/messages/*', 'writeMail', { status: 204 }, (call) => {
    if (named(call).folder.name === 'deleteditems') call.mailbox.purge(named(call));
    else call.mailbox.move(named(call), 'deleteditems');
    return undefined;
  }),
  route<Message>('POST ~/messages', 'writeMail', { takes: 'message', gives: 'message', status: 201 }, (call) =>
    newDraft(call, call.body),
  ),
  route<{ message?: Message; comment?: string }>(
    'POST ~/messages/*/createReply',
    'writeMail',
    { takes: 'action createReply', gives: 'message', status: 201 },
    (call) => {
      const { message = {}, comment } = call.body;
      if (comment !== undefined && message.body) throw new GraphError(400, 'SpecifiedBothCommentAndBody');
      const { from, replyTo, subject, internetMessageId } = named(call).message;
      return newDraft(call, message, {
        subject: `RE: ${subject}`,
        toRecipients: replyTo?.length ? replyTo : [from ?? {}],
        internetMessageHeaders: [{ name: 'In-Reply-To', value: internetMessageId }],
      });
    },
  ),
  route('POST ~/messages/*/send', 'send', { takes: 'action send', status: 202 }, (call) => {
    const draft = named(call);
    if (!draft.message.isDraft) throw new GraphError(400, 'ErrorInvalidOperation');
    call.graph.outbox.push(() => call.mailbox.send(draft));
    if (!call.graph.faults.slowSending) call.graph.flushOutbox();
    return undefined;
  }),
  route('GET ~/outlook/masterCategories', 'readSettings', { gives: 'outlookCategory' }, (call) =>
    page(call, call.mailbox.categories),
  ),
  route<OutlookCategory>(
    'POST ~/outlook/masterCategories',
    'writeSettings',
    { takes: 'outlookCategory', gives: 'outlookCategory', status: 201 },
    ({ mailbox: { categories }, body }) => {
      if (categories.some(({ displayName }) => displayName === body.displayName))
        throw new GraphError(409, 'CategoryNameExists');
      categories.push(body);
      return body;
    },
  ),
];
