import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, later } from '../../../core/time/instant.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { readMail } from '../../../server/intake/read-mail.ts';
import { correct, reopen } from '../../../server/tasks/commands.ts';
import { ME, message, openRadar, START } from '../../server/harness.ts';
import { ADA, at, BO, CY, DEV, office, UMA } from '../office.ts';

const CLOSED = ['COMPLETED', 'CANCELLED', 'DELETED'];
const open = ({ tasks }) => tasks.filter(({ state }) => !CLOSED.includes(state));

async function asked(text = 'Could you send me the stock count by Friday 11 June?', options = {}) {
  const o = await office({ settings: { autonomy: {} }, ...options });
  await o.mail(CY, 'Warehouse', text, { id: 'ask', cc: [BO] });
  await o.wait('PT1H');
  return o;
}

const again = (o, from, text) => o.mail(from, 'RE: Warehouse', text, { inReplyTo: 'ask' });

test.each([
  'Attached.',
  'Stock count is in the shared folder now.',
  'Done, sorry for the wait!',
  'Here it is. Shout if anything looks off.',
  'Just sent it over to you.',
  'The stock count came to 4,112 units.',
])('the reply "%s" closes the request', async (text) => {
  expect((await (await asked()).reply(ADA, text)).tasks).toMatchObject([{ state: 'COMPLETED' }]);
});

test.each([
  ['Will do, by Tuesday at the latest.', at(8, '17:00')],
  ["I'll pull the figures together on Monday.", at(7, '17:00')],
  ["I haven't finished it yet, but you'll have it on 14 June.", at(14, '17:00')],
  ["Here is the first half. I'll send the rest on Monday.", at(7, '17:00')],
  ['Working on it.', at(11, '17:00')],
  ['Which warehouse do you mean?', at(11, '17:00')],
  ['Thanks, noted.', at(11, '17:00')],
])('the reply "%s" leaves it open', async (text, due) => {
  const tasks = open(await (await asked()).reply(ADA, text)).filter(({ type }) => type !== 'waiting');
  expect(tasks).toMatchObject([{ type: 'request', due }]);
});

test.each([
  ['Just checking where we are with the stock count.', at(11, '17:00')],
  ['Gentle reminder on this, please.', at(11, '17:00')],
  ['Can you send me the stock count by tomorrow instead?', at(3, '17:00')],
  ['The deadline has moved to 18 June.', at(18, '17:00')],
  ['Any news? I need it by Monday now.', at(7, '17:00')],
])('"%s" from the asker is the same task', async (text, due) => {
  expect((await again(await asked(), CY, text)).tasks).toMatchObject([{ state: 'RUNNING', due }]);
});

test.each([
  'Scratch that, Bo already had a copy.',
  'Please ignore my last mail.',
  "You can forget about the stock count, we don't need it any more.",
])('"%s" withdraws it', async (text) => {
  expect((await again(await asked(), CY, text)).tasks).toMatchObject([{ state: 'CANCELLED' }]);
});

test('a new ask in the thread is a new task', async () => {
  expect(open(await again(await asked(), CY, 'Could you also book the forklift inspection?'))).toHaveLength(2);
});

const TWO = 'Please send me the stock count. Could you also sign the lease?';

test.each([
  ['Lease is signed.', [/stock/i]],
  ["Stock count attached, and I'll sign the lease on Monday.", [/lease/i]],
  ['Both done!', []],
])('of two asks, "%s" closes only what it delivers', async (text, left) => {
  const descriptions = open(await (await asked(TWO)).reply(ADA, text)).map(({ description }) => description);
  expect(descriptions).toEqual(left.map((pattern) => expect.stringMatching(pattern)));
});

test('when it cannot tell which was delivered, it asks', async () => {
  const o = await asked(TWO);
  expect((await o.reply(ADA, 'Done.')).questions).toHaveLength(2);
  await o.say('yes');
  expect(open(await o.say('no'))).toHaveLength(1);
});

test('a colleague on the thread can deliver it, and a stranger or a forger cannot', async () => {
  const o = await asked();
  await again(o, UMA, 'Here is the stock count.');
  const forged = await o.mail(CY, 'RE: Warehouse', 'Never mind.', {
    inReplyTo: 'ask',
    headers: { 'Authentication-Results': 'mx; dmarc=fail' },
  });
  expect(open(forged)).toHaveLength(1);
  expect((await again(o, BO, 'Here is the stock count.')).tasks).toMatchObject([
    { state: 'COMPLETED', progress: 'Bo replied with it' },
  ]);
});

test('forwarding it on makes it something to wait for, and FYI does not', async () => {
  const o = await asked();
  const forward = (text) => o.mail(ADA, 'FW: Warehouse', text, { to: [DEV], inReplyTo: 'ask' });
  expect((await forward('FYI')).tasks).toMatchObject([{ type: 'request' }]);
  expect((await forward('Devika, could you take care of this?')).tasks).toMatchObject([
    {
      type: 'waiting',
      originator: DEV,
      description: expect.stringMatching(/^Wait for Devika to send .*stock count/),
    },
  ]);
  expect(open(await o.reply(DEV, 'Done, I have sent it to Cyrus.'))).toEqual([]);
});

test("the user's own date is never overwritten", async () => {
  const o = await asked();
  await o.write(async (tx) =>
    correct(tx, (await tx.tasks.list({ show: 'open' }))[0], { due: '2027-06-20T09:00:00.000Z' }),
  );
  expect((await again(o, CY, 'Any news? I need it by Monday now.')).tasks).toMatchObject([
    { due: at(20, '10:00'), progress: expect.stringContaining('Your own date stands') },
  ]);
});

test('a reopened task is not closed again by the same mail', async () => {
  const o = await asked();
  await o.reply(ADA, 'Attached.');
  await o.write(async (tx) => reopen(tx, (await tx.tasks.list({ show: 'all' }))[0]));
  expect(open(await again(o, CY, 'Thanks!'))).toHaveLength(1);
});

test('a task that waits to be confirmed closes too, and its question goes', async () => {
  const o = await asked(undefined, { settings: { threshold: 'always' } });
  expect(await o.reply(ADA, 'Attached.')).toMatchObject({ tasks: [{ state: 'COMPLETED' }], questions: [] });
});

test('the open tasks are the same in whatever order a thread is read', async () => {
  const texts = [
    TWO,
    'Any update on the stock count? I need it by Friday.',
    'The lease is signed.',
    'Thanks! Please book the forklift inspection too.',
  ];
  const thread = await Promise.all(
    texts.map((text, index) => {
      const own = index === 2 && { from: ME, to: [{ email: 'bo@corp.example' }] };
      const fields = {
        text,
        messageId: `<${index}>`,
        references: index ? ['<0>'] : [],
        sentAt: later(START, (index - 5) * HOUR),
        ...own,
      };
      return readMail({
        item: { message: message(fields), folder: own ? 'sent' : 'inbox', source: '' },
        context: { me: ME, people: [], rooms: [] },
        now: START,
      });
    }),
  );
  const inAnyOrder = fc.asyncProperty(fc.shuffledSubarray(thread, { minLength: thread.length }), async (order) => {
    const h = await openRadar({ settings: { threshold: 0 } });
    for (const read of order) await h.write((tx) => takeIn(tx, read, false));
    expect(await h.tasks('open')).toMatchObject([
      { description: expect.stringMatching(/^Send .*stock count/), due: '2027-03-05T17:00:00.000Z' },
      { description: expect.stringMatching(/forklift/) },
    ]);
  });
  await fc.assert(inAnyOrder, { seed: 3, numRuns: 10 });
});
