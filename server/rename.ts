import { renameSync } from 'node:fs';

/** Windows refuses while any program has either file open, as a virus scanner or an indexer does for a moment. */
const HELD_OPEN = process.platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : [];
const PAUSES_MS = [10, 30, 100, 300, 600];

/** Makes the attempt again after each pause, for as long as it fails with one of these codes. */
export function outwait(codes: string[], attempt: () => void, pauses = PAUSES_MS): void {
  for (const pause of pauses) {
    try {
      attempt();
      return;
    } catch (error) {
      if (!(error instanceof Error && 'code' in error && codes.includes(String(error.code)))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  attempt();
}

export const renameFile = (from: string, to: string): void => outwait(HELD_OPEN, () => renameSync(from, to));
