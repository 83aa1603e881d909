import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Refusal } from '../../core/errors.ts';

type FileVariable = `RADAR_${'CLIENT' | 'TLS'}_${'CERTIFICATE' | 'KEY'}` | 'RADAR_CA_FILE';
type Variables = Partial<Record<FileVariable | 'RADAR_CLIENT_SECRET', string>>;

export interface KeyPair {
  certificate: X509Certificate;
  /** The certificate's file, which may go on with its chain. */
  chain: string;
  key: KeyObject;
}

/** How Radar proves to Entra that it is the app. */
export type Credential = { secret: string } | KeyPair;

function readPem<Value>(variables: Variables, name: FileVariable, what: string, parse: (pem: string) => Value): Value {
  const path = variables[name] ?? '';
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const fault = syscall ? `cannot be read (${code})` : `holds no ${what} in PEM form`;
    if (/-----BEGIN|[\w+]{60}/.test(path))
      throw new Refusal('invalid', `${name}: Give a file's path, not its contents.`);
    throw new Refusal('invalid', `${name}: ${path} ${fault}.`);
  }
}

const readCertificate = (variables: Variables, name: FileVariable): Omit<KeyPair, 'key'> =>
  readPem(variables, name, 'certificate', (chain) => ({ chain, certificate: new X509Certificate(chain) }));

/** Without a file of its own, the key is in the certificate's. */
function readKeyPair(variables: Variables, certificateName: FileVariable, keyName: FileVariable): KeyPair {
  const { certificate, chain } = readCertificate(variables, certificateName);
  const holder = variables[keyName] ? keyName : certificateName;
  const key = readPem(variables, holder, 'unencrypted private key', (pem) => createPrivateKey(pem));
  if (!certificate.checkPrivateKey(key)) {
    throw new Refusal('invalid', `The key in ${holder} does not belong to the certificate in ${certificateName}.`);
  }
  return { certificate, chain, key };
}

export const keyAsPem = ({ key }: KeyPair): string => key.export({ type: 'pkcs8', format: 'pem' }).toString();

export function readCredential(variables: Variables): Credential {
  const secret = variables.RADAR_CLIENT_SECRET;
  if (Boolean(secret) === Boolean(variables.RADAR_CLIENT_CERTIFICATE)) {
    throw new Refusal('invalid', 'Set one of RADAR_CLIENT_SECRET and RADAR_CLIENT_CERTIFICATE.');
  }
  if (secret) return { secret };
  const pair = readKeyPair(variables, 'RADAR_CLIENT_CERTIFICATE', 'RADAR_CLIENT_KEY');
  if (pair.key.asymmetricKeyType === 'rsa') return pair;
  throw new Refusal('invalid', 'RADAR_CLIENT_CERTIFICATE: Entra takes only RSA certificates.');
}

/** Undefined when a reverse proxy serves HTTPS. */
export function readServerCertificate(variables: Variables): KeyPair | undefined {
  if (variables.RADAR_TLS_CERTIFICATE) return readKeyPair(variables, 'RADAR_TLS_CERTIFICATE', 'RADAR_TLS_KEY');
  if (variables.RADAR_TLS_KEY) throw new Refusal('invalid', 'RADAR_TLS_KEY needs RADAR_TLS_CERTIFICATE beside it.');
}

export const readAuthorities = (variables: Variables): string | undefined =>
  variables.RADAR_CA_FILE && readCertificate(variables, 'RADAR_CA_FILE').chain;
