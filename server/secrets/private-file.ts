import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, rmSync, writeFileSync } from 'node:fs';
import { renameFile } from '../rename.ts';

function draftOf(path: string, text: string): string {
  // Containers that share a folder also share process ids.
  const draft = `${path}.${randomUUID()}.new`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  return draft;
}

/** For its owner's eyes only. A reader, or a crash, finds the old text or the new, never half. */
export function writePrivateFile(path: string, text: string): void {
  const draft = draftOf(path, text);
  try {
    renameFile(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Of servers that start together only one makes the file, so all of them read the same. */
export function createPrivateFile(path: string, text: string): void {
  if (existsSync(path)) return;
  const draft = draftOf(path, text);
  try {
    linkSync(draft, path);
  } catch {
    // Either another came first, or this file system has no links.
    if (!existsSync(path)) renameFile(draft, path);
  }
  rmSync(draft, { force: true });
}
