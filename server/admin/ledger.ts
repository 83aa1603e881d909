import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// The ids of erased users, a line each. It lies beside the database, so that it outlives the loss of that.

const ledgerIn = (folder: string): string => join(folder, 'erased');

export const idsIn = (text: string): string[] => text.match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g) ?? [];

export const readLedger = (folder: string): string[] =>
  existsSync(ledgerIn(folder)) ? idsIn(readFileSync(ledgerIn(folder), 'utf8')) : [];

/** It only ever appends, so that no process can undo what another has just written. */
export function addToLedger(folder: string, ids: string[]): void {
  const known = new Set(readLedger(folder));
  const lines = [...new Set(ids)].filter((id) => !known.has(id)).map((id) => `${id}\n`);
  if (lines.length > 0) appendFileSync(ledgerIn(folder), lines.join(''), { mode: 0o600, flush: true });
}
