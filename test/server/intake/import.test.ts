import { describe, expect, test } from 'vitest';
import { importExport } from '../../../server/intake/import.ts';
import { surveyExport } from '../../../server/intake/survey.ts';
import { writeMail } from '../cli/radar.ts';
import { DATABASES, openRadar, proposal, readMail, scratchFolder } from '../harness.ts';

/** More than one batch. Mail `at` is sent in minute `at`. */
const COUNT = 60;
const dateOf = (at) => new Date(Date.UTC(2025, 2, 4, 9, at)).toISOString();

const reader = {
  async read({ item }) {
    const at = Number(/(\d+)\.eml$/.exec(item.path)[1]);
    const proposals = [proposal({ description: `Ask ${at}`, confidence: at % 2 ? 0.95 : 0.7 })];
    return readMail({ messageId: `<${at}.eml@corp.example>`, sentAt: dateOf(at), proposals });
  },
  close: async () => {},
};

async function imported(database, { working }) {
  const folder = scratchFolder();
  for (let at = 0; at < COUNT; at += 1) writeMail(folder, `${at}.eml`, { date: dateOf(at), body: 'Hello' });
  const h = await openRadar({ database, reader });
  if (working) h.radar.runner.start();
  await importExport(h.space, await surveyExport([folder]), { all: true, onProgress() {}, onDamaged() {} });
  await h.radar.runner.settle();
  return h;
}

describe.each(DATABASES)('on %s', (database) => {
  test('the newest mail is read first, and the tasks are the same whether they are made meanwhile or after', async () => {
    const [meanwhile, after] = [await imported(database, { working: true }), await imported(database, {})];
    const [first] = await after.read.events.after(0, 1);
    expect((await after.read.mail.get(first.cause.message)).sentAt).toBe(dateOf(COUNT - 1));
    const tasksOf = async (h) => (await h.tasks()).map(({ description, state }) => `${description} ${state}`).sort();
    expect(await tasksOf(after)).toHaveLength(COUNT);
    expect(await tasksOf(meanwhile)).toEqual(await tasksOf(after));
  });
});
