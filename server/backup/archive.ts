import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline as pipe } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { messageOf, Refusal } from '../../core/errors.ts';
import { instantSchema } from '../../core/time/instant.ts';
import { renameFile } from '../rename.ts';
import { isNewer, TODAYS_FORMAT } from '../store/migrate.ts';
import { isBackedUp } from './files.ts';

// A backup is JSON Lines in gzip: a header, the entries, and their count. Gzip's checksum finds damage.

const LAYOUT = 1;
const OPENING = '{"radarBackup":';

const headerSchema = z.object({
  madeAt: instantSchema,
  format: z.array(z.string()).min(1),
  erased: z.array(z.string()),
});
export type Header = z.infer<typeof headerSchema>;

const path = z.string().refine(isBackedUp);

const entrySchema = z.union([
  z.object({
    table: z.string(),
    rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))).min(1),
  }),
  z.object({ folder: path }),
  /** A long file takes several entries. */
  z.object({ file: path, base64: z.string(), executable: z.boolean() }),
]);
export type Entry = z.infer<typeof entrySchema>;

/** The file appears under its name only once it is whole and on disk. */
export async function writeArchive(file: string, header: Header, entries: AsyncIterable<Entry>): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    let count = 0;
    yield `${JSON.stringify({ radarBackup: LAYOUT, ...header })}\n`;
    for await (const entry of entries) {
      count++;
      yield `${JSON.stringify(entry)}\n`;
    }
    yield `${JSON.stringify({ end: count })}\n`;
  }
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    await pipeline(lines, createGzip(), createWriteStream(partial, { mode: 0o600, flush: true }));
    renameFile(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

const NOT_A_BACKUP = 'is not a backup of Radar';
const CUT_SHORT = 'is cut short';

const unusable = (file: string, fault: string): Refusal => new Refusal('conflict', `${file} ${fault}.`);

function faultIn(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (code === 'Z_BUF_ERROR') return CUT_SHORT;
  if (code === 'ENOENT') return 'does not exist';
  if (code === 'EISDIR' || /incorrect header check/.test(messageOf(error))) return NOT_A_BACKUP;
  // The parser's own message would quote mail.
  if (error instanceof SyntaxError) return 'is damaged: a line of it is not JSON';
  return `${code.startsWith('Z_') ? 'is damaged' : 'cannot be read'}: ${messageOf(error)}`;
}

async function* valuesIn(file: string): AsyncGenerator<Record<string, unknown> | null, undefined> {
  const text = pipe(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let [line, opening] = ['', ''];
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      opening += chunk.slice(0, OPENING.length - opening.length);
      if (!OPENING.startsWith(opening)) throw unusable(file, NOT_A_BACKUP);
      for (const [index, part] of chunk.split('\n').entries()) {
        if (index > 0) yield JSON.parse(line);
        line = index > 0 ? part : line + part;
      }
    }
  } catch (error) {
    throw error instanceof Refusal ? error : unusable(file, faultIn(error));
  }
}

export async function headerOf(file: string): Promise<Header> {
  for await (const value of valuesIn(file)) {
    const { data: header } = headerSchema.safeParse(value);
    if (value?.radarBackup !== LAYOUT || (header && isNewer(header.format)))
      throw unusable(file, 'was made by a newer version of Radar. Upgrade Radar to restore it');
    if (header?.format.every((name, index) => name === TODAYS_FORMAT[index])) return header;
    throw unusable(file, 'is damaged: its header cannot be read');
  }
  throw unusable(file, CUT_SHORT);
}

/** What it gives can be trusted only once it has ended without a refusal. */
export async function* entriesOf(file: string): AsyncGenerator<Entry> {
  let [line, ended] = [0, false];
  for await (const value of valuesIn(file)) {
    if (++line === 1) continue;
    const { data: entry } = entrySchema.safeParse(value);
    if (ended || (!entry && value?.end !== line - 2)) throw unusable(file, `is damaged at line ${line}`);
    if (entry) yield entry;
    else ended = true;
  }
  if (!ended) throw unusable(file, CUT_SHORT);
}

/** Reads it all, and refuses unless it is whole. */
export async function checkArchive(file: string): Promise<Header> {
  const header = await headerOf(file);
  for await (const _ of entriesOf(file));
  return header;
}
