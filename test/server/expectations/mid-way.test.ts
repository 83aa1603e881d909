import { expect, test } from 'vitest';
import { z } from 'zod';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { healthOf } from '../../../server/expectations/health.ts';
import { segmentsOf } from '../../../server/history/history.ts';
import { correct } from '../../../server/tasks/commands.ts';
import { handBack, takeOver } from '../../../server/tasks/hand-over.ts';
import { ADA, at, BO, CY, office, UMA, WIM } from '../../specialists/office.ts';
import { openRadar, proposal, START } from '../harness.ts';

const onTask = (change) => async (tx) => change(tx, (await tx.tasks.list({ show: 'open' }))[0]);
const texts = (items) => items.map(({ text }) => text);
const acts = (items) => items.flatMap((item) => (item.items ? acts(item.items) : item.text));
const AUTOMATIC = { inReplyTo: 'ask', headers: { 'Auto-Submitted': 'auto-replied' } };
const away = (o, who, subject) =>
  o.mail(who, `Automatic reply: ${subject}`, 'I am out of the office until 21 June.', AUTOMATIC);

async function waiting(autonomy = {}, to = [UMA]) {
  const o = await office({ settings: { autonomy } });
  await o.mail(ADA, 'Prices', 'Could you send me your price list?', { to, id: 'ask' });
  return o;
}

async function offering(autonomy, cc = [], when = '') {
  const o = await office({ settings: { autonomy } });
  const text = `I'd like ${cc.length ? 'the three of us' : 'us'} to meet about the lease${when}. Could you send me some times?`;
  await o.mail(UMA, 'Lease', text, { id: 'ask', cc });
  await o.say('yes');
  return o;
}

test('what is given up is told once, however often it is declared', async () => {
  const parcel = { kind: 'expect', key: 'parcel', of: 'room', what: 'it', by: later(START, HOUR), remedies: [] };
  const run = async () => ({ effects: [parcel] });
  const h = await openRadar({
    specialists: [{ name: 'porter', taskTypes: ['request'], contents: z.object({}), recipe: [], run }],
  });
  await h.receive({ proposals: [proposal()] });
  await h.wait(7 * DAY);
  expect(texts(await h.read.notices.unseen())).toEqual(['Radar has stopped waiting for it.']);
  expect((await healthOf(h.space)).overdue).toEqual([]);
});

test.each([
  ['is forbidden', 'never'],
  ['is never approved', 'ask'],
])('a reminder that %s earns one notice', async (_, autonomy) => {
  const o = await waiting(autonomy);
  expect(texts((await o.wait('P25D')).notices)).toEqual([expect.stringContaining('no reminder has gone')]);
});

test('a reminder that went stale in a long pause is drafted once when it ends', async () => {
  const o = await waiting();
  await o.play({ policy: { paused: true } });
  expect((await o.wait('P20D')).drafts).toEqual([]);
  expect((await o.play({ policy: {} })).drafts).toMatchObject([{ to: [UMA] }]);
});

test('a refused reminder stays refused, and someone who is late later still gets theirs', async () => {
  const o = await waiting({}, [BO, CY]);
  await away(o, CY, 'Prices');
  expect((await o.wait('P6D')).drafts).toMatchObject([{ to: [BO] }]);
  await o.say('no');
  expect(await o.wait('P10D')).toMatchObject({ questions: [], notices: [] });
  expect((await o.wait('P9D')).drafts).toMatchObject([{ to: [CY] }]);
});

test('a new date takes the reminder back, and brings another when it has passed', async () => {
  const o = await waiting();
  await o.wait('P6D');
  const due = new Date(at(16, '17:00')).toISOString();
  expect(await o.write(onTask((tx, task) => correct(tx, task, { due })))).toMatchObject({ drafts: [], questions: [] });
  expect(await o.wait('P12D')).toMatchObject({ drafts: [{ to: [UMA] }], questions: [{ kind: 'approve-action' }] });
});

test('any word from the person takes the reminder back', async () => {
  const o = await waiting();
  await o.wait('P6D');
  expect(await o.reply(UMA, 'Which region is this for?')).toMatchObject({ drafts: [], questions: [] });
});

test('a task that is handed back offers its reminder again, and its history says why', async () => {
  const o = await waiting();
  await o.wait('P6D');
  await o.write(onTask(takeOver));
  const { drafts, questions, tasks } = await o.write(onTask(handBack));
  expect([drafts.length, questions.length]).toEqual([1, 1]);
  expect(acts(await segmentsOf((await o.space()).read, tasks[0].id))).toContain(
    'Radar expected an answer from Uma. It has probably been overlooked. Next: a reminder',
  );
});

test('offered times are not chased while the guest is away, and are once they are back', async () => {
  const o = await offering('auto');
  await away(o, UMA, 'Lease');
  expect((await o.wait('P19D')).sent).toHaveLength(1);
  expect((await o.wait('P5D')).sent).toHaveLength(2);
});

test('of two guests, only the one who is there is chased', async () => {
  const o = await offering('auto', [WIM]);
  await away(o, WIM, 'Lease');
  expect((await o.wait('P6D')).sent.map(({ to }) => to)).toEqual([[UMA, WIM], [UMA]]);
});

test('a guest who promises to answer is not sent the reminder that was waiting', async () => {
  const o = await offering('ask');
  expect((await o.wait('PT121H')).questions).toHaveLength(1);
  expect((await o.reply(UMA, "Let me check and I'll get back to you.")).questions).toEqual([]);
  expect((await o.wait('P7D')).questions).toMatchObject([{ text: expect.stringContaining('Send') }]);
});

test('when one guest answers before the reminder goes, the other is still reminded, once', async () => {
  const o = await offering('ask', [WIM], ' in the week of 21 June');
  expect((await o.wait('PT121H')).questions).toHaveLength(1);
  await o.reply(UMA, 'Any of those works for me.');
  await o.wait('PT2H');
  const { sent, questions } = await o.say('yes');
  expect([sent.map(({ to }) => to), questions]).toEqual([[[UMA, WIM], [WIM]], []]);
});

test("a preview names colleagues and rooms, and keeps an outsider's address", async () => {
  const o = await office({ settings: { autonomy: 'ask' } });
  const booking = await o.mail(BO, 'Audit', 'Can we meet on Tuesday at 10 about the audit? Please book a room.');
  expect(booking.questions[0].text).toContain('with Bo Tran, in Nook');
  const offer = await o.mail(UMA, 'Lease', "I'd like to meet about the lease. Could you send me some times?");
  expect(offer.questions[1].text).toContain(UMA);
});
