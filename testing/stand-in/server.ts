import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { type Clock, systemClock } from '../../core/time/instant.ts';
import { trustedCertificate } from './certificate.ts';
import type { Identify } from './graph/access.ts';
import { GraphStandIn } from './graph/index.ts';

export type { Caller, Identify } from './graph/access.ts';

export interface StandInOptions {
  /** Checks bearer tokens. It can be set later, as `graph.identify`. Without it, use `graph.tokenFor`. */
  identify?: Identify;
  clock?: Clock;
}

/**
 * Microsoft's cloud on loopback: Graph under `/v1.0`, and whatever is mounted on `app`. This process trusts it,
 * and so does one that is started with `env`. `graph.addUser({ email, name, id? })` makes a mailbox.
 */
export async function startStandIn({ identify, clock = systemClock }: StandInOptions = {}) {
  const certificate = await trustedCertificate();
  const folder = mkdtempSync(join(tmpdir(), 'radar-stand-in-'));
  const caFile = join(folder, 'certificate.pem');
  writeFileSync(caFile, certificate.cert);

  const graph = new GraphStandIn(clock);
  if (identify) graph.identify = identify;
  const aheadOfGraph = express.Router();
  const app = express().set('etag', false).use('/v1.0', aheadOfGraph, graph.router);
  const server = createServer(certificate, app).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    app,
    aheadOfGraph,
    server,
    graph,
    certificate,
    caFile,
    env: { NODE_EXTRA_CA_CERTS: caFile },
    async close(): Promise<void> {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;
