import { expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { correct, markDone } from '../../../server/tasks/commands.ts';
import { ME, openRadar, proposal, readMail, START } from '../../server/harness.ts';
import { ADA, at, BO, CY, entry, office, UMA } from '../office.ts';

async function waiting({ to = [UMA], text = 'Could you send me your price list?', autonomy = {} } = {}) {
  const o = await office({ settings: { autonomy } });
  await o.mail(ADA, 'Prices', text, { to, id: 'ask' });
  return o;
}

const onTask = (change) => async (tx) => change(tx, (await tx.tasks.list({ show: 'open' }))[0]);

test('after three working days a reminder is drafted, and sent only with leave', async () => {
  const o = await waiting();
  expect((await o.wait('P4DT23H')).drafts).toEqual([]);
  const { drafts, sent } = await o.wait('PT1H');
  expect([drafts, sent]).toMatchObject([
    [{ to: [UMA], subject: 'RE: Prices', text: expect.stringContaining('“Could you send me your price list?”') }],
    [],
  ]);
  expect(await o.say('yes')).toMatchObject({
    drafts: [],
    sent: [{ to: [UMA] }],
    tasks: [{ progress: 'Waiting for Uma. You have sent a reminder' }],
  });
});

test.each([
  ['Here is our price list.', 'COMPLETED'],
  ["Sorry for the delay, I'll send it on Friday.", 'RUNNING'],
])('the draft goes when "%s" comes', async (text, state) => {
  const o = await waiting();
  await o.wait('P6D');
  expect(await o.reply(UMA, text)).toMatchObject({ drafts: [], questions: [], tasks: [{ state }] });
});

test('a plain answer closes a question', async () => {
  const o = await waiting({ text: 'When does our contract end?' });
  expect((await o.reply(UMA, 'End of November, I believe.')).tasks).toMatchObject([{ state: 'COMPLETED' }]);
});

test('after three unanswered mails it asks the user', async () => {
  const { sent, questions } = await (await waiting({ autonomy: 'auto' })).wait('P25D');
  expect(sent.map((mail) => mail.at)).toEqual([at(7, '09:00'), at(11, '09:00')]);
  expect(questions).toMatchObject([{ kind: 'choose', text: expect.stringContaining('has not answered 3 mails') }]);
});

test('of three people, one answers, one is away and one bounces', async () => {
  const o = await waiting({ to: [BO, CY, UMA], text: 'Could you each send me your estimate?', autonomy: 'auto' });
  await o.mail(BO, 'RE: Prices', 'Here is my estimate: 40 hours.', { inReplyTo: 'ask' });
  await o.mail(CY, 'Automatic reply: Prices', 'I am out of the office until 14 June.', {
    inReplyTo: 'ask',
    headers: { 'Auto-Submitted': 'auto-replied' },
  });
  const bounced = await o.mail(
    'postmaster@firm.example',
    'Undeliverable: Prices',
    `Your message to ${UMA} couldn't be delivered.`,
  );
  expect(bounced.notices).toMatchObject([{ text: expect.stringContaining(`${UMA} bounced`) }]);
  const progress = async () => (await (await o.space()).read.tasks.list({ show: 'all' }))[0].progress;
  expect(await progress()).toMatch(
    /^Waiting for Cyrus\. Bo answered\. Cyrus is away until .*14 Jun.*\. Your mail to uma@/,
  );
  expect((await o.wait('P18D')).sent).toMatchObject([{ to: [CY], at: at(17, '09:00') }]);
  expect(await progress()).not.toContain('away');
});

test.each([
  ['the user closes it', (o) => o.choose(/Yes/)],
  [
    'that person answers after all',
    async (o) => {
      await o.choose(/No/);
      expect((await o.wait('P10D')).sent).toEqual([]);
      return o.mail(UMA, 'RE: Prices', 'Here is my estimate: 12 hours.', { inReplyTo: 'ask' });
    },
  ],
])('an ask that never reached someone stays open until %s', async (_, settle) => {
  const o = await waiting({ to: [BO, UMA], text: 'Could you each send me your estimate?', autonomy: 'auto' });
  await o.mail('postmaster@firm.example', 'Undeliverable: Prices', `Your message to ${UMA} couldn't be delivered.`);
  const { questions } = await o.mail(BO, 'RE: Prices', 'Here is my estimate: 40 hours.', { inReplyTo: 'ask' });
  expect(questions).toMatchObject([{ text: expect.stringContaining(`Your mail to ${UMA} bounced. Close`) }]);
  expect((await settle(o)).tasks).toMatchObject([{ state: 'COMPLETED' }]);
});

test("a slow correspondent's pace is learned", async () => {
  const o = await office({ settings: { autonomy: { draft: 'never', send: 'never' } } });
  for (const thing of ['invoice', 'brochure', 'warranty']) {
    await o.mail(ADA, thing, `Could you send me the ${thing}?`, { to: [UMA] });
    await o.wait('P7D');
    await o.reply(UMA, `Here is the ${thing}.`);
  }
  await o.write((tx) =>
    tx.account.save({
      ...tx.user,
      settings: { ...tx.user.settings, autonomy: { ...tx.user.settings.autonomy, draft: 'auto' } },
    }),
  );
  await o.mail(ADA, 'Samples', 'Could you send me some samples?', { to: [UMA] });
  expect((await o.wait('P9D')).drafts).toEqual([]);
  expect((await o.wait('P8D')).drafts).toHaveLength(1);
});

test('time is set aside before the deadline, and freed when the task is done', async () => {
  const o = await office({ calendar: [entry('Course', 2, '09:00', '16:00')] });
  await o.mail(CY, 'Report', 'Please write the safety report by Friday.');
  const blocked = await o.write(
    onTask((tx, task) => correct(tx, task, { contents: { ...task.contents, blockMinutes: 90 } })),
  );
  expect(blocked.calendar[1]).toMatchObject({ status: 'hold', start: at(3, '09:00'), end: at(3, '10:30') });
  expect((await o.write(onTask(markDone))).calendar).toHaveLength(1);
});

test('an untouched task retires to a place of its own, an unconfirmed one sooner', async () => {
  const h = await openRadar();
  await h.receive({ proposals: [proposal(), proposal({ confidence: 0.6 })] });
  await h.wait(14 * DAY);
  expect([await h.tasks('open'), await h.read.questions.list()]).toMatchObject([[{ confidence: 0.95 }], []]);
  await h.wait(16 * DAY);
  expect([(await h.tasks('retired')).length, (await h.tasks('closed')).length]).toEqual([2, 0]);
});

test('in an export, age counts from its newest mail, and nobody is reminded', async () => {
  const h = await openRadar({ settings: { autonomy: 'auto' } });
  const old = (days) =>
    readMail({
      sentAt: later(START, -days * DAY),
      folder: 'sent',
      from: ME,
      proposals: [proposal({ type: 'waiting', description: `${days} days old` })],
    });
  await h.write(async (tx) => {
    for (const days of [400, 410, 450]) await takeIn(tx, old(days), true);
  });
  await h.wait(60 * DAY);
  expect((await h.tasks('open')).map(({ description }) => description).sort()).toEqual([
    '400 days old',
    '410 days old',
  ]);
  expect((await h.read.events.after(0)).filter(({ type }) => type === 'plan.made')).toEqual([]);
});
