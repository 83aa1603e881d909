import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import { createPrivateFile, writePrivateFile } from '../secrets/private-file.ts';
import type { Authenticate } from './api.ts';

/** The data folder's secret, made on first use. Deleting the file signs every browser out. */
export async function installToken(folder: string): Promise<string> {
  const path = join(folder, 'token');
  const fresh = `${randomBytes(32).toString('base64url')}\n`;
  createPrivateFile(path, fresh);
  const stored = (await readFile(path, 'utf8')).trim();
  if (!stored) writePrivateFile(path, fresh);
  return stored || fresh.trim();
}

const hashed = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Whoever holds the token is the folder's owner. */
export const byInstallToken =
  (token: string, owner: () => Promise<string>): Authenticate =>
  async (given) => {
    if (timingSafeEqual(hashed(given), hashed(token))) return owner();
    throw new Refusal('unauthorised', 'The token is wrong. Open the address that Radar printed when it started.');
  };

/** Whoever holds it can read the data folder too, so they are its admin. */
export const adminByInstallToken = (token: string): Authenticate => byInstallToken(token, async () => 'owner');
