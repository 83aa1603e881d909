import { expect, test } from 'vitest';
import { ADA, BO, CY, entry, meetings, office, UMA, WIM } from '../office.ts';

/** Bo asks, and Radar books Tuesday from 10:00 to 10:30. */
async function booked(options) {
  const o = await office(options);
  await o.mail(BO, 'Stock count', 'Can we meet on Tuesday 8 June at 10am to plan the stock count?', { id: 'first' });
  await o.say('yes');
  return { ...o, later: (text, from = BO) => o.mail(from, 'RE: Stock count', text, { inReplyTo: 'first' }) };
}

const open = ({ tasks }) => tasks.filter(({ state }) => !['COMPLETED', 'CANCELLED', 'DELETED'].includes(state));
const guests = ({ calendar }) => calendar.find(({ status }) => status === 'confirmed').attendees;

test.each([
  ['Could you include Cyrus too?', '8 10:00-10:30', [BO, CY]],
  ['Please add Cyrus to the invite, he has the figures.', '8 10:00-10:30', [BO, CY]],
  ['Can we make it 45 minutes?', '8 10:00-10:45', [BO]],
  ["Please invite Cyrus as well. And let's make it an hour.", '8 10:00-11:00', [BO, CY]],
  ['Can we push to the same time Thursday?', '10 10:00-10:30', [BO]],
])('after the booking, "%s" changes the one meeting', async (text, time, people) => {
  const report = await (await booked()).later(text);
  expect([meetings(report), guests(report), open(report)]).toEqual([[time], people, []]);
});

test('"no need to meet" after the booking cancels it', async () => {
  const report = await (await booked()).later('I found the old figures, so no need to meet.');
  expect([meetings(report), open(report)]).toEqual([[], []]);
});

test('the question names the newcomer, and an undo takes them off again', async () => {
  const o = await booked({ settings: { autonomy: {} } });
  const asked = await o.later('Could you include Cyrus too?');
  expect(asked.questions).toMatchObject([
    { text: 'Keep “Stock count” on Tue 8 Jun, 10:00–10:30, but with Cyrus Vale as well, and tell Bo Tran?' },
  ]);
  expect(guests(asked)).toEqual([BO]);
  expect(guests(await o.say('yes'))).toEqual([BO, CY]);
  expect(guests(await o.play({ undo: { user: ADA } }))).toEqual([BO]);
});

test('an outsider is added only as the policy for outsiders allows', async () => {
  const o = await booked();
  await o.play({ policy: { outsideAutonomy: 'ask' } });
  const report = await o.mail(BO, 'RE: Stock count', 'Please add Uma too.', { inReplyTo: 'first', cc: [UMA] });
  expect([guests(report), report.questions]).toMatchObject([[BO], [{ kind: 'approve-action' }]]);
});

test('a newcomer who is busy then is not booked over', async () => {
  const o = await booked({ people: { [CY]: { calendar: [entry('Dentist', 8, '10:00', '10:30')] } } });
  const report = await o.later('Could you include Cyrus too?');
  expect([guests(report), report.questions]).toMatchObject([[BO], [{ kind: 'choose' }]]);
});

test.each([
  ['a name that is nobody', 'Could you include Belgium too?', BO],
  ['someone who is not in the meeting', 'Could you include Cyrus too?', WIM],
])('%s makes a request, and changes nothing', async (_, text, from) => {
  const report = await (await booked()).later(text, from);
  expect([guests(report), open(report)]).toMatchObject([[BO], [{ type: 'request' }]]);
});

test('with no meeting in view the same words are a request, which a reply closes', async () => {
  const o = await office();
  expect(open(await o.mail(BO, 'RE: Weekly figures', 'Could you add Cyrus too?'))).toMatchObject([
    { type: 'request', description: 'Add Cyrus to “Weekly figures”' },
  ]);
  expect(open(await o.reply(ADA, 'Done.'))).toEqual([]);
});

async function offered() {
  const o = await office();
  await o.mail(UMA, 'Renewal', 'Could we meet next week to discuss the renewal?');
  return o;
}

test('before the booking, it changes what is being arranged', async () => {
  const o = await offered();
  expect((await o.reply(UMA, 'Could you include Bo too?')).questions).toEqual([]);
  const report = await o.reply(UMA, 'The second one works. Can we make it an hour?');
  expect([meetings(report), guests(report), open(report)]).toEqual([['8 09:00-10:00'], [UMA, BO], []]);
});

test('days on which someone says they are elsewhere are not taken for free ones', async () => {
  const reply = "None of those work, I'm at a trade fair Monday to Wednesday. How about Friday at 11?";
  expect(meetings(await (await offered()).reply(UMA, reply))).toEqual(['11 11:00-11:30']);
});

const invitation = (organizer, subject, day) =>
  [
    ...['BEGIN:VCALENDAR', 'VERSION:2.0', 'METHOD:REQUEST', 'BEGIN:VEVENT', 'UID:1@client.example'],
    ...[`DTSTART:202706${day}T130000Z`, `DTEND:202706${day}T140000Z`, `SUMMARY:${subject}`],
    ...[`ORGANIZER:mailto:${organizer}`, `ATTENDEE:mailto:${ADA}`, 'END:VEVENT', 'END:VCALENDAR'],
  ].join('\r\n');

test.each([
  ['from the asker, in the week asked for', UMA, 'Ada / Uma', '10', 0],
  ['from the asker, under its name', UMA, 'Renewal', '24', 0],
  ['from the asker, for something else', UMA, 'Summer party', '24', 1],
  ['from someone else', WIM, 'Renewal', '10', 1],
])('an invitation outside the thread, %s', async (_, from, subject, day, left) => {
  const o = await offered();
  const report = await o.mail(from, `Invitation: ${subject}`, 'Join us.', { ics: invitation(from, subject, day) });
  expect(open(report)).toHaveLength(left);
  expect(report.calendar.filter(({ status }) => status === 'hold')).toHaveLength(3 * left);
});
