import { createLog } from '../log.ts';
import { readerPool } from './reader-pool.ts';
import type { Answered, Asked } from './reader-process.ts';

const pool = readerPool(createLog());

process.on('message', async ({ id, request }: Asked) => {
  const result = await pool.read(request);
  // A server that has gone needs no answer.
  process.send?.({ id, result } satisfies Answered, () => {});
});

// A terminal and systemd signal both processes, but the server has jobs to finish first.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGBREAK']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
if (!process.connected) process.exit();
