import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { DATABASES, ME, openRadar, proposal, readMail, START } from '../harness.ts';

const day = (count) => later(START, count * DAY);
const [bo, cy] = [{ email: 'bo@corp.example' }, { email: 'cy@corp.example' }];
const index = (tail) => ({ name: 'thread-index', value: Buffer.from(`${'x'.repeat(22)}${tail}`).toString('base64') });

/** Each letter is a thread. */
const MAIL = {
  a1: { subject: 'Lease' },
  a2: { subject: 'Changed subject', references: ['<a1>'], sentAt: day(1) },
  a3: { subject: 'RE: Changed subject', references: ['<a2>'], sentAt: day(2) },
  b1: { subject: 'Chairs' },
  b2: { subject: 'Re: [EXT] RE: chairs', from: ME, to: [bo], sentAt: day(1) },
  c1: { subject: 'RE: Chairs', from: cy, sentAt: day(2) },
  d1: { subject: 'Chairs', sentAt: day(3), from: { email: 'di@corp.example' } },
  e1: { subject: 'RE: Chairs', sentAt: day(90) },
  f1: { subject: 'One', references: ['<missing>'] },
  f2: { subject: 'Two', references: ['<missing>'] },
  g1: { subject: 'Three', headers: [index('')] },
  g2: { subject: 'Four', headers: [index('reply')] },
  h1: { subject: 'Weekly status' },
  i1: { subject: 'Weekly status', sentAt: day(7) },
};

describe.each(DATABASES)('on %s', (database) => {
  test('mail makes the same threads in any order', async () => {
    const names = Object.keys(MAIL);
    const inAnyOrder = fc.asyncProperty(fc.shuffledSubarray(names, { minLength: names.length }), async (order) => {
      const h = await openRadar({ database });
      const ids = {};
      for (const name of order) ids[name] = (await h.receive({ messageId: `<${name}>`, ...MAIL[name] })).id;
      for (const name of names) {
        const thread = (await h.read.mail.thread(ids[name])).map(({ messageId }) => messageId.slice(1, -1));
        expect(thread.sort()).toEqual(names.filter((other) => other[0] === name[0]));
      }
    });
    await fc.assert(inAnyOrder, { seed: 2, numRuns: 6 });
  });
});

test('a reply comes after the mail that it answers, even when its clock is behind', async () => {
  const h = await openRadar();
  await h.receive({ messageId: '<reply>', references: ['<ask>'], sentAt: later(START, -60_000) });
  const { id } = await h.receive({ messageId: '<ask>' });
  expect((await h.read.mail.thread(id)).map(({ messageId }) => messageId)).toEqual(['<ask>', '<reply>']);
});

test('mail that repeats a subject is compared only with replies to it', async () => {
  const h = await openRadar();
  const [alert, , reply] = [
    await h.receive({ subject: 'Disk full' }),
    await h.receive({ subject: 'Disk full' }),
    await h.receive({ subject: 'RE: Disk full' }),
  ];
  const always = { start: day(-1), end: day(1) };
  expect(await h.read.mail.linkableBySubject(alert, always)).toMatchObject([{ id: reply.id }]);
  expect(await h.read.mail.linkableBySubject(reply, always)).toHaveLength(3);
});

test('the same message is taken in once', async () => {
  const h = await openRadar();
  const read = readMail({ proposals: [proposal()] });
  expect([await h.write((tx) => takeIn(tx, read, false)), await h.write((tx) => takeIn(tx, read, false))]).toEqual([
    true,
    false,
  ]);
  expect(await h.tasks()).toHaveLength(1);
});

test('a copy saved under another Message-ID makes no second task', async () => {
  const h = await openRadar();
  await h.receive({ text: 'The same words', proposals: [proposal()] });
  await h.receive({ text: 'The same words', proposals: [proposal()], folder: 'filed' });
  expect(await h.read.mail.count({})).toBe(2);
  expect(await h.tasks()).toHaveLength(1);
});

test('only the topmost authentication result counts', () => {
  const forged = (...values) =>
    readMail({ headers: values.map((value) => ({ name: 'authentication-results', value })) }).mail.forged;
  expect(forged('mx; dmarc=fail', 'mx; dmarc=pass')).toBe(true);
  expect(forged('mx; compauth=fail reason=000')).toBe(true);
  expect(forged('mx; spf=fail; dmarc=pass', 'old; dmarc=fail')).toBe(false);
});
