import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePort, ordinaryUser } from './throw-away.js';

const DEBIAN = '/usr/lib/postgresql';

/** @returns {string | undefined} */
function programFolder() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const folders = [...debian, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.find((folder) => ['postgres', 'postgres.exe'].some((name) => existsSync(join(folder, name))));
}

/** Starts a throw-away PostgreSQL on loopback, if one is installed. Only a `durable` one syncs to disk. */
export async function startPostgres({ durable = false } = {}) {
  const programs = programFolder();
  if (!programs) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'radar-postgres-'));
  const user = ordinaryUser();
  if (user) chownSync(folder, user.uid, user.gid);
  /** @type {(program: string, ...args: string[]) => void} */
  const run = (program, ...args) => {
    execFileSync(join(programs, program), ['-D', folder, ...args], { ...user, cwd: folder, stdio: 'ignore' });
  };

  const port = await freePort();
  run('initdb', '--username=radar', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  const start = () =>
    run('pg_ctl', 'start', '--wait', '-o', `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=${durable}`);
  const pidFile = join(folder, 'postmaster.pid');
  const crash = () => {
    try {
      run('pg_ctl', 'stop', '--mode=immediate');
    } catch (error) {
      if (existsSync(pidFile)) throw error; // Otherwise it was down already.
    }
  };
  start();
  return {
    url: `postgres://radar@127.0.0.1:${port}/postgres`,
    owner: user,
    start,
    crash,
    /** On Linux: the ids of its processes. */
    processes: () => {
      const pid = Number.parseInt(readFileSync(pidFile, 'utf8'), 10);
      const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8');
      return [pid, ...children.trim().split(/\s+/).map(Number)];
    },
    stop: () => {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
