import { expect, test } from 'vitest';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { messageView } from '../../../server/http/routes/mail.ts';
import { inlineReader } from '../../../server/intake/read-mail.ts';
import { fetchNow, requestSync } from '../../../server/intake/sync.ts';
import { openConnected, POLL } from '../connected.ts';
import { DATABASES, START } from '../harness.ts';
import { serve } from '../http/client.ts';

const statusOf = async (h) => {
  const { call } = await serve(h);
  return async () => (await call('GET /status')).body;
};

test('a mail that arrives becomes a task through the real extractors', async () => {
  const { h, start, poll, fromBo } = await openConnected({ reader: inlineReader });
  await start();
  fromBo('Could you send me the floor plan by Friday?', { subject: 'Floor plan' });
  await poll();
  expect(await h.tasks()).toMatchObject([{ type: 'request', originator: 'bo@corp.example' }]);
});

async function syncMany(oneIn) {
  const { h, graph, ada, start, poll, fromBo } = await openConnected();
  ada.addFolder('Projects', 'inbox');
  const folders = ['inbox', 'inbox', 'archive', 'Projects', 'inbox', 'inbox', 'sentitems'];
  for (let number = 0; number < 2000; number += 1) {
    const text = number % 5 === 0 ? `Please send report ${number}` : `Note ${number}`;
    fromBo(text, { at: later(START, -number * MINUTE) }, folders[number % folders.length]);
  }
  Object.assign(graph.faults, { oneIn, repeats: oneIn > 0, latency: 1 });
  await start();
  await poll();
  const tasks = (await h.tasks()).map(({ description, state, sourceId }) => [description, state, Boolean(sourceId)]);
  return { tasks: tasks.sort(), mail: await h.read.mail.count({}), peak: ada.load.peak, faults: graph.faults.count };
}

test('2,000 messages with a fault on one request in ten end as they do without, never above four at once', async () => {
  const [calm, stormy] = await Promise.all([syncMany(0), syncMany(10)]);
  expect([calm.mail, calm.tasks.length, calm.faults]).toEqual([2000, 400, 0]);
  expect([stormy.mail, stormy.tasks]).toEqual([2000, calm.tasks]);
  expect(stormy.faults).toBeGreaterThan(200);
  expect(Math.max(calm.peak, stormy.peak)).toBeLessThanOrEqual(4);
}, 300_000);

test('revoked consent asks for sign-in for as long as it lasts, and then nothing is lost', async () => {
  const { h, graph, start, fromBo } = await openConnected();
  const status = await statusOf(h);
  await start();
  graph.faults.revoked = true;
  fromBo('Please call');
  await h.wait(9 * HOUR);
  expect(await status()).toMatchObject({ lastReadAt: START, parked: [], problem: { signInNeeded: true } });
  graph.faults.revoked = false;
  await h.wait(10 * MINUTE);
  expect([(await status()).problem, (await h.tasks()).length]).toEqual([null, 1]);
});

test('throttling in the middle of a page is waited out for as long as Graph asks', async () => {
  const { h, graph, start, fromBo } = await openConnected();
  for (let number = 0; number < 30; number += 1) fromBo(`Please send report ${number}`);
  const last = fromBo('Please call');
  graph.faults.next({ status: 429, code: 'ApplicationThrottled', retryAfter: 3600 }, new RegExp(last.id.slice(0, -1)));
  await start();
  await h.wait(59 * MINUTE);
  expect(await h.tasks()).toHaveLength(25);
  expect((await (await statusOf(h))()).problem).toEqual({
    text: 'Radar cannot read your mail. Microsoft 365 has asked Radar to slow down.',
    signInNeeded: false,
  });
  await h.wait(MINUTE);
  expect(await h.tasks()).toHaveLength(31);
});

test.each(DATABASES)(
  'moved mail is the same mail, and deleted mail is gone until it is restored (%s)',
  async (database) => {
    const { h, ada, start, poll, fromBo } = await openConnected({ database });
    const mail = fromBo('Please call');
    await start();
    const { sourceId } = await h.task();
    for (const [to, folder, gone] of [
      ['archive', 'filed'],
      ['deleteditems', 'filed', true],
      ['inbox', 'inbox'],
      ['sentitems', 'inbox'],
    ]) {
      ada.move(mail, to);
      await poll();
      const view = await messageView(h.read, sourceId);
      expect([view.folder, view.gone]).toEqual([folder, gone]);
    }
    expect([await h.read.mail.count({}), (await h.tasks()).length]).toEqual([1, 1]);
  },
);

test('mail with two copies is gone only when both are', async () => {
  const { h, ada, start, poll, fromBo } = await openConnected();
  const copies = ['inbox', 'archive'].map((folder) =>
    fromBo('Please call', { messageId: '<one@corp.example>' }, folder),
  );
  await start();
  const stored = async () => h.read.mail.get((await h.task()).sourceId);
  ada.purge(copies[0]);
  await poll();
  expect([(await stored()).source, (await stored()).gone]).toEqual([copies[1].id, undefined]);
  ada.purge(copies[1]);
  await poll();
  expect((await stored()).gone).toBe(true);
});

test('the open message is fetched at once, whatever its age, and the sync does not fetch it again', async () => {
  const { h, ada, start, poll, fromBo, requests } = await openConnected();
  const old = fromBo('Please write', { at: later(START, -100 * DAY) }, 'archive');
  const oldId = await fetchNow(h.space, { messageId: old.message.internetMessageId });
  expect(await h.read.mail.get(oldId)).toMatchObject({ source: old.id, folder: 'filed', backlog: true });
  await start();

  ada.addFolder('New');
  const mail = fromBo('Please call', {}, 'New');
  const id = await fetchNow(h.space, { itemId: mail.itemId });
  expect(await h.read.mail.get(id)).toMatchObject({ source: mail.id, backlog: false });
  await poll();
  expect(await fetchNow(h.space, { itemId: mail.itemId })).toBe(id);
  expect([(await h.tasks()).length, requests(/value$/).length]).toEqual([2, 2]);
});

test("junk, drafts and another mailbox's mail are not fetched, and a borrowed Message-ID misleads nobody", async () => {
  const { h, bo, fromBo } = await openConnected();
  const open = ({ itemId, message }) => fetchNow(h.space, { itemId, messageId: message.internetMessageId });
  for (const mail of [fromBo('Junk', {}, 'junkemail'), fromBo('Draft', {}, 'drafts'), bo.receive({})]) {
    expect(await open(mail)).toBeNull();
  }
  const messageId = '<one@corp.example>';
  await open(fromBo('Fake', { messageId, from: 'thief@other.example', at: later(START, -HOUR) }));
  expect(await h.read.mail.get(await open(fromBo('Real', { messageId })))).toMatchObject({ subject: 'Real' });
});

test.each(DATABASES)('after 14 days only the sentences that matter are left of a body (%s)', async (database) => {
  const { h, connector, start, fromBo } = await openConnected({ database });
  connector.pollEvery = undefined;
  const imported = await h.receive({ text: 'From an export' });
  fromBo('My knee is better.\nPlease call\nI will bring the keys.', { subject: 'News' });
  await start();
  const { sourceId } = await h.task();
  await h.wait(14 * DAY - POLL);
  fromBo('Please write');
  await h.write(requestSync);
  expect(await h.read.mail.body(sourceId)).not.toBeNull();
  await h.wait(POLL);
  expect(await h.read.mail.body(sourceId)).toBeNull();
  expect((await h.read.mail.get(sourceId)).sentences).toMatchObject([
    { text: 'Please call' },
    { text: 'I will bring the keys.' },
  ]);
  const [newest] = await h.read.mail.list({}, { offset: 0, limit: 1 });
  for (const { id } of [imported, newest]) expect(await h.read.mail.body(id)).not.toBeNull();
});

test('a message on which Graph keeps failing holds up no other, is told of once, and is read when it can be', async () => {
  const { h, graph, start, poll, fromBo } = await openConnected();
  await start();
  graph.faults.next('error', new RegExp(fromBo('Please write').id.slice(0, -1)), Infinity);
  fromBo('Please call');
  await poll();
  expect(await h.tasks()).toMatchObject([{ description: 'Please call' }]);
  await h.wait(4 * POLL);
  expect(await h.read.notices.list()).toMatchObject([{ text: expect.stringContaining('came on Thu 4 Mar') }]);
  graph.faults.clear();
  await h.wait(4 * POLL);
  expect([(await h.tasks()).length, (await h.read.notices.list()).length]).toEqual([2, 1]);
});

test('when Graph gives no message at all, that is an outage, and no one message is blamed', async () => {
  const { h, graph, start, poll, fromBo } = await openConnected();
  fromBo('Please call');
  await start();
  graph.faults.next('error', /value$/, Infinity);
  fromBo('Please write');
  await h.write(requestSync);
  expect((await (await statusOf(h))()).problem.text).toBe(
    'Radar cannot read your mail. Microsoft 365 has a fault (500).',
  );
  graph.faults.clear();
  await poll();
  expect([(await h.tasks()).length, await h.read.notices.list()]).toEqual([2, []]);
});

test('the status says how far back the first read goes, and that stays put', async () => {
  const { h, start } = await openConnected();
  const status = await statusOf(h);
  expect((await status()).firstRead).toBeNull();
  await start();
  await h.wait(10 * MINUTE);
  expect((await status()).firstRead).toEqual({ from: later(START, -14 * DAY), done: true });
});
