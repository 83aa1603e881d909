import { expect, onTestFinished, test } from 'vitest';
import { readerPool } from '../../../server/intake/reader-pool.ts';
import { createLog } from '../../../server/log.ts';

function openPool(seconds) {
  const pool = readerPool(createLog('silent'), { module: new URL('./troubled-worker.js', import.meta.url), seconds });
  onTestFinished(pool.close);
  return { close: pool.close, read: (...sources) => sources.map((source) => pool.read({ item: { source } })) };
}

test('a message that hangs is not analysed, and those that waited behind it are read', async () => {
  const late = { source: 'hang', unreadable: 'Reading this message took too long.' };
  expect(await Promise.all(openPool(5).read('hang', 'hang', 'fine'))).toEqual([late, late, { source: 'fine' }]);
});

test('a message that ends its worker is not analysed, and one without even an envelope is damaged', async () => {
  const cause = 'Radar failed while reading this message.';
  expect(await Promise.all(openPool().read('crash', 'hopeless', 'fine'))).toEqual([
    { source: 'crash', unreadable: cause },
    { source: 'hopeless', cause },
    { source: 'fine' },
  ]);
});

test('a stop blames no message, so a second run reads them all', async () => {
  const { read, close } = openPool();
  await Promise.all(read('fine'));
  const results = Promise.allSettled(read('hang', 'hang', 'fine'));
  await new Promise(setImmediate);
  await close();
  for (const { reason } of await results) expect(reason.message).toContain('Run it again');
});
