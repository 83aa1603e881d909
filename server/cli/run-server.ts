import { Refusal } from '../../core/errors.ts';
import { type Listening, listen, type ServerOptions } from '../http/server.ts';
import { type StopOptions, stopOnSignal } from '../operations/shutdown.ts';
import type { Radar } from '../radar.ts';
import type { ListenOptions } from './options.ts';
import { warn } from './output.ts';

export interface ServeOptions extends ListenOptions {
  data: string;
  me?: string[];
  json?: boolean;
}

/** Serves, and works in the background, until the process is told to stop. */
export async function runServer(radar: Radar, options: ServerOptions & StopOptions): Promise<Listening> {
  const { role = 'both' } = options;
  if (role !== 'both' && !radar.store.cluster.shared)
    throw new Refusal('invalid', `--role ${role} needs PostgreSQL, since SQLite has one server. Set DATABASE_URL.`);
  const server = await listen(radar, options);
  stopOnSignal(radar, server, options);
  if (server.metricsUrl) warn(`Metrics are at ${server.metricsUrl}`);
  await radar.resume();
  radar.runner.start(role);
  return server;
}
