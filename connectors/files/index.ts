import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Damaged, Delivery } from '../../core/message.ts';
import { type ExportEntry, type ExportPort, isDamaged } from '../../core/ports/export.ts';
import { parseMime } from '../formats/mime.ts';

async function* list(paths: readonly string[]): AsyncIterable<ExportEntry | Damaged> {
  for (const path of paths) {
    const found = await stat(path).catch(() => undefined);
    if (!found) yield { source: path, cause: 'There is no such file or folder' };
    else if (found.isDirectory()) yield* list((await readdir(path)).sort().map((name) => join(path, name)));
    else yield { source: path, path, folder: /\bsent[\\/]/i.test(path) ? 'sent' : 'inbox' };
  }
}

async function load({ source, path, folder }: ExportEntry): Promise<Delivery | Damaged> {
  try {
    return { message: await parseMime(await readFile(path)), folder: folder === 'unwanted' ? 'filed' : folder, source };
  } catch (error) {
    return { source, cause: String(error) };
  }
}

export const exportFiles: ExportPort = {
  list,
  load,
  peek: (entry) => load(entry).then((loaded) => (isDamaged(loaded) ? loaded : loaded.message)),
};
