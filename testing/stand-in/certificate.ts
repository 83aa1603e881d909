import { globalAgent } from 'node:https';
import { generate } from 'selfsigned';
import { Agent, setGlobalDispatcher } from 'undici';

async function makeCertificate() {
  const altNames = [
    { type: 2 as const, value: 'localhost' },
    { type: 7 as const, ip: '127.0.0.1' },
  ];
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Radar stand-in' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames },
    ],
  });
  setGlobalDispatcher(new Agent({ connect: { ca: cert } }));
  globalAgent.options.ca = cert;
  return { cert, key };
}

let made: ReturnType<typeof makeCertificate> | undefined;

/** One certificate for loopback. From then on it is the only one that `fetch` and `https` trust in this process. */
export function trustedCertificate() {
  made ??= makeCertificate();
  return made;
}
