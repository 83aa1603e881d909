import type { Mail } from '../../core/mail.ts';
import type { Damaged, Delivery } from '../../core/message.ts';
import { isMe } from '../../core/person.ts';
import { type ExportEntry, isDamaged } from '../../core/ports/export.ts';
import type { BodyPart, Reading, ReadingContext } from '../../core/reading.ts';
import type { Instant } from '../../core/time/instant.ts';
import { loadExportFiles, loadExtractors } from '../built-ins.ts';
import { type Skips, whyUnread, withheld } from '../policy/unread.ts';
import { isForged, labelsOf, toMail } from './envelope.ts';

// The .msg library reports some damage with `console.debug`, and standard output is for results alone.
console.debug = () => {};

export interface ReadRequest {
  item: Delivery | ExportEntry;
  context: Omit<ReadingContext, 'own'>;
  now: Instant;
  /** Mail that these name is never shown to the extractors. */
  skips?: Skips;
  /** It waits while there is new mail to read. */
  backlog?: boolean;
  /** Take the envelope only, and call the mail not analysed for this reason. */
  unreadable?: string;
}

export interface ReadMail {
  mail: Omit<Mail, 'backlog'>;
  body: BodyPart[];
}

export interface MailReader {
  read(request: ReadRequest): Promise<ReadMail | Damaged>;
  close(): Promise<void>;
}

/** What a closed reader fails with. The message in hand is not at fault. */
export const stoppedEarly = (): Error =>
  new Error('Stopped before all the mail was read. Run it again to go on from here.');

/** An export may have no Sent Items, so there the From line also says what is the user's own. */
async function load(entry: ExportEntry, { me }: ReadRequest['context']): Promise<Delivery | Damaged> {
  const loaded = await (await loadExportFiles()).load(entry);
  if (isDamaged(loaded)) return loaded;
  return isMe(me, loaded.message.from.email) && !isForged(loaded.message) ? { ...loaded, folder: 'sent' } : loaded;
}

const notAnalysed = (reason: string): Reading => ({
  status: 'not-analysed',
  reason,
  category: 'personal',
  parts: [],
  sentences: [],
  proposals: [],
});

/** Decodes a message if need be and runs the extractors over it. This is the slow part, which worker threads do. */
export async function readMail({ item, context, now, skips, unreadable }: ReadRequest): Promise<ReadMail | Damaged> {
  const delivery = 'message' in item ? item : await load(item, context);
  if (isDamaged(delivery)) return delivery;
  const { message, source } = delivery;
  const barred = skips && whyUnread(skips, { labels: labelsOf(message), from: message.from, source });
  if (barred) return { mail: withheld(toMail(delivery, notAnalysed(barred), now), barred), body: [] };
  const reading = unreadable
    ? notAnalysed(unreadable)
    : await (await loadExtractors())(message, { ...context, own: delivery.folder === 'sent' });
  return { mail: toMail(delivery, reading, now), body: reading.parts };
}

/** Reads on the calling thread. It suits the simulator and tests, which have no API to keep quick. */
export const inlineReader: MailReader = { read: readMail, close: async () => {} };
