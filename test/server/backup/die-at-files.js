// Preloaded into a restore, which is then killed just before its first file takes its place.
import files from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { renameSync } = files;
files.renameSync = (from, to) => {
  if (String(from).endsWith('.restoring')) process.kill(process.pid, 'SIGKILL');
  renameSync(from, to);
};
syncBuiltinESMExports();
