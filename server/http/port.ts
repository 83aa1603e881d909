import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { Refusal } from '../../core/errors.ts';

export interface PortOptions {
  host: string;
  port: number;
  /** Serve HTTPS with this certificate and key, both PEM. */
  tls?: { cert: string; key: string };
}

export interface Port {
  url: string;
  /** Takes no more connections, and resolves when the requests in hand are answered. */
  finish(): Promise<void>;
  /** Cuts them off. */
  close(): Promise<void>;
}

/** An idle connection outlasts the minute for which proxies keep theirs, or they would send into one that is closing. */
const TIMEOUTS = { headersTimeout: 30_000, requestTimeout: 120_000, keepAliveTimeout: 75_000 };

/** `flag` is how the user chooses another port. */
export async function openPort(app: RequestListener, { host, port, tls }: PortOptions, flag: string): Promise<Port> {
  const server = tls ? createTlsServer({ ...TIMEOUTS, cert: tls.cert, key: tls.key }) : createServer(TIMEOUTS);
  const sockets = new Set<Socket>();
  const inHand = new Set<ServerResponse>();
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  server.on('request', (request, response) => {
    inHand.add(response.once('close', () => inHand.delete(response)));
    if (!server.listening) response.setHeader('Connection', 'close');
    app(request, response);
  });
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? `it is in use. Choose another with ${flag}` : error.code;
    throw new Refusal('conflict', `Radar cannot listen on ${host}, port ${port}: ${cause}.`);
  });

  const closed = new Promise((resolve) => server.once('close', resolve));
  /** Browsers open connections ahead of need, and Node would wait for those too. */
  async function close(): Promise<void> {
    if (server.listening) server.close();
    for (const socket of sockets) socket.destroy();
    await closed;
  }
  async function finish(): Promise<void> {
    server.close();
    for (const response of inHand) if (!response.headersSent) response.setHeader('Connection', 'close');
    for (const response of inHand) await new Promise((resolve) => response.once('close', resolve));
    await close();
  }

  const { address, port: taken } = server.address() as AddressInfo;
  const local = tls ? 'https://localhost' : `http://${address === '::1' ? '[::1]' : '127.0.0.1'}`;
  return { url: `${local}:${taken}`, finish, close };
}
