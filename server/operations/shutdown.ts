import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT } from '../cli/options.ts';
import type { Listening } from '../http/server.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';

export interface StopOptions {
  /** How long to go on serving once not ready, for a load balancer to notice. */
  drainSeconds?: number;
  /** How long the requests and jobs in hand then have. */
  stopSeconds?: number;
}

/** Windows has no SIGTERM. It sends SIGBREAK for Ctrl+Break, and SIGHUP when the window is closed. */
const SIGNALS = ['SIGINT', ...(process.platform === 'win32' ? ['SIGBREAK', 'SIGHUP'] : ['SIGTERM'])];

/** Under npm one Ctrl+C arrives twice: from the terminal, and passed on. */
const ECHO = 200;

/** Ends the process in good order at the first signal, and at once at the second. Work that is cut off runs again. */
export function stopOnSignal(radar: Radar, server: Listening, options: StopOptions): void {
  const { drainSeconds = 0, stopSeconds = 25 } = options;
  let first: { signal: string; at: number } | undefined;

  function giveUp(cause: string, details = {}): never {
    radar.log.warn(details, `${cause} Unfinished work will be done at the next start.`);
    process.exit(EXIT.failed);
  }

  async function stop(): Promise<void> {
    server.stopBeingReady();
    await sleep(drainSeconds * 1000);
    setTimeout(() => giveUp(`Radar did not stop within ${stopSeconds} s.`), stopSeconds * 1000);
    await Promise.all([server.finish(), radar.runner.stop()]);
    await radar.close();
    process.exit();
  }

  for (const signal of SIGNALS) {
    process.on(signal, () => {
      const at = performance.now();
      if (!first) {
        first = { signal, at };
        stop().catch((error) => giveUp('Radar failed while stopping.', loggable(error)));
      } else if (signal !== first.signal || at - first.at > ECHO) giveUp('Radar was told again to stop.');
    });
  }
}
