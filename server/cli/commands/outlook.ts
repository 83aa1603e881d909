import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { PageOptions } from '../../http/headers.ts';
import { installToken } from '../../http/install-token.ts';
import { readerProcess } from '../../intake/reader-process.ts';
import { type LocalCertificate, localCertificate, trustCommand } from '../../outlook/certificate.ts';
import { manifestFor } from '../../outlook/manifest.ts';
import { Pairing } from '../../outlook/pairing.ts';
import { CODE_MINUTES } from '../../outlook/pairing-code.ts';
import { openDataFolder } from '../data-folder.ts';
import { systemZone } from '../identity.ts';
import { show } from '../output.ts';
import { runServer } from '../run-server.ts';

interface OutlookOptions extends PageOptions {
  data: string;
  port: number;
  json?: boolean;
}

const steps = (url: string, manifest: string, { path, fresh }: LocalCertificate): string => `Radar is at ${url}

1. Trust its certificate${fresh ? ', which is new' : ', unless you have already'}. It is good for localhost only. In another window, run:

     ${trustCommand(path, process.platform)}
${process.platform === 'linux' ? '\n   certutil comes with libnss3-tools or nss-tools.' : ''}
   Then restart the browser or Outlook. ${url} should open without a warning.

2. Add Radar to Outlook, once. Open https://aka.ms/olksideload and choose
   My add-ins > Add a custom add-in > Add from File:

     ${manifest}

3. Open a message, choose Radar under Apps or on the ribbon, and enter this code.
`;

const codeInWords = ({ code }: { code: string }): string =>
  `     ${code}    It works once, within ${CODE_MINUTES} minutes. Press Enter for a new one.`;

/** Serves the add-in to Outlook on this computer, with no app registration. */
export async function serveOutlook({ data, json, ...options }: OutlookOptions): Promise<void> {
  const radar = await openDataFolder(data, { reader: readerProcess() });
  const tls = await localCertificate(data, radar.clock());
  const { code, pair, authenticate } = new Pairing(radar, await installToken(data), systemZone());
  const { url } = await runServer(radar, {
    ...options,
    host: '127.0.0.1',
    tls,
    signIn: { way: 'pairing' },
    pair,
    authenticate,
    // Whoever could pair sits at this computer.
    identifyAdmin: authenticate,
  });

  const manifest = resolve(data, 'manifest.xml');
  await writeFile(manifest, manifestFor(new URL(url)));
  await show(json, { url, manifest, certificate: tls.path }, () => steps(url, manifest, tls));
  const showCode = (): Promise<void> => show(json, { code: code.renew() }, codeInWords);
  await showCode();
  createInterface({ input: process.stdin, terminal: false }).on('line', showCode);
}
