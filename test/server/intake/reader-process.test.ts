import { expect, onTestFinished, test } from 'vitest';
import { readerProcess } from '../../../server/intake/reader-process.ts';

function open(rest) {
  const reader = readerProcess({ module: new URL('./answering-child.js', import.meta.url), rest });
  onTestFinished(() => reader.close());
  return reader;
}

test('the reading process ends when no mail comes, and the next mail starts another', async () => {
  const reader = open(50);
  const [{ pid }, second] = await Promise.all([reader.read({}), reader.read({})]);
  expect(second.pid).toBe(pid);
  await expect
    .poll(
      () =>
        Promise.resolve(pid)
          .then((it) => process.kill(it, 0))
          .catch(() => false),
      { timeout: 5000 },
    )
    .toBe(false);
  expect((await reader.read({})).pid).not.toBe(pid);
});

test('only the mail that crashes the process is not analysed, and nothing is read after the close', async () => {
  const reader = open(60_000);
  const read = await Promise.all([{ crash: true }, {}, {}].map((request) => reader.read(request)));
  expect(read.map(({ unreadable }) => unreadable)).toEqual([
    'Radar failed while reading this message.',
    undefined,
    undefined,
  ]);
  const { pid } = await reader.read({});
  await reader.close();
  expect(() => process.kill(pid, 0)).toThrow();
  await expect(reader.read({})).rejects.toThrow('Stopped before');
});
