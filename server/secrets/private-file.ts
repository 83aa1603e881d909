import { renameSync, writeFileSync } from 'node:fs';

/** For its owner's eyes only. A reader, or a crash, finds the old text or the new, never half. */
export function writePrivateFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.new`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
