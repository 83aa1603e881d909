import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import { Refusal } from '../../core/errors.ts';
import type { Radar } from '../radar.ts';
import { api, type Doors } from './api.ts';
import { checkHostAndOrigin, replyWithError } from './guards.ts';
import { ownHeaders, type PageOptions } from './headers.ts';
import { outlookPages } from './outlook-pages.ts';
import { type Pair, pairingRoute } from './pair.ts';

export interface ServerOptions extends PageOptions, Doors {
  host: string;
  port: number;
  /** The address that users reach it by, when that is not loopback. */
  publicUrl?: URL;
  pair?: Pair;
  /** The folder of the built pages, for a server that runs from its sources. */
  pages?: string;
  /** Serve HTTPS with this certificate and key, both PEM. */
  tls?: { cert: string; key: string };
}

export interface Listening {
  url: string;
  close(): Promise<void>;
}

const PAGES = fileURLToPath(new URL('../../pages', import.meta.url));

function application(radar: Radar, options: ServerOptions): Express {
  const { publicUrl, pair, pages = PAGES } = options;
  return express()
    .get('/healthz', (_, response) => response.json({ ok: true }))
    .use(checkHostAndOrigin(publicUrl))
    .use(outlookPages(pages, options))
    .use(ownHeaders(options))
    .use('/api/v1', pairingRoute(pair))
    .use('/api/v1', api(radar, options))
    .use(express.static(pages))
    .use(replyWithError(radar.log));
}

export async function listen(radar: Radar, options: ServerOptions): Promise<Listening> {
  const { tls } = options;
  const app = application(radar, options);
  const server = (tls ? createTlsServer({ cert: tls.cert, key: tls.key }, app) : createServer(app)).listen(
    options.port,
    options.host,
  );
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.code;
    throw new Refusal('conflict', `Radar cannot listen on ${options.host}, port ${options.port}: ${cause}.`);
  });
  const { address, port } = server.address() as AddressInfo;
  const local = tls ? 'https://localhost' : `http://${address === '::1' ? '[::1]' : '127.0.0.1'}`;
  return {
    url: options.publicUrl?.origin ?? `${local}:${port}`,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
