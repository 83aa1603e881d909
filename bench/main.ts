import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../core/errors.ts';
import type { Benchmark, Figure, Options } from './benchmark.ts';

/** To add a benchmark, write a file that exports `benchmark` and list it here. */
const BENCHMARKS: Record<string, () => Promise<{ benchmark: Benchmark }>> = {
  extraction: () => import('./extraction.ts'),
  memory: () => import('./memory.ts'),
  'extraction-memory': async () => ({ benchmark: (await import('./memory.ts')).ofExtraction }),
  idle: () => import('./idle.ts'),
  'large-body': () => import('./large-body.ts'),
  latency: () => import('./latency.ts'),
  organisation: () => import('./organisation.ts'),
  pane: () => import('./pane.ts'),
  backup: () => import('./backup.ts'),
  simulate: () => import('./simulate.ts'),
  briefings: () => import('./briefings.ts'),
  learning: () => import('./learning/index.ts'),
  priorities: () => import('./priorities.ts'),
  'meeting-search': () => import('./meeting-search.ts'),
  'meeting-taste': () => import('./meeting-taste.ts'),
  rules: () => import('./rules.ts'),
  crisis: () => import('./crisis/index.ts'),
  corrections: () => import('./corrections/index.ts'),
  reminders: () => import('./reminders.ts'),
  faults: () => import('./faults/index.ts'),
  interruptions: () => import('./interruptions.ts'),
};

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

function print({ name, value, target }: Figure): void {
  const verdict = target ? `  [${target.met ? 'met' : 'MISSED'}: ${target.text}]` : '';
  console.log(`  ${name.padEnd(44)} ${value}${verdict}`);
}

/** True if it ran and met its targets. */
async function measure(name: string, benchmark: Benchmark, options: Options): Promise<boolean> {
  console.log(`\n${name}: ${benchmark.about} (load average before it: ${loadavg()[0]?.toFixed(1)})`);
  const scratch = mkdtempSync(join(tmpdir(), 'radar-bench-'));
  try {
    let met = true;
    for await (const figure of benchmark.run(options, scratch)) {
      print(figure);
      met &&= figure.target?.met ?? true;
    }
    return met;
  } catch (error) {
    console.error(`  Not measured. ${messageOf(error)}`);
    return false;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const program = new Command('npm run bench --')
  .description('Measures Radar. Exits with 1 if a target is missed or a benchmark cannot run.')
  .addArgument(new Argument('[names...]', 'the benchmarks to run; all if none').choices(Object.keys(BENCHMARKS)))
  .option('--mailbox <folder>', 'a folder of .eml files', '../shared/data/mailbox')
  .option('--me <address>', "the mailbox's owner", 'rick.buy@enron.com')
  .option('--tz <zone>', "the owner's time zone", 'America/Chicago')
  .option('--data <folder>', 'a data folder into which `radar import --all` has already read the mailbox')
  .option('--native <folder>', 'a folder in which onnxruntime-node is installed, to measure with it too')
  .option('--mailboxes <count>', 'how many mailboxes the organisation has', count, 1000)
  .option('--runs <count>', 'how many runs a timing is the median of', count, 3)
  .option('--first-seed <number>', 'the first simulated user', count, 1)
  .option('--seeds <count>', 'how many simulated users', count, 40)
  .option('--kills <count>', 'how often the server is killed, half on each database', count, 200)
  .parse();

// No benchmark may write to a developer's own database.
delete process.env.DATABASE_URL;

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model.trim()}`);
for (const [name, load] of Object.entries(BENCHMARKS)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  if (!(await measure(name, (await load()).benchmark, program.opts<Options>()))) process.exitCode = 1;
}
