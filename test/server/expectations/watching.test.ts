import { expect, test } from 'vitest';
import { z } from 'zod';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { reject } from '../../../server/expectations/declare.ts';
import { forgetRemedy, healthOf } from '../../../server/expectations/health.ts';
import { requestSync } from '../../../server/intake/sync.ts';
import { dismiss } from '../../../server/tasks/commands.ts';
import { ADA, BO, office, UMA } from '../../specialists/office.ts';
import { DATABASES, openRadar, proposal, START } from '../harness.ts';

const specialist = (run) => ({ name: 'porter', taskTypes: ['request'], contents: z.object({}), recipe: [], run });
const notices = async ({ read }) => (await read.notices.unseen()).map(({ text }) => text);

test.each(DATABASES)('on %s, a specialist only declares, and is told what to try after a restart', async (database) => {
  const parcel = { key: 'parcel', of: 'specialist', what: 'the parcel', by: later(START, HOUR) };
  const porter = specialist(async (_, trigger) =>
    trigger.kind === 'overdue'
      ? { progress: trigger.remedy }
      : { effects: [{ kind: 'expect', ...parcel, remedies: ['ask-user', 'another-way'] }] },
  );
  const h = await openRadar({ database, specialists: [porter] });
  await h.receive({ proposals: [proposal()] });
  expect(await healthOf(h.space)).toMatchObject({ overdue: [], awaited: [{ what: 'the parcel', nextAt: parcel.by }] });
  await h.restart();
  await h.wait(DAY);
  expect((await h.task()).progress).toBe('another-way');
  expect(await healthOf(h.space)).toMatchObject({
    overdue: [{ cause: 'Something is probably not working', tried: [{ text: 'Trying another way' }] }],
    noticed: [{ task: 'Send the floor plan', text: expect.stringContaining('Radar expected the parcel') }],
  });
  await h.write(async (tx) => dismiss(tx, (await tx.tasks.list({ show: 'open' }))[0]));
  expect((await healthOf(h.space)).overdue).toEqual([]);
});

test('with no remedy left it gives up, and says so', async () => {
  const parcel = {
    kind: 'expect',
    key: 'parcel',
    of: 'room',
    what: 'the parcel',
    by: later(START, HOUR),
    remedies: [],
  };
  const h = await openRadar({
    specialists: [specialist(async (_, { kind }) => ({ effects: kind === 'started' ? [parcel] : [] }))],
  });
  await h.receive({ proposals: [proposal()] });
  await h.wait(DAY);
  expect(await notices(h)).toEqual(['Radar has stopped waiting for the parcel.']);
});

test.each([
  [20 * MINUTE, 0],
  [DAY, 1],
])('a mailbox that is down for %d ms earns %d notices', async (outage, count) => {
  let isDown = true;
  const changes = async () => {
    if (isDown) throw new PortFailure('unavailable', 'It is down.');
    return { arrived: [], cursor: '', more: false };
  };
  const h = await openRadar({ connect: () => ({ readMail: { changes } }) });
  await h.write(requestSync);
  await h.wait(outage);
  expect((await healthOf(h.space)).overdue).toMatchObject([{ what: 'new mail to come through' }]);
  isDown = false;
  await h.wait(HOUR);
  expect([(await notices(h)).length, (await healthOf(h.space)).overdue]).toEqual([count, []]);
});

test('the user is told of a specialist that keeps failing', async () => {
  const h = await openRadar({ specialists: [specialist(() => Promise.reject(new Error('broken')))] });
  await h.receive({ proposals: [proposal()] });
  await h.wait(DAY);
  expect(await notices(h)).toEqual([expect.stringContaining('Radar is stuck on “Send the floor plan”')]);
});

test('it says once that the user disagrees with most of what it does unasked', async () => {
  const h = await openRadar({ settings: { learning: false } });
  for (let count = 1; count <= 8; count++) {
    await h.receive({ subject: `Plan ${count}`, proposals: [proposal()] });
    await h.write(async (tx) => dismiss(tx, (await tx.tasks.list({ show: 'open' }))[0]));
    expect(await notices(h)).toHaveLength(count > 5 ? 1 : 0);
  }
});

test('a reminder that brings the answer is counted, and can be forgotten', async () => {
  const o = await office();
  await o.mail(ADA, 'Prices', 'Could you send me your price list?', { to: [UMA] });
  await o.wait('P6D');
  await o.reply(UMA, 'Here is our price list.');
  const { remedies } = await healthOf(await o.space());
  expect(remedies).toMatchObject([{ about: 'A reminder when someone does not answer', tried: 1, worked: 1 }]);
  await o.write((tx) => forgetRemedy(tx, remedies[0].id));
  expect((await healthOf(await o.space())).remedies).toEqual([]);
});

test("the user's own pace is learned from their answers", async () => {
  const o = await office({ settings: { autonomy: 'ask' } });
  await o.mail(BO, 'Audit', 'Can we meet on 22 June at 10 about the audit?');
  await o.wait('P6D');
  expect((await healthOf(await o.space())).overdue).toMatchObject([{ what: 'your answer' }]);
  await o.say('yes');
  expect(await (await o.space()).read.facts.withProperty(['pace'])).toMatchObject([
    { about: ADA, words: 'You answer Radar within 4 working days, going by one time' },
  ]);
});

async function object(o, words) {
  const watched = await (await o.space()).read.expectations.all();
  const { id } = watched.find(({ expectation }) => expectation.objection === words);
  return o.write((tx) => reject(tx, id));
}

const objections = async (o) =>
  (await (await o.space()).read.expectations.all()).flatMap(({ expectation }) => expectation.objection ?? []);

test('a rejected room gives way to the next, then the user is asked, and the next meeting avoids it', async () => {
  const o = await office({ settings: { autonomy: 'ask' } });
  await o.mail(BO, 'Audit', 'Can we meet on Tuesday at 10 about the audit? Please book a room.');
  await object(o, 'Not in Nook');
  expect(await objections(o)).toEqual(['Not in Loft']);
  await object(o, 'Not in Loft');
  expect(await o.choices()).toEqual(['Hall', 'No room', 'Leave it to me']);
  await o.choose(/Hall/);
  expect((await o.say('yes')).calendar).toMatchObject([{ room: 'hall@firm.example' }]);
  await o.mail(BO, 'Hiring', 'Can we meet on Thursday 10 June at 10 about hiring? Please book a room.');
  expect(await objections(o)).toEqual(['Not in Hall']);
});

test('a rejected first name gives way to the next, and is remembered', async () => {
  const [near, far] = ['cy@firm.example', 'dev@firm.example'];
  const o = await office({
    settings: { autonomy: 'ask' },
    people: { [near]: { name: 'Sam Vale' }, [far]: { name: 'Sam Rao', timeZone: 'Europe/London' } },
  });
  await o.mail(BO, 'Audit', 'Can we meet with Sam on Tuesday at 10 about the audit?');
  await object(o, 'Not Sam Vale');
  expect((await o.say('yes')).calendar).toMatchObject([{ attendees: [BO, far] }]);
  await o.mail(BO, 'Hiring', 'Can we meet with Sam on Thursday 10 June at 10 about hiring?');
  expect(await objections(o)).toEqual(['Not Sam Rao']);
});
