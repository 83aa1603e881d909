import { createRequire } from 'node:module';
import type msgreader from '@kenjiuno/msgreader';
import type { FieldsData } from '@kenjiuno/msgreader';
import { type Instant, toInstant } from '../../core/time/instant.ts';
import { asBuffer, decodeText } from './charset.ts';
import { ansiCodePage, charsetOf } from './code-pages.ts';
import { checkCompoundFile, damagedFile } from './compound-file.ts';

/** Loaders disagree on what the default import of this CommonJS package is. */
const { default: MsgReader }: typeof msgreader = createRequire(import.meta.url)('@kenjiuno/msgreader');

/** Property ids, from MS-OXPROPS. */
const PROPERTY = {
  importance: '0017',
  messageClass: '001a',
  sensitivity: '0036',
  subject: '0037',
  authorName: '0042',
  replyNames: '0050',
  authorAddress: '0065',
  transportHeaders: '007d',
  senderName: '0c1a',
  senderAddress: '0c1f',
  body: '1000',
  html: '1013',
  messageId: '1035',
  references: '1039',
  inReplyTo: '1042',
  displayName: '3001',
  address: '3003',
  shortFileName: '3704',
  fileName: '3707',
  mimeType: '370e',
  smtpAddress: '39fe',
  creatorName: '3ff8',
  senderSmtpAddress: '5d01',
  authorSmtpAddress: '5d02',
  creatorSmtpAddress: '5d0a',
};
export type Property = keyof typeof PROPERTY;

const [ANSI_STRING, UNICODE_STRING, INTEGER] = ['001e', '001f', '0003'];

export function instantFrom(time: string | undefined): Instant | null {
  const year = new Date(time ?? '').getUTCFullYear();
  return time && year > 1970 && year < 2200 ? toInstant(time) : null; // Outlook writes 1601 or 4501 for "none".
}

/** A message, recipient or attachment in a .msg, with its strings decoded by the message's code page. */
export class MsgItem {
  readonly fields: FieldsData;
  private readonly reader: msgreader.default;
  private readonly codePage: number | undefined;

  private constructor(reader: msgreader.default, fields: FieldsData, inherited?: number) {
    this.reader = reader;
    this.fields = fields;
    this.codePage =
      fields.messageCodepage ?? ansiCodePage(fields.internetCodepage, fields.messageLocaleId) ?? inherited;
  }

  static open(bytes: Buffer): MsgItem {
    try {
      checkCompoundFile(bytes);
      const reader = new MsgReader(new Uint8Array(bytes).buffer);
      reader.parserConfig = { includeRawProps: true };
      return new MsgItem(reader, reader.getFileData());
    } catch {
      throw damagedFile();
    }
  }

  private raw(tag: string): unknown {
    return this.fields.rawProps?.find(({ propertyTag }) => propertyTag === tag)?.value;
  }

  private within(fields: FieldsData): MsgItem {
    return new MsgItem(this.reader, fields, this.codePage);
  }

  /** Given no encoding, msgreader hands an ANSI string over byte for byte. */
  private decoded(value: unknown, isAnsi: boolean): string | undefined {
    if (typeof value !== 'string' || !value) return undefined;
    return isAnsi ? decodeText(Buffer.from(value, 'latin1'), charsetOf(this.codePage)) : value;
  }

  text(property: Property): string | undefined {
    const id = PROPERTY[property];
    return this.decoded(this.raw(id + UNICODE_STRING), false) ?? this.decoded(this.raw(id + ANSI_STRING), true);
  }

  /** A string that is known by a name, or by its long id in hex, rather than by a fixed id. */
  namedText(name: string): string | undefined {
    const found = this.fields.rawProps?.find((one) => (one.propertyName ?? one.propertyLid) === name);
    return this.decoded(found?.value, found?.propertyTag?.endsWith(ANSI_STRING) ?? false);
  }

  number(property: Property): number | undefined {
    const value = this.raw(PROPERTY[property] + INTEGER);
    return typeof value === 'number' ? value : undefined;
  }

  get messageClass(): string {
    return this.text('messageClass')?.toLowerCase() ?? '';
  }

  get recipients(): MsgItem[] {
    return (this.fields.recipients ?? []).map((fields) => this.within(fields));
  }

  get attachments(): MsgItem[] {
    return (this.fields.attachments ?? []).map((fields) => this.within(fields));
  }

  /** Of an attachment that is itself an Outlook item. */
  get embedded(): MsgItem | undefined {
    const inner = this.fields.innerMsgContentFields;
    return inner && this.within(inner);
  }

  /** Of an attached file. */
  content(): Buffer {
    return this.fields.dataId === undefined
      ? Buffer.alloc(0)
      : asBuffer(this.reader.getAttachment(this.fields).content);
  }
}
