import { describe, expect, test } from 'vitest';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { approve, refuse } from '../../../server/actions/approval.ts';
import { LONG_RUN } from '../../../server/actions/growing-trust.ts';
import { DAILY_OFFERS_TO_STRANGERS, HOURLY_CAP } from '../../../server/actions/leave.ts';
import { lookForChanges } from '../../../server/attend.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { markDone } from '../../../server/tasks/commands.ts';
import { DATABASES, ME } from '../harness.ts';
import { serve } from '../http/client.ts';
import { BO, book, EVENT, gate, SLOT, send } from './gate.ts';

describe.each(DATABASES)('on %s', (database) => {
  test('nothing happens until one approval, which covers the whole plan and survives a restart', async () => {
    const g = await gate({ database });
    await g.want([book, send()]);
    await g.h.restart();
    const [question, ...others] = await g.h.read.questions.list();
    // Only a mail has given this name, so the address stays in view.
    const bo = `Bo Tran (${BO})`;
    expect(question.text).toBe(`Book “Review” on Tue 9 Mar, 14:00–15:00, with ${bo}. Send “Hello” to ${bo}?`);
    expect([...others, ...g.events(), ...g.mail()]).toEqual([]);
    await g.h.write((tx) => answer(tx, question.id, 'yes'));
    expect([...g.events(), ...g.mail(), await g.ending()]).toEqual(['Review confirmed', 'sent: Please come.', 'done']);
  });
});

test('what is sent is what the user edited, and an edit cannot swap the action', async () => {
  const g = await gate();
  await g.want([send({ html: '<p>Please come.</p>' })]);
  const { call } = await serve(g.h);
  const [{ id, steps }] = (await call('GET /plans')).body.plans;
  expect((await call(`POST /plans/${id}/approve`, { actions: [book] })).status).toBe(400);
  const edited = { do: 'send', mail: { ...steps[0].action.mail, text: 'Do come.' } };
  expect((await call(`POST /plans/${id}/approve`, { actions: [edited] })).body).toMatchObject({ edited: true });
  await g.h.radar.runner.settle();
  expect(g.world.state.written).toMatchObject([{ sent: true, message: { text: 'Do come.', html: null } }]);
  expect((await call(`POST /plans/${id}/refuse`)).status).toBe(409);
});

test('never means never: a booking is forbidden, and mail is left as a draft', async () => {
  const g = await gate({ autonomy: { book: 'never', send: 'never' } });
  await g.want([book, send()]);
  expect([...g.events(), ...g.mail(), await g.ending()]).toEqual(['forbidden']);
  await g.want([send()]);
  expect(g.mail()).toEqual(['draft: Please come.']);
});

test('without leave to send from the mailbox, it leaves a draft', async () => {
  const g = await gate({
    autonomy: 'auto',
    adapt: (all) => ({ ...all, writeMail: { ...all.writeMail, send: undefined } }),
  });
  await g.want([send()]);
  expect(g.mail()).toEqual(['draft: Please come.']);
});

test('what the connector cannot do, the user is handed', async () => {
  const g = await gate({ autonomy: 'auto', adapt: () => ({}) });
  await g.want([book]);
  const plan = await g.plan();
  expect(plan).toMatchObject({ state: 'asking', byHand: true });
  await g.h.write((tx) => approve(tx, plan));
  expect(await g.h.read.plans.get(plan.id)).toMatchObject({ state: 'done', steps: [{ state: 'by-hand' }] });
});

test('an automatic send waits a minute, in which it can be called off', async () => {
  const g = await gate({ autonomy: 'auto', grace: MINUTE });
  await g.want([send({ text: 'First' })]);
  const first = await g.plan();
  await g.want([send({ text: 'Second' })]);
  await g.h.wait(MINUTE - 1);
  await g.h.write((tx) => refuse(tx, first));
  expect(g.mail()).toEqual([]);
  await g.h.wait(1);
  expect(g.mail()).toEqual(['sent: Second']);
});

test.each([
  ['a forged sender', { headers: [{ name: 'authentication-results', value: 'mx; dmarc=fail' }] }],
  ['another Reply-To', { replyTo: [{ email: 'other@else.example' }] }],
  ['another Radar', { headers: [{ name: 'x-radar', value: '1' }] }],
])('acting on mail with %s always asks', async (_, mail) => {
  const g = await gate({ autonomy: 'auto' });
  await g.want([book], mail);
  expect(await g.plan()).toMatchObject({ state: 'asking', reason: expect.any(String) });
});

test('automatic mail is never answered', async () => {
  const g = await gate({ autonomy: 'auto' });
  await g.want([send()], { reading: { category: 'automated' } });
  expect([...g.mail(), await g.ending()]).toEqual(['forbidden']);
});

test("Radar's own mail makes no task", async () => {
  const g = await gate({ autonomy: 'auto' });
  await g.want([send({ text: 'Could you send me the floor plan by Friday?' })]);
  await g.h.write(lookForChanges);
  expect(await g.h.read.mail.list({ folder: 'sent' }, { offset: 0, limit: 9 })).toMatchObject([
    { byRadar: 'ours', proposals: [] },
  ]);
});

test.each(['error', 'timeout'])('after two failures by %s there is one event and one mail', async (how) => {
  const g = await gate({ autonomy: 'auto' });
  for (const kind of ['book', 'draft', 'send']) g.world.faults.plan(kind, how, 2);
  await g.want([book, send()]);
  await g.h.wait(6 * HOUR);
  expect([...g.events(), ...g.mail(), await g.ending()]).toEqual(['Review confirmed', 'sent: Please come.', 'done']);
});

test('a send whose fate stays unknown is not repeated, and the user is told', async () => {
  let sends = 0;
  const lost = async () => {
    sends += 1;
    throw new Error('socket closed');
  };
  const g = await gate({ autonomy: 'auto', adapt: (all) => ({ ...all, writeMail: { ...all.writeMail, send: lost } }) });
  await g.want([send()]);
  await g.h.wait(7 * DAY);
  expect([sends, await g.ending()]).toEqual([1, 'failed']);
  expect(await g.h.read.notices.list()).toMatchObject([
    { text: expect.stringContaining('cannot tell whether the mail was sent') },
  ]);
});

test('a time that was taken after the question is not booked', async () => {
  const g = await gate();
  await g.want([book]);
  g.world.calendars.add(BO, { ...SLOT, subject: 'Dentist' });
  const plan = await g.plan();
  await g.h.write((tx) => approve(tx, plan));
  expect([...g.events(), await g.ending()]).toEqual(['Dentist confirmed', 'stale']);
});

test("someone else's change to a meeting wins", async () => {
  const g = await gate();
  const event = g.world.calendars.add(ME.email, EVENT);
  await g.want([{ do: 'cancel', entry: { ...EVENT, id: event.id, room: null } }]);
  event.end = later(event.end, HOUR);
  const plan = await g.plan();
  await g.h.write((tx) => approve(tx, plan));
  expect([...g.events(), await g.ending()]).toEqual(['Review confirmed', 'stale']);
});

test('an unanswered question expires', async () => {
  const g = await gate();
  await g.want([send()]);
  await g.h.wait(7 * DAY);
  expect([...(await g.h.read.questions.list()), await g.ending()]).toEqual(['stale']);
});

test('closing a task drops its plan, and clears away its holds and temporary drafts', async () => {
  const g = await gate({ autonomy: { hold: 'auto' } });
  await g.want([{ do: 'hold', event: EVENT }, { ...send(), do: 'draft', temporary: true }, book]);
  expect([...g.events(), ...g.mail()]).toEqual(['Review hold', 'draft: Please come.']);
  const task = await g.h.task();
  await g.h.write((tx) => markDone(tx, task));
  expect([...g.events(), ...g.mail(), ...(await g.h.read.questions.list())]).toEqual([]);
});

test('past the hourly cap, and past a few offers to strangers, it asks', async () => {
  const g = await gate({ autonomy: 'auto' });
  for (let at = 0; at <= DAILY_OFFERS_TO_STRANGERS; at += 1)
    await g.want([send({ to: [`${at}@else.example`], offered: [SLOT] })]);
  expect(g.mail()).toHaveLength(DAILY_OFFERS_TO_STRANGERS);
  for (let at = 0; at < HOURLY_CAP; at += 1) await g.want([send()]);
  expect(g.mail()).toHaveLength(HOURLY_CAP);
});

test('after a long run of unedited approvals it offers to act alone, and only a yes changes that', async () => {
  const g = await gate();
  for (let at = 0; at < LONG_RUN; at += 1) {
    expect(await g.h.read.questions.list()).toEqual([]);
    await g.want([send()]);
    const plan = await g.plan();
    await g.h.write((tx) => approve(tx, plan));
  }
  const sending = async () => (await g.h.read.account.get()).settings.autonomy.send;
  const [offer] = await g.h.read.questions.list();
  expect(await sending()).toBe('ask');
  await g.h.write((tx) => answer(tx, offer.id, 'auto'));
  expect(await sending()).toBe('auto');
});

test('a change made by hand in the calendar is noticed', async () => {
  const g = await gate();
  await g.h.write(lookForChanges);
  const event = g.world.calendars.add(ME.email, EVENT);
  for (const change of [{}, { start: later(event.start, -HOUR) }, {}, { status: 'cancelled' }]) {
    Object.assign(event, change);
    await g.h.write(lookForChanges);
  }
  expect((await g.h.read.events.after(0)).flatMap(({ details }) => details.change ?? [])).toEqual([
    'added',
    'changed',
    'removed',
  ]);
});
