import type { Damaged } from '../../core/message.ts';
import { Unreadable } from '../formats/limits.ts';

const NO_PERMISSION = 'Radar has no permission to read it';
const MISSING = 'There is no such file or folder';

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EBUSY: 'Another program has the file locked. Close it and try again',
  ELOOP: 'The link leads back to itself',
};

export function damaged(source: string, error: unknown): Damaged {
  if (error instanceof Unreadable) return { source, cause: error.message };
  const known = error instanceof Error && 'code' in error && SYSTEM_CAUSES[String(error.code)];
  return { source, cause: known || `It could not be read: ${error instanceof Error ? error.message : error}` };
}
