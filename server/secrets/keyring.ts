import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG = { authTagLength: 16 };

export const newKey = (): string => randomBytes(KEY_BYTES).toString('base64');

const idOf = (key: Buffer): string => createHash('sha256').update(key).digest('hex').slice(0, 12);

/** Seals with its first key, and opens what any of them sealed. */
export class Keyring {
  private readonly current: Buffer;
  private readonly byId: Map<string, Buffer>;

  /** `text` holds keys in base64, between commas or on lines. `source` names it in an error. */
  constructor(text: string, source: string) {
    const keys = (text.match(/[^\s,]+/g) ?? []).map((key) => Buffer.from(key, 'base64'));
    if (!keys[0] || keys.some((key) => key.length !== KEY_BYTES)) {
      throw new Refusal(
        'invalid',
        `${source} must hold keys of 32 bytes in base64, as from "openssl rand -base64 32".`,
      );
    }
    this.current = keys[0];
    this.byId = new Map(keys.map((key) => [idOf(key), key]));
  }

  get size(): number {
    return this.byId.size;
  }

  /** The result opens only for the same `owner`, so it is of no use in someone else's row. */
  seal(secret: string, owner: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.current, nonce, TAG).setAAD(Buffer.from(owner));
    const parts = [nonce, Buffer.concat([cipher.update(secret), cipher.final()]), cipher.getAuthTag()];
    return [idOf(this.current), ...parts.map((part) => part.toString('base64url'))].join('.');
  }

  /** Null when its key is gone, or it has been altered. */
  open(sealed: string, owner: string): string | null {
    const [id = '', ...parts] = sealed.split('.');
    const [nonce, text, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    const key = this.byId.get(id);
    if (!key || !nonce || !text || !tag) return null;
    try {
      const decipher = createDecipheriv(CIPHER, key, nonce, TAG).setAAD(Buffer.from(owner)).setAuthTag(tag);
      return Buffer.concat([decipher.update(text), decipher.final()]).toString();
    } catch {
      return null;
    }
  }
}
