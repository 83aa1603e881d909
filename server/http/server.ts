import { setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import type { Metrics } from '../operations/metrics.ts';
import type { Radar } from '../radar.ts';
import type { Role } from '../work/runner.ts';
import { type ApiOptions, api } from './api.ts';
import { checkHostAndOrigin, replyWithError } from './guards.ts';
import { ownHeaders, type PageOptions } from './headers.ts';
import { outlookPages } from './outlook-pages.ts';
import { openPort, type Port, type PortOptions } from './port.ts';
import { probes } from './probes.ts';

export interface ServerOptions extends PageOptions, ApiOptions, PortOptions {
  /** The address that users reach it by, when that is not loopback. */
  publicUrl?: URL;
  /** The proxies whose X-Forwarded-For is believed. */
  trustProxy?: string[];
  /** A worker answers only the routes that say how it is. */
  role?: Role;
  /** The folder of the built pages, for a server that runs from its sources. */
  pages?: string;
  /** Metrics have a port of their own, so that no proxy passes them on by mistake. */
  metricsPort?: number;
  metricsHost?: string;
}

export interface Listening extends Port {
  metricsUrl?: string;
  stopBeingReady(): void;
}

const PAGES = fileURLToPath(new URL('../../pages', import.meta.url));

interface Signals {
  stopping: AbortSignal;
  finishing: AbortSignal;
}

function application(radar: Radar, options: ServerOptions, signals: Signals, metrics?: Metrics): Express {
  const { publicUrl, trustProxy = ['loopback'], pages = PAGES } = options;
  const app = express().set('trust proxy', trustProxy).disable('x-powered-by');
  if (metrics) app.use(metrics.timing);
  return app
    .use(probes(radar, signals.stopping))
    .use((_, response, next) => (options.role === 'worker' ? response.sendStatus(404) : next()))
    .use(checkHostAndOrigin(publicUrl))
    .use(outlookPages(pages, options))
    .use(ownHeaders(options))
    .use('/api/v1', api(radar, options, signals.finishing))
    .use(express.static(pages))
    .use(replyWithError(radar));
}

export async function listen(radar: Radar, options: ServerOptions): Promise<Listening> {
  const { metricsPort, metricsHost = '127.0.0.1' } = options;
  const [stopping, finishing] = [new AbortController(), new AbortController()];
  setMaxListeners(0, finishing.signal);
  const signals = { stopping: stopping.signal, finishing: finishing.signal };

  const metrics = metricsPort === undefined ? undefined : (await import('../operations/metrics.ts')).measure(radar);
  const main = await openPort(application(radar, options, signals, metrics), options, '--port');
  const side =
    metrics &&
    (await openPort(
      express().use(probes(radar, signals.stopping)).get('/metrics', metrics.scrape).use(replyWithError(radar)),
      { host: metricsHost, port: metricsPort ?? 0 },
      '--metrics-port',
    ).catch((error) => main.close().then(() => Promise.reject(error))));

  return {
    url: options.publicUrl?.origin ?? main.url,
    metricsUrl: side && `${side.url}/metrics`,
    stopBeingReady: () => stopping.abort(),
    finish: async () => {
      stopping.abort();
      finishing.abort();
      await main.finish();
      await side?.finish();
    },
    close: async () => {
      await main.close();
      await side?.close();
    },
  };
}
