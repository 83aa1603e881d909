import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { generate } from 'selfsigned';
import { DAY, elapsed, type Instant, later, toInstant } from '../../core/time/instant.ts';

/** macOS refuses a server certificate that lasts longer than 825 days. */
const LIFETIME = 800 * DAY;
const RENEW_WITHIN = 14 * DAY;

export interface LocalCertificate {
  cert: string;
  key: string;
  /** The file to trust. */
  path: string;
  /** It was made just now, so nothing trusts it yet. */
  fresh: boolean;
}

function isUsable(cert: string, key: string, now: Instant): boolean {
  try {
    const parsed = new X509Certificate(cert);
    return parsed.checkPrivateKey(createPrivateKey(key)) && elapsed(now, toInstant(parsed.validTo)) > RENEW_WITHIN;
  } catch {
    return false;
  }
}

/** The data folder's certificate. It names localhost alone and can sign no other, so trusting it opens no other site. */
export async function localCertificate(folder: string, now: Instant): Promise<LocalCertificate> {
  const [path, keyPath] = [resolve(folder, 'localhost.crt'), resolve(folder, 'localhost.key')];
  const stored = (file: string): Promise<string> => readFile(file, 'utf8').catch(() => '');
  const [cert, key] = [await stored(path), await stored(keyPath)];
  if (isUsable(cert, key, now)) return { cert, key, path, fresh: false };

  const made = await generate([{ name: 'commonName', value: 'Radar on localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(later(now, -DAY)),
    notAfterDate: new Date(later(now, LIFETIME)),
    extensions: [
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: [{ type: 2, value: 'localhost' }] },
    ],
  });
  await writeFile(keyPath, made.private, { mode: 0o600 });
  await writeFile(path, made.cert);
  return { cert: made.cert, key: made.private, path, fresh: true };
}

/** Chrome on Linux has moved its store, and reads the old place if it exists. Making that would hide the new one. */
const CHROME_STORE = '"sql:$(ls -dU ~/.pki/nssdb ~/.local/share/pki/nssdb 2>/dev/null | head -1)"';

/** The command by which the user trusts the certificate, for their own account only. Radar never runs it. */
export function trustCommand(path: string, platform: NodeJS.Platform): string {
  if (platform === 'win32') return `certutil -user -addstore Root "${path}"`;
  const quoted = `'${path.replaceAll("'", `'\\''`)}'`;
  return platform === 'darwin'
    ? `security add-trusted-cert -p ssl -k ~/Library/Keychains/login.keychain-db ${quoted}`
    : `certutil -d ${CHROME_STORE} -A -t P,, -n Radar -i ${quoted}`;
}
