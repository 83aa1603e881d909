import { expect, test } from 'vitest';
import { messageView } from '../../../server/http/routes/mail.ts';
import { correct } from '../../../server/tasks/commands.ts';
import { ADA, at, BO, CY, DEV, entry, meetings, office, UMA } from '../office.ts';

const pick = (day, from, until) => async (tx) => {
  const [task] = await tx.tasks.list({ show: 'open' });
  await correct(tx, task, { contents: { ...task.contents, picked: { start: at(day, from), end: at(day, until) } } });
};

test.each([
  ['Have you got 20 minutes on Monday to talk about the rota?', '7 09:00-09:20'],
  ["Let's grab an hour tomorrow afternoon to plan the offsite.", '3 12:00-13:00'],
  ['Can we meet on Tuesday after 3 about the rota?', '8 15:00-15:30'],
  ['Please set up a call with me next week, not Monday or Tuesday.', '9 09:00-09:30'],
  ['Could we meet Friday at 10:15 for 45 minutes?', '4 10:15-11:00'],
  ['Can we sync on Monday at 9am New York time?', '7 14:00-14:30'],
])('"%s" is booked for %s', async (text, time) => {
  expect(meetings(await (await office()).mail(BO, 'Hello', text))).toEqual([time]);
});

test('a colleague who is only named is invited, in their own working hours', async () => {
  const o = await office({ calendar: [entry('Busy', 7, '09:00', '12:00')] });
  const report = await o.mail(
    BO,
    'Launch',
    'Can you set up half an hour on Monday with me and Devika to review the launch?',
  );
  expect(meetings(report)).toEqual(['7 12:00-12:30']);
  expect(report.calendar.at(-1).attendees).toEqual([BO, DEV]);
});

test('buffers are kept, and a tentative entry is a last resort', async () => {
  const calendar = [entry('A', 7, '09:00', '10:00'), entry('Maybe', 7, '10:30', '12:00', { showAs: 'tentative' })];
  const o = await office({ calendar, settings: { meetingBuffer: 10, meetingHours: '09:00-12:30' } });
  await o.mail(BO, 'Rota', 'Can we meet on Monday about the rota?');
  expect(meetings(await o.mail(CY, 'Audit', 'Can we meet on Monday about the audit?'))).toEqual([
    '7 12:00-12:30',
    '7 10:30-11:00',
  ]);
});

test('a weekly series takes a time that is free each week', async () => {
  const o = await office({ calendar: [entry('Course', 21, '09:00', '11:00')] });
  expect(meetings(await o.mail(BO, 'Check-in', 'Could we set up a weekly check-in, starting on Monday?'))).toEqual([
    '7 11:00-11:30',
  ]);
  expect(o.simulation.world.state.events.at(-1).rrule).toBe('FREQ=WEEKLY;COUNT=12');
});

test('a series that a clock change breaks says from when, and for whom', async () => {
  const people = {
    [BO]: { timeZone: 'America/New_York', workingHours: '08:00-17:00' },
    [DEV]: { workingHours: '10:00-19:00' },
  };
  const o = await office({ people, start: '2027-03-08T09:00:00Z' });
  const text = 'Can you set up a weekly 45 minute call with me and Devika, starting Tuesday 16 March?';
  expect((await o.mail(BO, 'Atlas', text)).questions[0].text).toMatch(
    /first week has a time.*From Tue 30 Mar, clock changes shift the local time for Bo Tran and Devika Rao/,
  );
});

test('an approval is asked for in one short line', async () => {
  const o = await office({ settings: { autonomy: 'ask' } });
  const { questions } = await o.mail(UMA, 'Lease', 'Could we meet next week about the lease?');
  expect(questions[0].text).toBe(`Send “RE: Lease” to Uma Lind (${UMA}), and hold 3 times?`);
});

test('the mail that led to a booking shows that its room has since declined', async () => {
  const o = await office({ settings: { autonomy: 'ask' } });
  await o.mail(BO, 'Workshop', 'Can we meet on Tuesday at 10 for an hour? We need a room for 8 people.');
  await o.say('yes');
  const { read } = await o.space();
  const [{ sourceId }] = await read.tasks.list({ show: 'all' });
  expect((await messageView(read, sourceId)).laterTasks).toEqual([]);
  await o.play({ closeRooms: { rooms: ['loft@firm.example'], from: at(7, '00:00'), until: at(9, '00:00') } });
  expect(await messageView(read, sourceId)).toMatchObject({
    laterTasks: [{ description: expect.stringMatching(/^Find another room/) }],
    questions: [{ text: 'Keep “Workshop” on Tue 8 Jun, 10:00–11:00, but in Hall, and tell Bo Tran?' }],
  });
  await o.say('yes');
  expect((await messageView(read, sourceId)).laterTasks).toMatchObject([{ progress: expect.stringContaining('Hall') }]);
});

test('a room is chosen by size and features, and replaced when it declines', async () => {
  const o = await office();
  const booked = await o.mail(BO, 'Workshop', 'Can we meet on Tuesday at 10 for an hour? We need a room for 8 people.');
  expect(booked.calendar).toMatchObject([{ room: 'loft@firm.example' }]);
  const close = (room) =>
    o.play({ closeRooms: { rooms: [`${room}@firm.example`], from: at(7, '00:00'), until: at(9, '00:00') } });
  expect((await close('loft')).calendar).toMatchObject([{ room: 'hall@firm.example', start: at(8, '10:00') }]);
  expect(await close('hall')).toMatchObject({
    calendar: [{ room: null, status: 'confirmed' }],
    questions: [{ kind: 'choose' }],
  });
});

test('when nothing fits, the smallest changes are shown with what each opens', async () => {
  const o = await office({ calendar: [entry('Training', 8, '09:00', '16:15')] });
  await o.mail(BO, 'Rota', 'Can we meet for an hour on Tuesday about the rota?');
  expect(await o.choices()).toEqual([
    'Shorten it to 45 minutes (1 time fits)',
    'Another time, up to a week later (75 times fit)',
    'Leave it to me',
  ]);
  expect(meetings(await o.choose(/Shorten/))).toEqual(['8 16:15-17:00']);
});

test("it moves another meeting when told to, a report's before the manager's, and remembers whose", async () => {
  const calendar = [
    entry('With Cyrus', 8, '09:00', '10:00', { attendees: [CY] }),
    entry('With Bo', 8, '10:00', '11:00', { attendees: [BO] }),
    entry('Course', 8, '11:00', '17:00'),
  ];
  const o = await office({ calendar });
  await o.mail(UMA, 'Contract', 'Can we meet for an hour on Tuesday about the contract? I am free from 9 to 11.');
  expect((await o.choices()).filter((label) => label.startsWith('Move'))).toEqual(['Move “With Bo” (1 time fits)']);
  expect(meetings(await o.choose(/Move/))).toEqual(['8 09:00-10:00', '9 09:00-10:00', '8 10:00-11:00']);
  expect(await (await o.space()).read.facts.about([BO])).toContainEqual(
    expect.objectContaining({ property: 'put-off', value: 1 }),
  );
});

test('each suggestion says why, a pick replaces the plan, and picks teach the next suggestion', async () => {
  const o = await office({ settings: { autonomy: {} } });
  const first = await o.mail(BO, 'Rota', 'Can we meet on Monday about the rota?');
  expect(first.tasks[0].contents.suggestions[0].why).toBe('It is the earliest time that fits.');
  for (const [day, subject, weekday] of [
    [7, 'Audit', 'Tuesday'],
    [8, 'Hiring', 'Wednesday'],
    [9, 'Budget', 'Thursday 10 June'],
  ]) {
    expect((await o.write(pick(day, '15:00', '15:30'))).questions).toMatchObject([
      { text: expect.stringContaining('15:00') },
    ]);
    await o.say('yes');
    await o.mail(
      BO,
      subject,
      `Can we meet on ${weekday === 'Wednesday' ? 'Wednesday 9 June' : weekday} to discuss ${subject.toLowerCase()}?`,
    );
  }
  const [suggestion] = (await o.report()).tasks[0].contents.suggestions;
  expect(suggestion).toMatchObject({ start: '2027-06-10T14:00:00.000Z', why: expect.stringContaining('around 15:00') });
});

test('past meetings teach the hour and the length', async () => {
  const past = Array.from({ length: 10 }, (_, week) => {
    const day = new Date(Date.UTC(2027, 4, 27 - 6 * week, 13));
    return {
      subject: 'Talk',
      start: day.toISOString(),
      end: new Date(day.getTime() + 45 * 60_000).toISOString(),
      attendees: [BO],
    };
  });
  const o = await office({ calendar: past });
  expect(meetings(await o.mail(BO, 'Rota', 'Can we meet on Monday about the rota?')).at(-1)).toBe('7 14:00-14:45');
});

test('booking it by hand ends the task', async () => {
  const o = await office({ settings: { autonomy: {} } });
  await o.mail(BO, 'Rota', 'Can we meet on Monday about the rota?');
  const report = await o.play({ event: { owner: ADA, ...entry('Bo', 7, '16:00', '16:30', { attendees: [BO] }) } });
  expect(report).toMatchObject({ tasks: [{ state: 'COMPLETED' }], questions: [] });
});

test('a request whose day goes by is closed', async () => {
  const o = await office({ settings: { autonomy: { book: 'never' } } });
  await o.mail(BO, 'Rota', 'Can we meet on Monday about the rota?');
  expect((await o.wait('P7D')).tasks).toMatchObject([{ state: 'CANCELLED', progress: 'The time for it has passed' }]);
});

test("a colleague's Radar answers under their own hours, with no subjects, and there is one meeting", async () => {
  const bo = {
    radar: true,
    settings: { threshold: 0, autonomy: 'auto', meetingHours: '14:00-16:00' },
    calendar: [entry('Job interview', 7, '14:00', '15:00')],
  };
  const o = await office({ people: { [BO]: bo } });
  const report = await o.mail(CY, 'Rota', 'Can the three of us meet on Monday about the rota?', { to: [ADA, BO] });
  expect(meetings(report)).toEqual(['7 15:00-15:30']);
  expect(JSON.stringify(report)).not.toContain('interview');
  expect((await o.report(BO)).tasks).toContainEqual(
    expect.objectContaining({ type: 'free-times', state: 'COMPLETED' }),
  );
});

test('of two Radars, only one offers times to an outsider', async () => {
  const o = await office({ people: { [BO]: { radar: true, settings: { threshold: 0, autonomy: 'auto' } } } });
  await o.mail(UMA, 'Tender', 'Could I meet you both next week about the tender?', { to: [ADA, BO] });
  await o.reply(UMA, 'The first one works.');
  expect(meetings(await o.wait('P1D'))).toHaveLength(1);
  expect(o.simulation.world.state.written).toHaveLength(2);
});

test('booked leave brings an offer to tell the regulars, which always asks and gives no reason', async () => {
  const o = await office({
    calendar: [
      entry('1:1', 1, '10:00', '10:30', { attendees: [BO], rrule: 'FREQ=WEEKLY' }),
      entry('Once', 3, '10:00', '11:00', { attendees: [CY] }),
    ],
  });
  const asked = await o.play({
    event: { owner: ADA, subject: 'Surgery', start: at(14, '00:00'), end: at(19, '00:00'), showAs: 'away' },
  });
  expect(asked.sent).toEqual([]);
  const { sent } = await o.say('yes');
  expect(sent).toMatchObject([
    { to: [BO], subject: 'Away from Monday 14 June to Friday 18 June', text: expect.not.stringContaining('Surgery') },
  ]);
});
