import type { DraftFields, MessageFields, OpenMessage } from '../../../core/api/outlook.ts';
import type { Person } from '../../../core/person.ts';
import { called, supports } from './called.ts';
import { type Forms, formsFor } from './forms.ts';

/** An EML holds its attachments, which Radar does not read. A larger message goes as fields. */
const LARGEST_EML = 2_000_000;

interface Item {
  /** New at each change of selection. */
  key: string;
  /** Null in the user's own mailbox. Outlook does not always name the owner of another. */
  sharedBy(): Promise<{ owner?: string } | null>;
}

export interface ReadItem extends Item {
  mode: 'read';
  /** Mail that was sent a moment ago may have none yet. */
  messageId?: string;
  itemId?: string;
  from: string;
  content(): Promise<OpenMessage>;
  /** Absent on phones. */
  forms?: Forms;
}

export interface ComposeItem extends Item {
  mode: 'compose';
  draft(): Promise<DraftFields>;
  selectedText(): Promise<string>;
}

const personOf = (who?: Office.EmailAddressDetails): Person => ({
  name: who?.displayName || undefined,
  email: who?.emailAddress?.toLowerCase() ?? '',
});

const htmlOf = ({ body }: { body: Office.Body }): Promise<string> =>
  called((done) => body.getAsync(Office.CoercionType.Html, done));

async function sharedBy(item: Office.MessageRead | Office.MessageCompose): Promise<{ owner?: string } | null> {
  // The method exists only on an item of someone else's, and on a new draft of theirs it fails.
  if (!item.getSharedPropertiesAsync) return null;
  const shared = await called<Office.SharedProperties>((done) => item.getSharedPropertiesAsync(done)).catch(() => null);
  const isOwn = shared?.owner.toLowerCase() === Office.context.mailbox.userProfile.emailAddress.toLowerCase();
  return isOwn ? null : { owner: shared?.owner };
}

async function emlOf(item: Office.MessageRead, { attachments }: Pick<MessageFields, 'attachments'>): Promise<string> {
  if (!supports('1.14') || attachments.reduce((sum, { bytes }) => sum + bytes, 0) > LARGEST_EML) return '';
  const eml = await called<string>((done) => item.getAsFileAsync(done)).catch(() => '');
  return eml.length > 2 * LARGEST_EML ? '' : eml;
}

function readItem(item: Office.MessageRead, key: string, checkStillOpen: () => void): ReadItem {
  const envelope = {
    messageId: item.internetMessageId || undefined,
    subject: item.subject ?? '',
    from: personOf(item.from),
    to: (item.to ?? []).map(personOf),
    cc: (item.cc ?? []).map(personOf),
    sentAt: new Date(item.dateTimeCreated ?? Date.now()).toISOString(),
    attachments: (item.attachments ?? []).map(({ name, contentType, size }) => ({
      name,
      type: contentType ?? '',
      bytes: size,
    })),
  };

  async function fields(): Promise<MessageFields> {
    const headers = supports('1.8')
      ? await called<string>((done) => item.getAllInternetHeadersAsync(done)).catch(() => undefined)
      : undefined;
    return { ...envelope, headers, html: await htmlOf(item) };
  }

  return {
    mode: 'read',
    key,
    messageId: envelope.messageId,
    itemId: item.itemId || undefined,
    from: envelope.from.email,
    sharedBy: () => sharedBy(item),
    async content() {
      const eml = await emlOf(item, envelope);
      const content = eml ? { eml } : await fields();
      // Outlook answers about whatever is selected by then, which may be another message or another's mailbox.
      checkStillOpen();
      return content;
    },
    forms: formsFor(item, envelope, checkStillOpen),
  };
}

function composeItem(item: Office.MessageCompose, key: string): ComposeItem {
  const people = async (field: Office.Recipients): Promise<Person[]> =>
    (await called<Office.EmailAddressDetails[]>((done) => field.getAsync(done))).map(personOf);
  return {
    mode: 'compose',
    key,
    sharedBy: () => sharedBy(item),
    draft: async () => ({
      subject: await called((done) => item.subject.getAsync(done)),
      to: await people(item.to),
      cc: await people(item.cc),
      html: await htmlOf(item),
    }),
    async selectedText() {
      // The types say a string, and the reference an object with `data`.
      const selected = await called<{ data?: string }>((done) =>
        item.getSelectedDataAsync(Office.CoercionType.Text, done),
      ).catch(() => null);
      return selected?.data?.replace(/\s+/g, ' ').trim() ?? '';
    },
  };
}

/** The message that Outlook has open now. `isCurrent` says whether no other has been selected since. */
export function openItem(isCurrent: (key: string) => boolean): ReadItem | ComposeItem | null {
  const { item } = Office.context.mailbox;
  if (!item || item.itemType !== Office.MailboxEnums.ItemType.Message) return null;
  const key = crypto.getRandomValues(new Uint32Array(2)).join('-');
  if (typeof item.subject === 'object' && item.subject !== null) return composeItem(item, key);
  const { itemId } = item;
  return readItem(item, key, () => {
    // The item changes before the event that says so.
    if (!isCurrent(key) || Office.context.mailbox.item?.itemId !== itemId)
      throw new Error('Another message is open now.');
  });
}
