import { randomBytes, randomUUID } from 'node:crypto';
import type { FollowupFlagStatus, Message, OutlookCategory } from '@microsoft/microsoft-graph-types';
import { Calendar } from './calendar.ts';
import type { GraphStandIn } from './index.ts';
import { type Letter, toRecipient } from './letter.ts';
import { found, newId } from './route.ts';
import { Todo } from './todo.ts';

export interface Owner {
  email: string;
  name?: string;
  id?: string;
  aliases?: string[];
  /** A Windows or IANA name, as Outlook has either. */
  timeZone?: string;
  /** As `09:00-17:00`. */
  workingHours?: string;
  manager?: string;
  office?: string;
  guest?: boolean;
  /** How much of the calendar colleagues see. */
  shares?: 'items' | 'slots' | 'nothing';
  /** Automatic replies are on, until then or with no end. */
  away?: { until?: string };
}

export interface Folder {
  id: string;
  name: string;
  parentId: string;
  /** The messages that have left it, with the change number of their leaving. */
  left: Map<string, number>;
}

export interface Stored {
  /** Its immutable id. */
  id: string;
  /** The id that Outlook gives an add-in, in the EWS alphabet. It changes with each move. */
  itemId: string;
  folder: Folder;
  message: Message;
  mime?: string;
  /** Change numbers: of its coming into the folder, and of the last change to each field since. */
  entered: number;
  changed: Map<string, number>;
}

const WELL_KNOWN = ['inbox', 'sentitems', 'drafts', 'outbox', 'junkemail', 'deleteditems', 'archive'];

const newItemId = (): string => `AAM/${randomBytes(12).toString('base64')}+A==`;

/** One user's mailbox. Its methods are what the user, or the world, does to it. */
export class Mailbox {
  readonly id: string;
  readonly folders: Folder[] = WELL_KNOWN.map((name) => ({ id: newId(), name, parentId: 'root', left: new Map() }));
  readonly messages = new Map<string, Stored>();
  readonly categories: OutlookCategory[] = [];
  readonly calendar: Calendar;
  readonly todo = new Todo(this);
  changeNumber = 1;
  /** Requests in hand, and the most that there have been at once. */
  load = { now: 0, peak: 0 };

  constructor(
    readonly graph: GraphStandIn,
    readonly owner: Owner,
  ) {
    this.id = owner.id ?? randomUUID();
    this.calendar = new Calendar(graph, owner.email, owner.timeZone ?? 'UTC');
  }

  get address(): string {
    return this.owner.name ? `${this.owner.name} <${this.owner.email}>` : this.owner.email;
  }

  folder(nameOrId: string): Folder {
    return found(
      this.folders.find(({ id, name }) => id === nameOrId || name === nameOrId),
      'ErrorFolderNotFound',
    );
  }

  addFolder(name: string, parent?: string): void {
    this.folders.push({ id: newId(), name, parentId: parent ? this.folder(parent).id : 'root', left: new Map() });
  }

  /** As in Outlook, it goes into Deleted Items with all that it holds. */
  deleteFolder(name: string): void {
    this.folder(name).parentId = this.folder('deleteditems').id;
  }

  in(folder: string): Stored[] {
    const wanted = this.folder(folder);
    return [...this.messages.values()].filter((stored) => stored.folder === wanted);
  }

  store(message: Message, folder: string, mime?: string): Stored {
    const now = this.graph.clock();
    const defaults: Message = {
      internetMessageId: `<${randomUUID()}@stand-in.example>`,
      from: toRecipient(this.address),
      sentDateTime: now,
      receivedDateTime: now,
      isDraft: folder === 'drafts',
      isRead: false,
      hasAttachments: false,
      categories: [],
      flag: { flagStatus: 'notFlagged' },
    };
    const stored: Stored = {
      id: newId(),
      itemId: newItemId(),
      folder: this.folder(folder),
      message: { ...defaults, ...message },
      mime,
      entered: ++this.changeNumber,
      changed: new Map(),
    };
    this.messages.set(stored.id, stored);
    return stored;
  }

  /** Puts a mail in a folder of this mailbox alone. It is from and to the owner unless it says otherwise. */
  receive(letter: Letter, folder = 'inbox'): Stored {
    const message: Message = {
      from: toRecipient(letter.from ?? this.address),
      toRecipients: (letter.to ?? [this.address]).map(toRecipient),
      ccRecipients: (letter.cc ?? []).map(toRecipient),
      replyTo: (letter.replyTo ?? []).map(toRecipient),
      subject: letter.subject ?? '',
      body: { contentType: letter.html ? 'html' : 'text', content: letter.html ?? letter.text ?? '' },
      internetMessageHeaders: Object.entries(letter.headers ?? {}).map(([name, value]) => ({ name, value })),
      ...(letter.messageId && { internetMessageId: letter.messageId }),
      ...(letter.at && { sentDateTime: letter.at, receivedDateTime: letter.at }),
    };
    return this.store(message, folder, letter.mime);
  }

  edit(stored: Stored, fields: Message): void {
    Object.assign(stored.message, fields);
    this.changeNumber += 1;
    for (const field of Object.keys(fields)) stored.changed.set(field, this.changeNumber);
  }

  flag(stored: Stored, flagStatus: FollowupFlagStatus): void {
    this.edit(stored, { flag: { flagStatus } });
  }

  move(stored: Stored, folder: string): void {
    stored.folder.left.set(stored.id, ++this.changeNumber);
    Object.assign(stored, { folder: this.folder(folder), itemId: newItemId(), entered: this.changeNumber });
    stored.folder.left.delete(stored.id);
  }

  /** Deletes it for good. */
  purge(stored: Stored): void {
    stored.folder.left.set(stored.id, ++this.changeNumber);
    this.messages.delete(stored.id);
  }

  /** Sends a draft. It keeps its immutable id in Sent Items, and colleagues get a copy. */
  send(draft: Stored): void {
    const now = this.graph.clock();
    this.edit(draft, { isDraft: false, sentDateTime: now, receivedDateTime: now });
    this.move(draft, 'sentitems');
    const { singleValueExtendedProperties, categories, ...sent } = draft.message;
    for (const { emailAddress } of [...(sent.toRecipients ?? []), ...(sent.ccRecipients ?? [])]) {
      this.graph.mailboxOf(emailAddress?.address ?? '')?.store(structuredClone(sent), 'inbox');
    }
  }
}
