import { join } from 'node:path';
import type { Benchmark } from './benchmark.ts';
import { copyMailbox, mailFiles, ownerFlags } from './mailbox.ts';
import { runRadar, runtimes, type Usage } from './radar-process.ts';

const LIMIT_MEGABYTES = 900;
const COPIES = 10;
/** Growth counts as linear, and memory as flat, within this factor. */
const LEEWAY = 1.2;

const growthOf = (command: 'import' | 'extract'): Benchmark => ({
  about: `time and peak resident memory of \`radar ${command}\`, at one and at ten times the mailbox`,
  async *run(options, scratch) {
    const [runtime] = runtimes(options);
    let single: Usage | undefined;
    for (const copies of [1, COPIES]) {
      const mailbox = join(scratch, `mail-${copies}`);
      copyMailbox(options, copies, mailbox);
      const flags = command === 'import' ? ['--all', '--data', join(scratch, `data-${copies}`)] : [];
      const usage = await runRadar([command, mailbox, ...flags, ...ownerFlags(options)], runtime);
      const { peakMegabytes, seconds, cpuSeconds } = usage;
      yield {
        name: `${copies * mailFiles(options).length} messages, ${runtime.name}`,
        value: `${peakMegabytes.toFixed(0)} MB, in ${seconds.toFixed(0)} s (${cpuSeconds.toFixed(0)} s of CPU)`,
        target: { text: `under ${LIMIT_MEGABYTES} MB`, met: peakMegabytes < LIMIT_MEGABYTES },
      };
      if (single) {
        for (const [name, growth, most] of [
          ['time', seconds / single.seconds, COPIES * LEEWAY],
          ['CPU time', cpuSeconds / single.cpuSeconds, COPIES * LEEWAY],
          ['memory', peakMegabytes / single.peakMegabytes, LEEWAY],
        ] as const) {
          const target = { text: `under ${most} times`, met: growth < most };
          yield { name: `growth in ${name}`, value: `${growth.toFixed(2)} times`, target };
        }
      }
      single = usage;
    }
  },
});

export const benchmark = growthOf('import');
export const ofExtraction = growthOf('extract');
