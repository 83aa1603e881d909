import type { RowChange, Table } from '../register.ts';

/** A file, and where it must really lie once links are followed. */
export interface RegisterPlace {
  path: string;
  folders: string[];
  /** Radar's data folder, which is barred except for the user's `own` part of it. */
  data?: { folder: string; own: string };
}

export interface Written {
  /** For each change: where its row stood and, for a removal, the text that was taken out. */
  rows: { at?: number; source?: string }[];
  commit?: string;
  /** Why a file in a git checkout was written but not committed. */
  uncommitted?: string;
}

export interface CommitNote {
  message: string;
  author: { name: string; email: string };
}

/** Register files. What the user can put right is a `Refusal`, with the code `conflict` for a row edited meanwhile. */
export interface RegisterPort {
  read(place: RegisterPlace): Promise<Table>;
  /** Makes all of the changes or none, and leaves every other byte as it was. */
  write(place: RegisterPlace, changes: RowChange[], note: CommitNote): Promise<Written>;
  /** After a crash: null if the changes are not in the file, or else it finishes the commit. */
  recover(place: RegisterPlace, changes: RowChange[], note: CommitNote): Promise<Written | null>;
}

/** What the `ref` of a finished `update-record` step says. */
export const writtenIn = (ref: string | undefined): Written => (ref ? JSON.parse(ref) : { rows: [] });
