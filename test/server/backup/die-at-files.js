// Preloaded into a restore, which is then killed just before its first file takes its place.
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';

const { rename } = files;
files.rename = async (from, to) => {
  if (String(from).endsWith('.restoring')) process.kill(process.pid, 'SIGKILL');
  await rename(from, to);
};
syncBuiltinESMExports();
