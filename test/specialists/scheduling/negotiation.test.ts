import { expect, test } from 'vitest';
import { confirm } from '../../../server/tasks/commands.ts';
import { ADA, at, BO, entry, meetings, office, UMA, WIM } from '../office.ts';

const ASK = 'Could we get half an hour next week to go through the tender? Just suggest some times.';

/** Ada is free next week only on Tuesday at 11, Wednesday at 14 and Friday at 10. */
const THREE_GAPS = [
  entry('Away', 7, '09:00', '17:00'),
  entry('A', 8, '09:00', '11:00'),
  entry('B', 8, '11:30', '17:00'),
  entry('C', 9, '09:00', '14:00'),
  entry('D', 9, '14:30', '17:00'),
  entry('Away', 10, '09:00', '17:00'),
  entry('E', 11, '09:00', '10:00'),
  entry('F', 11, '10:30', '17:00'),
];
const [TUESDAY, WEDNESDAY, FRIDAY] = ['8 11:00-11:30', '9 14:00-14:30', '11 10:00-10:30'];

async function offered(options = {}) {
  const o = await office({ calendar: THREE_GAPS, ...options });
  await o.mail(UMA, 'Tender', ASK);
  return o;
}

test('the offer is a considerate reply, and the times are held', async () => {
  const { sent, calendar } = await (await offered({ settings: { signOff: 'Warmly,\nAda' } })).report();
  expect(sent).toMatchObject([{ to: [UMA], subject: 'RE: Tender' }]);
  expect(sent[0].text).toBe(`Hi Uma,

Thanks for your note. I'd be glad to meet. Would one of these suit you, for half an hour?

1. Tuesday 8 June, 11:00 to 11:30 London time
2. Wednesday 9 June, 14:00 to 14:30 London time
3. Friday 11 June, 10:00 to 10:30 London time

If not, tell me what would, and I'll try to fit in with that.

Warmly,
Ada`);
  expect(calendar.filter(({ status }) => status === 'hold')).toHaveLength(3);
});

test.each([
  ['Option 2 please.', WEDNESDAY],
  ["Let's go with the last one.", FRIDAY],
  ['The third slot suits me best, thank you.', FRIDAY],
  ['#1 is fine', TUESDAY],
  ['2', WEDNESDAY],
  ['Friday works.', FRIDAY],
  ['wed 2pm is good', WEDNESDAY],
  ['The 9th would be perfect.', WEDNESDAY],
  ['11 June at 10 then. See you there!', FRIDAY],
  ['10am it is.', FRIDAY],
  ['The afternoon one, please.', WEDNESDAY],
  ["I can't do Tuesday, but Wednesday is fine.", WEDNESDAY],
  ["The first doesn't work for me. The second does.", WEDNESDAY],
  ['Tuesday is out, so Friday please.', FRIDAY],
  ['Any of those would work for me.', TUESDAY],
  ['Either Wednesday or Friday is fine.', WEDNESDAY],
  ['Anything except Tuesday works for me.', WEDNESDAY],
  ['First of all, thanks for the quick reply. Friday is best.', FRIDAY],
  ['Wednesday works. Could you send me the agenda by Tuesday?', WEDNESDAY],
  ['Could we do the Friday slot?', FRIDAY],
  ['None of them work except Friday.', FRIDAY],
  ['Only Friday for me, sorry.', FRIDAY],
  ['The latter, please.', FRIDAY],
  ['3 works for me.', FRIDAY],
  ['Friday rather than Wednesday, please.', FRIDAY],
  ['Tuesday is fine, but I would prefer Friday.', FRIDAY],
  ["I'm fully booked on Tuesday; the other two are fine.", WEDNESDAY],
  ['Not the first, but either of the others.', WEDNESDAY],
  ["I don't mind which.", TUESDAY],
  ['Please send an invite for Wednesday.', WEDNESDAY],
  ['Can you put me down for Friday at 10?', FRIDAY],
  ['Friday works. Let me check whether Wim can join.', FRIDAY],
])('"%s" books %s, and the holds go', async (text, time) => {
  const report = await (await offered()).reply(UMA, text);
  expect(meetings(report)).toEqual([time]);
  expect(report.calendar.filter(({ status }) => status === 'hold')).toEqual([]);
  expect(report.tasks.filter(({ type }) => type === 'meeting')).toMatchObject([{ state: 'COMPLETED' }]);
  expect(report.sent).toHaveLength(2);
});

test.each([
  ['None of these are possible, sorry. How about Monday 14 June at 3pm?', '14 15:00-15:30'],
  ["I'm travelling all that week. I could do Tuesday 15 June after 2.", '15 14:00-14:30'],
  ['Unfortunately not. I am free on 16 June between 10 and 12.', '16 10:00-10:30'],
])('the counter-proposal "%s" books %s', async (text, time) => {
  expect(meetings(await (await offered()).reply(UMA, text))).toEqual([time]);
});

test.each([
  ['Wednesday is good, but could we make it 3pm instead?', '9 15:00-15:30'],
  ['Could we do 3pm instead?', '7 15:00-15:30'],
  ["Monday is good, but I think we'll need a full hour.", '7 09:00-10:00'],
  ['Could we do Friday at 2pm instead?', '11 14:00-14:30'],
  ['None of those work. I am free on Monday after 9.', '7 09:30-10:00'],
  ["How about 10 June at 3pm? If that suits I'll send an invite.", '10 15:00-15:30'],
])('"%s" is read in the week that was offered, and books %s', async (text, time) => {
  expect(meetings(await (await offered({ calendar: [] })).reply(UMA, text))).toEqual([time]);
});

test.each([
  'Tuesday and Wednesday are both taken for me.',
  'Before I pick, is the Tuesday one in person or by phone?',
  'Friday probably works, but let me confirm with my boss first.',
  "Sadly I'm on holiday all next week. Back on the 14th.",
])('"%s" books nothing', async (text) => {
  expect(meetings(await (await offered()).reply(UMA, text))).toEqual([]);
});

test.each(['Could we do the Friday slot instead?', 'Something came up, can we move it to Friday at 10?'])(
  'after the booking, "%s" moves it within its own week',
  async (text) => {
    const o = await offered();
    await o.reply(UMA, 'Wednesday works.');
    expect(meetings(await o.reply(UMA, text))).toEqual([FRIDAY]);
  },
);

test('someone who cannot make the booked time after all is offered others, and there is still one meeting', async () => {
  const o = await offered();
  await o.reply(UMA, 'Wednesday works.');
  const { sent } = await o.reply(UMA, "I can't make Wednesday after all. Can we find another time?");
  expect(sent.at(-1).offered[0].start).toBe(at(11, '10:00'));
  expect(meetings(await o.reply(UMA, 'The first one, please.'))).toEqual([FRIDAY]);
});

test('a request for the invitation leaves the user nothing to do', async () => {
  const { tasks } = await (await offered()).reply(UMA, 'Please send an invite for Wednesday.');
  expect(tasks).toMatchObject([{ type: 'meeting', state: 'COMPLETED' }]);
});

test('someone whose own time does not fit is told so', async () => {
  const o = await office({ calendar: THREE_GAPS });
  await o.mail(UMA, 'Tender', 'Could we meet on Tuesday 8 June at 2pm?');
  expect((await o.choose(/Another time/)).sent[0].text).toContain("I can't make it work when you suggested");
});

test('the task says how many times fitted at each search', async () => {
  const o = await offered();
  const options = async () => (await (await o.space()).read.tasks.list({ show: 'all', type: 'meeting' }))[0].options;
  expect(await options()).toBe(3);
  await o.reply(UMA, 'Wednesday works.');
  expect(await options()).toBe(1);
});

test("someone in another zone who repeats the user's time means it as written", async () => {
  const o = await office();
  await o.mail(ADA, 'Tender', 'Wim, could we meet on Tuesday at 10 or Wednesday at 3 about the tender?', { to: [WIM] });
  expect(meetings(await o.reply(WIM, 'Wednesday at 3 works for me.'))).toEqual(['9 15:00-15:30']);
});

test.each([
  "Sorry, I can't make any of those.",
  'Next week is hopeless for me. Could we look at the week of 14 June instead?',
])('"%s" brings other times', async (text) => {
  const report = await (await offered()).reply(UMA, text);
  const [first, second] = report.sent.map(({ offered }) => offered.map(({ start }) => start));
  expect(second).toHaveLength(3);
  expect(second.every((start) => start > first[2])).toBe(true);
  expect(report.calendar.filter(({ status }) => status === 'hold').map(({ start }) => start)).toEqual(second);
  expect(report.tasks).toHaveLength(1);
});

test.each([
  "We've sorted it out by phone, so no need to meet after all.",
  "Let's call it off, the tender has been withdrawn.",
])('"%s" ends it', async (text) => {
  const report = await (await offered()).reply(UMA, text);
  expect(report.tasks).toMatchObject([{ state: 'CANCELLED' }]);
  expect(report.calendar).toHaveLength(THREE_GAPS.length);
});

test('a reply that picks nothing books nothing, and the user says what it meant', async () => {
  const o = await offered();
  expect(meetings(await o.reply(UMA, 'Sounds good!'))).toEqual([]);
  expect(meetings(await o.choose(/Fri 11 Jun/))).toEqual([FRIDAY]);
});

test('an automatic reply, a stranger and a forger have no say', async () => {
  const o = await office({ calendar: THREE_GAPS });
  await o.mail(UMA, 'Tender', ASK, { id: 'ask' });
  await o.mail(UMA, 'Automatic reply: Tender', 'I am back on Friday.', {
    inReplyTo: 'ask',
    headers: { 'Auto-Submitted': 'auto-replied' },
  });
  await o.mail(WIM, 'RE: Tender', 'Friday works.', { inReplyTo: 'ask' });
  const report = await o.mail(UMA, 'RE: Tender', 'Friday works.', {
    inReplyTo: 'ask',
    headers: { 'Authentication-Results': 'mx; dmarc=fail' },
  });
  expect(meetings(report)).toEqual([]);
});

test('with two outsiders it waits for both, and writes each zone', async () => {
  const o = await office({ calendar: THREE_GAPS });
  const { sent } = await o.mail(
    WIM,
    'Tender',
    'Could the three of us meet for half an hour next week about the tender?',
    { cc: [UMA] },
  );
  expect(sent[0].text).toMatch(/12:00 to 12:30 ((Amsterdam|Berlin) time|UTC\+02:00) \(11:00 London time\)/);
  expect(meetings(await o.reply(UMA, 'Wednesday or Friday work for me.'))).toEqual([]);
  expect(meetings(await o.reply(WIM, 'Friday works for me.'))).toEqual([FRIDAY]);
});

test('someone who was not on the mail gets one of their own, and their answer still counts', async () => {
  const o = await office({ calendar: THREE_GAPS, settings: { threshold: 'always' } });
  await o.mail(BO, 'Internal: our lowest price', 'Can we meet for 30 minutes next week to discuss the tender?');
  const { sent } = await o.write(async (tx) => {
    const [task] = await tx.tasks.list({ show: 'open' });
    await confirm(tx, task, { contents: { ...task.contents, attendees: [{ email: BO }, { email: UMA }] } });
  });
  expect(sent).toMatchObject([{ to: [UMA], subject: expect.not.stringContaining('price') }]);
  expect(meetings(await o.reply(UMA, 'Friday works.'))).toEqual([FRIDAY]);
});

test('silence brings two reminders, and then a question', async () => {
  const report = await (await offered()).wait('P30D');
  expect(report.sent).toHaveLength(3);
  expect(report.questions).toMatchObject([{ kind: 'choose', text: expect.stringContaining('3 mails') }]);
  expect(report.calendar.filter(({ status }) => status === 'hold')).toEqual([]);
});

test("the user's own offer is waited for, and booked when it is taken", async () => {
  const o = await office();
  const waiting = await o.mail(
    ADA,
    'Tender',
    'Uma, could we meet on Tuesday at 10 or Wednesday at 3 to go through the tender?',
    { to: [UMA] },
  );
  expect([...waiting.sent, ...meetings(waiting)]).toEqual([]);
  expect(meetings(await o.reply(UMA, 'The second works for me.'))).toEqual(['9 15:00-15:30']);
});

test('when the user declines by hand, the proposal is withdrawn', async () => {
  const o = await office({ settings: { autonomy: {} } });
  await o.mail(UMA, 'Demo', 'Could we set up a call next week to show you our product?');
  const report = await o.reply(ADA, "Thanks, but we're not interested, so I'll pass.");
  expect(report).toMatchObject({ tasks: [{ state: 'CANCELLED' }], questions: [] });
});

test('an invitation in the thread settles it, and makes no second task', async () => {
  const o = await office({ settings: { autonomy: {} } });
  await o.mail(UMA, 'Tender', ASK, { id: 'ask' });
  const ics = [
    'BEGIN:VCALENDAR',
    'METHOD:REQUEST',
    'BEGIN:VEVENT',
    'UID:1',
    'SUMMARY:Tender',
    'DTSTART;TZID=GMT Standard Time:20270608T110000',
    'DTEND;TZID=GMT Standard Time:20270608T113000',
    'END:VEVENT',
    'END:VCALENDAR',
  ];
  const report = await o.mail(UMA, 'Tender', "Let's meet on Tuesday at 11.", {
    inReplyTo: 'ask',
    ics: ics.join('\r\n'),
  });
  expect(report).toMatchObject({ tasks: [{ state: 'COMPLETED' }], questions: [] });
});

test('a time that went meanwhile gets an apology and fresh times', async () => {
  const o = await offered();
  await o.play({ event: { owner: ADA, ...entry('Dentist', 11, '10:00', '10:30') } });
  const { sent } = await o.reply(UMA, 'Friday works.');
  expect(sent[1]).toMatchObject({
    text: expect.stringContaining("I'm sorry"),
    offered: [{ start: at(8, '11:00') }, { start: at(9, '14:00') }],
  });
});
