import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../scripts/postgres.js';
import { type Entry, entriesOf, headerOf, writeArchive } from '../server/backup/archive.ts';
import { PACKAGE_ROOT } from '../server/package.ts';
import type { Benchmark } from './benchmark.ts';
import { runRadar, runtimes } from './radar-process.ts';

const FORMATS = join(PACKAGE_ROOT, 'test/server/backup/formats');
const SIZES = [10_000, 100_000];
const AT_A_TIME = 100;

/** The stored backup, with its messages copied until there are this many more. */
async function* grown(file: string, messages: number): AsyncGenerator<Entry> {
  const models = [];
  for await (const entry of entriesOf(file)) {
    if ('table' in entry && entry.table === 'mail') models.push(...entry.rows);
    yield entry;
  }
  for (let made = 0; made < messages; made += AT_A_TIME) {
    const rows = [];
    for (let at = made; at < made + AT_A_TIME; at++)
      rows.push({ ...models[at % models.length], id: `copy-${at}`, thread_id: `copy-${at}` });
    yield { table: 'mail', rows };
  }
}

export const benchmark: Benchmark = {
  about: '`radar restore` and `radar backup` of invented mail, on SQLite and PostgreSQL',
  async *run(options, scratch) {
    const stored = join(FORMATS, readdirSync(FORMATS).sort().at(-1) ?? '');
    const postgres = await startPostgres({ durable: true });
    if (!postgres) throw new Error('PostgreSQL is not installed.');
    try {
      for (const messages of SIZES) {
        const file = join(scratch, `${messages}.radar`);
        await writeArchive(file, await headerOf(stored), grown(stored, messages));
        for (const [database, url] of Object.entries({ SQLite: '', PostgreSQL: postgres.url })) {
          process.env.DATABASE_URL = url;
          for (const command of [['restore', file, '--replace'], ['backup']]) {
            const used = await runRadar([...command, '--data', join(scratch, database)], runtimes(options)[0]);
            yield {
              name: `${command[0]}, ${messages.toLocaleString('en')} messages, ${database}`,
              value: `${used.seconds.toFixed(1)} s, ${used.cpuSeconds.toFixed(1)} s of CPU, ${Math.round(used.peakMegabytes)} MB`,
            };
          }
        }
      }
    } finally {
      delete process.env.DATABASE_URL;
      postgres.stop();
    }
  },
};
