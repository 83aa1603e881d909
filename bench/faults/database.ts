import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startPostgres } from '../../scripts/postgres.js';

export type DatabaseName = 'SQLite' | 'PostgreSQL';

export interface Database {
  url?: string;
  /** Makes every write to its files fail, and gives the way to end that. */
  fillDisk(serverPid: number): Promise<() => Promise<void>>;
  /** Stops it as a crash would, and gives the way to start it again. */
  crash?(): () => Promise<void>;
  close(): void;
}

/** A limit on the size of files needs no privilege, but only Linux can put one on a running process. */
export const CAN_FILL_DISK = process.platform === 'linux';

async function limitFiles(pid: number, bytes: 0 | 'unlimited', owner?: { uid: number; gid: number }): Promise<void> {
  await promisify(execFile)('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`], { ...owner, cwd: '/' }).catch((error) => {
    if (!/No such process/.test(error.stderr)) throw error;
  });
}

const sqlite: Database = {
  async fillDisk(pid) {
    await limitFiles(pid, 0);
    return () => limitFiles(pid, 'unlimited');
  },
  close() {},
};

export async function openDatabase(name: DatabaseName): Promise<Database> {
  if (name === 'SQLite') return sqlite;
  const postgres = await startPostgres();
  if (!postgres) throw new Error('PostgreSQL is not installed.');
  return {
    url: postgres.url,
    // PostgreSQL panics when it cannot write its log, and stays down until it is started again.
    async fillDisk() {
      for (const pid of postgres.processes()) await limitFiles(pid, 0, postgres.owner);
      return async () => {
        postgres.crash();
        postgres.start();
      };
    },
    crash() {
      postgres.crash();
      return async () => postgres.start();
    },
    close: postgres.stop,
  };
}
