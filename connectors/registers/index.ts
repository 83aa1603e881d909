import pLimit from 'p-limit';
import type { RegisterPort } from '../../core/ports/registers.ts';
import { locateRows } from '../../core/register.ts';
import { confine, explain, readBytes, replaceFile } from './file.ts';
import { commitChange } from './git.ts';
import { formatOf, rewrite, tableIn } from './rewrite.ts';

/** Users may share a file or a checkout. */
const oneAtATime = pLimit(1);

const read: RegisterPort['read'] = async (place) => {
  const file = await confine(place);
  return tableIn(await readBytes(file), formatOf(file));
};

const write: RegisterPort['write'] = async (place, changes, note) => {
  const file = await confine(place);
  const [format, before] = [formatOf(file), await readBytes(file)];
  const { bytes, rows } = rewrite(before, format, changes);
  await replaceFile(file, before, bytes);
  return { rows, ...(await commitChange(file, (old) => rewrite(old, format, changes).bytes, note)) };
};

const recover: RegisterPort['recover'] = async (place, changes, note) => {
  const file = await confine(place);
  const { rows } = await read(place);
  const inverse = changes.map(({ before, after }) => ({ before: after, after: before }));
  const isDone =
    locateRows(rows, changes).every((at) => at === null || at < 0) && !locateRows(rows, inverse).includes(-1);
  if (!isDone) return null;
  const git = await commitChange(file, (old) => rewrite(old, formatOf(file), changes).bytes, note);
  return { rows: changes.map(({ at }) => ({ at })), ...git };
};

/** CSV, JSON and YAML files on the server's disk. */
export const registerFiles: RegisterPort = {
  read: (place) => read(place).catch(explain),
  write: (...call) => oneAtATime(write, ...call).catch(explain),
  recover: (...call) => oneAtATime(recover, ...call).catch(explain),
};
