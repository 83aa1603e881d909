import { join } from 'node:path';
import type { Benchmark } from './benchmark.ts';
import { copyMailbox, mailFiles, ownerFlags } from './mailbox.ts';
import { runRadar, runtimes } from './radar-process.ts';

const LIMIT_MEGABYTES = 900;

export const benchmark: Benchmark = {
  about: 'peak resident memory of the whole process, at one and at ten times the mailbox',
  async *run(options, scratch) {
    for (const copies of [1, 10]) {
      const mailbox = join(scratch, `mail-${copies}`);
      copyMailbox(options, copies, mailbox);
      const messages = copies * mailFiles(options).length;
      for (const command of [['extract'], ['import', '--all', '--data', join(scratch, `data-${copies}`)]]) {
        const [runtime] = runtimes(options);
        const { peakMegabytes, seconds } = await runRadar([...command, mailbox, ...ownerFlags(options)], runtime);
        yield {
          name: `radar ${command[0]}, ${messages} messages, ${runtime.name}`,
          value: `${peakMegabytes.toFixed(0)} MB, in ${seconds.toFixed(0)} s`,
          target: { text: `under ${LIMIT_MEGABYTES} MB`, met: peakMegabytes < LIMIT_MEGABYTES },
        };
      }
    }
  },
};
