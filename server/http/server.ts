import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import helmet from 'helmet';
import type { SignIn } from '../../core/api/sign-in.ts';
import { Refusal } from '../../core/errors.ts';
import type { Radar } from '../radar.ts';
import { type Authenticate, api } from './api.ts';
import { checkHostAndOrigin, replyWithError } from './guards.ts';

export interface ServerOptions {
  host: string;
  port: number;
  /** The address that users reach it by, when that is not loopback. */
  publicUrl?: URL;
  authenticate: Authenticate;
  /** With Entra, the pages call the origin of its `authority`, so `connect-src` must allow that. */
  signIn?: SignIn;
}

export interface Listening {
  url: string;
  close(): Promise<void>;
}

const PAGES = fileURLToPath(new URL('../../pages', import.meta.url));

const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"], // Fluent UI writes its styles at run time.
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'self'"],
};

function application(radar: Radar, { publicUrl, authenticate, signIn }: ServerOptions): Express {
  return express()
    .get('/healthz', (_, response) => response.json({ ok: true }))
    .use(checkHostAndOrigin(publicUrl))
    .use(
      helmet({
        contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
        strictTransportSecurity: false,
      }),
    )
    .use('/api/v1', api(radar, authenticate, signIn))
    .use(express.static(PAGES))
    .use(replyWithError(radar.log));
}

export async function listen(radar: Radar, options: ServerOptions): Promise<Listening> {
  const server = createServer(application(radar, options)).listen(options.port, options.host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.code;
    throw new Refusal('conflict', `Radar cannot listen on ${options.host}, port ${options.port}: ${cause}.`);
  });
  const { address, port } = server.address() as AddressInfo;
  return {
    url: options.publicUrl?.origin ?? `http://${address === '::1' ? '[::1]' : '127.0.0.1'}:${port}`,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
