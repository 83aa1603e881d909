import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Authenticate } from './api.ts';

/** The data folder's secret, made on first use. Deleting the file signs every browser out. */
export async function installToken(folder: string): Promise<string> {
  const path = join(folder, 'token');
  const stored = (await readFile(path, 'utf8').catch(() => '')).trim();
  if (stored) return stored;
  const token = randomBytes(32).toString('base64url');
  await writeFile(path, `${token}\n`, { mode: 0o600 });
  return token;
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
