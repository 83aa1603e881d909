import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { DAY } from '../../../core/time/instant.ts';
import { scratchFolder } from '../harness.ts';

/** A year-long RSA certificate with its key in the same file. */
export async function clientCertificate(daysLeft = 300) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Radar' }], {
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() + (daysLeft - 365) * DAY),
    notAfterDate: new Date(Date.now() + daysLeft * DAY),
  });
  const path = join(scratchFolder(), 'client.pem');
  writeFileSync(path, `${cert}\n${key}`);
  return { cert, path, env: { RADAR_CLIENT_SECRET: '', RADAR_CLIENT_CERTIFICATE: path } };
}
