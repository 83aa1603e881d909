import { describe, expect, test } from 'vitest';
import { everyKindAt } from '../../../core/autonomy.ts';
import { HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { storageIn } from '../../../server/cli/storage.ts';
import { inlineReader } from '../../../server/intake/read-mail.ts';
import { setPaused } from '../../../server/policy/apply.ts';
import { confirm } from '../../../server/tasks/commands.ts';
import { book, doer, EVENT, send } from '../actions/gate.ts';
import { openConnected } from '../connected.ts';
import { DATABASES } from '../harness.ts';
import { adminOf } from '../policy/set.ts';
import { emptySite, restoreTo, save } from './site.ts';

const ELSEWHEN = { start: later(EVENT.start, 2 * HOUR), end: later(EVENT.end, 2 * HOUR) };

/** A Radar on the Graph stand-in, which stays open through the restore. With `actions`, each request asks for those. */
async function office({ database, autonomy = 'auto', actions, ...options } = {}) {
  const site = await emptySite(database);
  const dictated = {
    ...doer,
    run: (task, trigger) => doer.run({ ...task, contents: { actions: actions() } }, trigger),
  };
  const o = await openConnected({
    location: site.location,
    storage: storageIn(site.folder),
    grace: 0,
    settings: { autonomy: { ...everyKindAt(autonomy), label: 'never', todo: 'never' } },
    ...(actions ? { specialists: [dictated] } : { reader: inlineReader }),
    ...options,
  });
  const { h, ada } = o;
  site.now = h.radar.clock;
  await o.start();
  await h.wait(MINUTE);
  const asking = async () => (await h.read.plans.unfinished()).filter(({ state }) => state === 'asking');
  return {
    ...o,
    site,
    asking,
    /** The user says yes to everything, without reading it. */
    async agree() {
      await h.wait(MINUTE);
      for (const task of await h.tasks('open')) if (task.state === 'CREATED') await h.write((tx) => confirm(tx, task));
      for (const plan of await asking()) await h.write((tx) => approve(tx, plan));
      await h.wait(MINUTE);
    },
    async goBackTo(file) {
      await restoreTo(site, file, { replace: true });
      // At once, before Radar has had time to read anything.
      await setPaused(adminOf(h), false);
      await h.wait(MINUTE);
    },
    /** All that others have been sent. */
    sent: () =>
      [...o.requests(/POST .*\/send$/), ...ada.calendar.entries.filter((one) => one.attendees?.length)].length,
    notices: async () => JSON.stringify(await h.read.notices.list()),
  };
}

test('a plan that waited in the backup, and was carried out since, is found done', async () => {
  const o = await office({ autonomy: 'ask', actions: () => [book, send()] });
  o.fromBo('Please arrange the review');
  await o.poll();
  const file = await save(o.site);
  await o.agree();
  expect(o.sent()).toBe(2);

  await o.goBackTo(file);
  expect([await o.asking(), await o.h.read.questions.list()]).toEqual([[], []]);
  expect([(await o.h.task()).progress, o.sent()]).toEqual(['done', 2]);
});

describe.each(DATABASES)('on %s', (database) => {
  test('mail that is read again makes a new plan, which is found done', async () => {
    const o = await office({ database, actions: () => [send(), book] });
    const file = await save(o.site);
    o.fromBo('Please arrange the review');
    await o.h.wait(5 * MINUTE);
    const [first] = await o.h.read.plans.all();
    expect(o.sent()).toBe(2);

    await o.goBackTo(file);
    await o.agree();
    const [second] = await o.h.read.plans.all();
    expect(second.id).not.toBe(first.id);
    expect(second.steps.map(({ ref }) => ref)).toEqual(first.steps.map(({ ref }) => ref));
    expect([second.state, o.sent()]).toEqual(['done', 2]);

    o.fromBo('Please arrange another');
    await o.poll();
    expect(o.requests(/POST .*\/send$/)).toHaveLength(2);
  });

  test('a job that is in hand during the restore neither acts nor commits', async () => {
    const o = await office({ database, autonomy: 'ask', actions: () => [book] });
    o.fromBo('Please arrange the review');
    await o.poll();
    const [plan] = await o.asking();
    await o.h.space.write((tx) => approve(tx, plan));
    const file = await save(o.site);

    const { freeBusy } = o.connector;
    // The job has its leave, and is making its last check of the facts.
    o.connector.freeBusy = {
      async of(...args) {
        o.connector.freeBusy = freeBusy;
        await restoreTo(o.site, file, { replace: true });
        return freeBusy.of(...args);
      },
    };
    await o.h.wait(2 * MINUTE);
    expect([o.sent(), await o.h.read.work.backlog(o.h.space.now)]).toEqual([0, { due: 0, retrying: 0 }]);

    await setPaused(adminOf(o.h), false);
    await o.poll();
    expect([o.sent(), (await o.asking())[0].reason]).toEqual([0, expect.stringContaining('restored')]);
    await o.agree();
    expect(o.sent()).toBe(1);
  });
});

test('a meeting request that is read again books no second meeting', async () => {
  const o = await office();
  const file = await save(o.site);
  o.fromBo('Can we meet on Tuesday about the rota?', { subject: 'Rota' });
  await o.agree();
  const outcome = async () => [o.sent(), (await o.h.task()).state];
  expect(await outcome()).toEqual([1, 'COMPLETED']);

  await o.goBackTo(file);
  await o.agree();
  expect(await outcome()).toEqual([1, 'COMPLETED']);
});

test('a meeting that would now fall at another time is taken as booked, and its mail is left out', async () => {
  let event = EVENT;
  const o = await office({ actions: () => [{ do: 'book', event }, send({ subject: event.start })] });
  const file = await save(o.site);
  o.fromBo('Please arrange the review');
  await o.poll();
  event = { ...EVENT, ...ELSEWHEN };
  await o.goBackTo(file);
  await o.agree();
  const [{ steps }] = await o.h.read.plans.all();
  expect([o.sent(), steps[0].action.event.start, steps[1].state]).toEqual([2, EVENT.start, 'skipped']);
});

test('an outsider is not offered times again', async () => {
  const o = await office();
  const file = await save(o.site);
  o.fromBo('Could we meet next week about the contract?', {
    from: 'Uma Rao <uma@client.example>',
    subject: 'Contract',
  });
  await o.agree();
  const holds = o.ada.calendar.entries.length;
  expect(o.sent()).toBe(1);

  await o.h.wait(5 * MINUTE);
  await o.goBackTo(file);
  await o.agree();
  expect([o.sent(), o.ada.calendar.entries.length]).toEqual([1, holds]);
  expect(await o.h.tasks()).toHaveLength(1);
});

test('a mail that would now be worded differently is not sent, and the user is told', async () => {
  let text = 'Monday or Tuesday?';
  const o = await office({ actions: () => [send({ text })] });
  const file = await save(o.site);
  o.fromBo('Please offer times');
  await o.poll();
  text = 'Wednesday or Thursday?';
  await o.goBackTo(file);
  await o.agree();
  expect(o.sent()).toBe(1);
  expect(await o.notices()).toMatch(/already sent “Hello”.*has not sent another/);
});

test('where the user has deleted every trace, Radar asks though it may act alone', async () => {
  const o = await office({ actions: () => [send()] });
  const file = await save(o.site);
  o.fromBo('Please answer');
  await o.poll();
  o.ada.purge(o.ada.in('sentitems')[0]);
  await o.goBackTo(file);
  expect([o.sent(), (await o.asking())[0].reason]).toEqual([1, expect.stringContaining('may have done this already')]);
});

test("neither the user's own meeting nor a stranger's mail is taken for Radar's work", async () => {
  const o = await office({ actions: () => [book, send()] });
  const file = await save(o.site);
  await o.connector.writeCalendar.create({ ...EVENT, ...ELSEWHEN }, 'confirmed', 'by hand');
  o.ada.calendar.entries[0].transactionId = undefined;
  o.ada.receive({ to: [o.bo.address], subject: 'Hello', text: 'Please come.', headers: { 'X-Radar': '1' } });
  o.fromBo('Please arrange the review');
  await o.goBackTo(file);
  await o.agree();
  expect(o.ada.calendar.entries).toHaveLength(2);
  expect(o.requests(/POST .*\/send$/)).toHaveLength(1);
});

test('while Sent Items cannot be read, nothing is sent', async () => {
  const o = await office({ autonomy: 'ask', actions: () => [send()] });
  o.fromBo('Please answer');
  await o.poll();
  const file = await save(o.site);
  const { readMail } = o.connector;
  o.connector.readMail = { changes: () => Promise.reject(new Error('down')) };
  await o.goBackTo(file);
  await o.agree();
  expect(o.sent()).toBe(0);
  o.connector.readMail = readMail;
  await o.h.wait(5 * MINUTE);
  await o.agree();
  expect(o.sent()).toBe(1);
});
