import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Storage } from '../../core/ports/storage.ts';
import { writePrivateFile } from '../secrets/private-file.ts';

export function storageIn(folder: string): Storage {
  const pathOf = (name: string): string => resolve(folder, name);
  return {
    pathOf,
    read: (name) => (existsSync(pathOf(name)) ? readFileSync(pathOf(name), 'utf8') : undefined),
    write(name, text) {
      mkdirSync(dirname(pathOf(name)), { recursive: true, mode: 0o700 });
      writePrivateFile(pathOf(name), text);
    },
    remove: (name) => rmSync(pathOf(name), { force: true }),
  };
}
