import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Benchmark } from './benchmark.ts';
import { SimulatedUser } from './learning/simulated-user.ts';
import { runRadar, runtimes } from './radar-process.ts';
import { median, repeated } from './statistics.ts';

const MEGABYTE = 2 ** 20;
const LIMIT_SECONDS = 2;

/** Each repeats a piece until it has the size. Every sentence is an ask, which is the most work for the extractors. */
const BODIES: Record<string, { type: string; bytes: number; piece(sentence: string): string }> = {
  'one sentence, for the start-up alone': { type: 'plain', bytes: 1, piece: (sentence) => sentence },
  '1 MB of paragraphs': { type: 'plain', bytes: MEGABYTE, piece: (sentence) => `${sentence}\n\n` },
  '1 MB on one line, unpunctuated': { type: 'plain', bytes: MEGABYTE, piece: (it) => `${it.slice(0, -1)} ` },
  '1 MB, mostly spaces': { type: 'plain', bytes: MEGABYTE, piece: (sentence) => sentence.padEnd(50_000) },
  '1 MB of quoted replies': {
    type: 'plain',
    bytes: MEGABYTE,
    piece: (sentence) =>
      `${sentence}\n\nFrom: Bo Tran\nSent: Monday, March 1, 2027 9:00 AM\nTo: Ada\nSubject: Plans\n\n`,
  },
  '1 MB of HTML': {
    type: 'html',
    bytes: MEGABYTE,
    piece: (sentence) => `<table><tr><td style="color:#222"><p><span>${sentence}</span></p></td></tr></table>\n`,
  },
};

export const benchmark: Benchmark = {
  about: '`radar extract` on one very long message, from the start of the process to its end',
  async *run(options, scratch) {
    const file = join(scratch, 'long.eml');
    const headers = 'From: bo@corp.example\nTo: ada@corp.example\nDate: Thu, 4 Mar 2027 09:00:00 +0000\nSubject: Plans';
    for (const [name, { type, bytes, piece }] of Object.entries(BODIES)) {
      const writer = new SimulatedUser(1);
      let body = '';
      while (body.length < bytes) body += piece(writer.nextAsk().sentence);
      writeFileSync(file, `${headers}\nContent-Type: text/${type}; charset=utf-8\n\n${body}`);

      const command = ['extract', file, '--me', 'ada@corp.example', '--tz', 'UTC'];
      const runs = await repeated(options.runs, () => runRadar(command, runtimes(options)[0]));
      const seconds = median(runs.map((run) => run.seconds));
      const cpu = median(runs.map((run) => run.cpuSeconds));
      const { status, reason } = JSON.parse(runs[0]?.lines[0] ?? '{}');
      yield {
        name,
        value: `${seconds.toFixed(2)} s (${cpu.toFixed(2)} s of CPU), ${status}${status === 'analysed' && reason ? ' in part' : ''}`,
        target: { text: `under ${LIMIT_SECONDS} s`, met: seconds < LIMIT_SECONDS },
      };
    }
  },
};
