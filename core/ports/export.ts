import type { Damaged, Delivery, Folder, Message } from '../message.ts';

/** Where one message lies in an export. It is plain data, so a worker thread can load it. */
export interface ExportEntry {
  /** The path as the user gave it; for a message inside an mbox, followed by `#` and its number from 1. */
  source: string;
  path: string;
  /** Its bytes, when it shares the file with others. */
  range?: { start: number; end: number };
  /** `unwanted` is Junk, Deleted Items and Drafts. */
  folder: Folder | 'unwanted';
}

export type Heading = Pick<Message, 'messageId' | 'sentAt' | 'utcOffset' | 'from' | 'to' | 'cc'>;

/** Reads mail that was saved as files. Nothing here throws for a bad file: it is named with its cause. */
export interface ExportPort {
  /** Every message under the paths, in a stable order, without reading more than it must. */
  list(paths: readonly string[]): AsyncIterable<ExportEntry | Damaged>;
  /** The headers alone, which is much quicker than `load`. They equal what `load` gives. */
  peek(entry: ExportEntry): Promise<Heading | Damaged>;
  load(entry: ExportEntry): Promise<Delivery | Damaged>;
}

export const isDamaged = (item: object): item is Damaged => 'cause' in item;
