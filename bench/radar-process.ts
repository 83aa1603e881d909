import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Options } from './benchmark.ts';

export const RADAR = fileURLToPath(new URL('../dist/server/cli/main.js', import.meta.url));
const REPORT_USAGE = new URL('./report-usage.js', import.meta.url).href;
const NATIVE = 'onnxruntime-node';

/** What runs the sentence model. Radar takes onnxruntime-node wherever Node can find it, NODE_PATH included. */
export interface Runtime {
  name: 'WebAssembly' | typeof NATIVE;
  nodePath: string;
}

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** The first is what this installation uses by itself. */
export function runtimes({ native }: Options): [Runtime, ...Runtime[]] {
  const searched = createRequire(RADAR).resolve.paths(NATIVE) ?? [];
  if (searched.some((folder) => existsSync(join(folder, NATIVE)))) {
    return [{ name: NATIVE, nodePath: process.env.NODE_PATH ?? '' }];
  }
  const webAssembly = { name: 'WebAssembly', nodePath: '' } as const;
  if (native === undefined) return [webAssembly];
  const nodePath = resolve(native, 'node_modules');
  if (!existsSync(join(nodePath, NATIVE))) throw new Error(`${NATIVE} is not installed in ${native}.`);
  return [webAssembly, { name: NATIVE, nodePath }];
}

export interface RadarProcess {
  lines: AsyncIterable<string>;
  /** Rejects if the command failed. */
  ended: Promise<Usage>;
  stop(): void;
}

/** Starts the built `radar` command, as a user would. */
export function startRadar(args: string[], runtime: Runtime): RadarProcess {
  const began = performance.now();
  const child = spawn(process.execPath, ['--import', REPORT_USAGE, RADAR, ...args], {
    env: { ...process.env, NODE_PATH: runtime.nodePath },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [, output, warnings, usage] = child.stdio;
  if (!output || !warnings || !(usage instanceof Readable)) throw new Error('radar could not be started.');
  const ended = Promise.all([once(child, 'close'), text(warnings), text(usage)]).then(([[status], warned, used]) => {
    if (status !== 0) throw new Error(`radar ${args[0]} failed: ${warned.trim().split('\n').slice(-3).join(' ')}`);
    const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(used);
    return {
      seconds: (performance.now() - began) / 1000,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: (maxRSS * 1024) / 1e6,
    };
  });
  ended.catch(() => {}); // The caller hears of it after reading the lines.
  return { lines: createInterface({ input: output }), ended, stop: () => child.kill() };
}

/** Runs a command with `--json` to its end. The time counts from before the process starts. */
export async function runRadar(args: string[], runtime: Runtime): Promise<Usage & { lines: string[] }> {
  const radar = startRadar([...args, '--json'], runtime);
  const lines: string[] = [];
  for await (const line of radar.lines) lines.push(line);
  return { ...(await radar.ended), lines };
}
