import { expect, test } from 'vitest';
import { written } from '../../../testing/stand-in/graph/clock-times.ts';
import { ADA, BO, march, meeting, OAK } from '../ports/worlds.ts';
import { openTenant } from './tenant.ts';

const byHand = ({ start, end }, fields = {}) => ({ start: written(start), end: written(end), ...fields });

test("an all-day entry covers the user's own day", async () => {
  const { ada, bo, connect } = await openTenant();
  for (const { calendar } of [ada, bo]) calendar.add(byHand(march(8, 0, 24), { isAllDay: true, showAs: 'oof' }));
  expect(await connect(bo).calendar.entries(march(9, 2))).toMatchObject([
    { ...march(8, 5, 29), allDay: true, showAs: 'away' },
  ]);
  expect(await connect(bo).calendar.entries(march(8, 2))).toEqual([]);
  const travelling = connect(ada, { timeZone: 'Asia/Tokyo' });
  expect(await travelling.calendar.entries(march(7, 16))).toMatchObject([march(7, 15, 39)]);
});

test('what the user sets by hand is read back, through many pages', async () => {
  const { graph, ada, connector } = await openTenant();
  graph.longestPage = 1;
  const uid = Buffer.from('vCal-Uid\u0001\0\0\0abc@other.example\0').toString('hex');
  const iCalUId = `040000008200E00074C5B7101A82E008${'0'.repeat(48)}${uid}`;
  ada.calendar.add(byHand(march(8, 9), { showAs: 'workingElsewhere', sensitivity: 'private', iCalUId }));
  const hold = await connector.writeCalendar.create(meeting(march(8, 10)), 'hold', 'key');
  ada.calendar.edit(
    ada.calendar.entries.find(({ id }) => id === hold),
    { showAs: 'busy' },
  );
  const attendees = [{ emailAddress: { address: 'Oak@corp.example' }, type: 'required' }];
  ada.calendar.add(byHand(march(8, 11), { attendees, location: { locationUri: OAK } }));
  expect(await connector.calendar.entries(march(8, 0, 24))).toMatchObject([
    { showAs: 'free', private: true, uid: 'abc@other.example' },
    { id: hold, status: 'confirmed' },
    { room: OAK, attendees: [] },
  ]);
});

test('a room is pending until it answers, and again after a move', async () => {
  const { graph, connector } = await openTenant();
  graph.addRoom({ emailAddress: OAK });
  const id = await connector.writeCalendar.create(meeting(march(8, 9), { room: OAK }), 'confirmed', 'key');
  const response = async () => (await connector.calendar.get(id)).roomResponse.response;
  expect(await response()).toBe('pending');
  graph.roomsAnswer();
  expect(await response()).toBe('accepted');
  await connector.writeCalendar.move(id, { ...march(8, 11), room: OAK });
  expect(await response()).toBe('pending');
});

test('a booking whose answer was lost is found, and a second try invites nobody twice', async () => {
  const { graph, bo, connector } = await openTenant();
  const book = () =>
    connector.writeCalendar.create(meeting(march(8, 9), { attendees: [BO], online: true }), 'confirmed', 'key');
  graph.faults.next('timeout', /POST/);
  await expect(book()).rejects.toMatchObject({ kind: 'unknown' });
  expect(await connector.writeCalendar.find('key')).toBe(await book());
  expect(bo.calendar.entries).toMatchObject([{ isOnlineMeeting: true }]);
});

test('one occurrence moves alone, and the series is cancelled whole, with its note', async () => {
  const { ada, connector } = await openTenant();
  const { calendar, writeCalendar } = connector;
  const id = await writeCalendar.create(meeting(march(22, 9), { attendees: [BO], weeks: 2 }), 'confirmed', 'key');
  const all = () => calendar.entries(march(1, 0, 60 * 24));
  await writeCalendar.move((await all())[0].id, { ...march(23, 9), room: null });
  expect(await all()).toMatchObject([{ ...march(23, 9), recurring: true }, march(29, 8)]);
  await expect(writeCalendar.move(id, { ...march(24, 9), room: null })).rejects.toMatchObject({ kind: 'rejected' });
  await writeCalendar.cancel(id, 'No longer needed');
  expect([await all(), ada.calendar.cancellations]).toMatchObject([[], [{ comment: 'No longer needed' }]]);
});

test('another time is proposed along with a tentative answer', async () => {
  const { bo, connector } = await openTenant();
  const original = bo.calendar.add(byHand(march(8, 15), { attendees: [{ emailAddress: { address: ADA } }] }));
  const [{ id }] = await connector.calendar.entries(march(8, 15));
  await connector.writeCalendar.respond(id, 'tentative', march(9, 15));
  expect(original.attendees).toMatchObject([
    { status: { response: 'tentativelyAccepted' }, proposedNewTime: { start: { dateTime: '2027-03-09T15:00:00' } } },
  ]);
});

test("free/busy is asked within Graph's limits of 20 people and of a window's length", async () => {
  const { graph, connector } = await openTenant();
  const people = Array.from({ length: 25 }, (_, number) => graph.addUser({ email: `p${number}@corp.example` }));
  people[24].calendar.add(byHand(march(40, 0, 72)));
  const answers = await connector.freeBusy.of(
    people.map(({ owner }) => owner.email),
    march(1, 0, 90 * 24),
  );
  expect(answers.map(({ busy }) => busy.length)).toEqual([...Array(24).fill(0), 1]);
  expect(await connector.freeBusy.of([BO], march(8, 9, 9.1))).toMatchObject([{ busy: [] }]);
});

test('slots serve where items are not shared, and a custom zone gives no hours', async () => {
  const { graph, connector } = await openTenant();
  const cy = graph.addUser({ email: 'cy@corp.example', shares: 'slots', timeZone: 'Customized Time Zone' });
  graph.addUser({ email: 'di@corp.example', shares: 'nothing' });
  cy.calendar.add(byHand(march(8, 10, 11.5), { showAs: 'oof' }));
  cy.calendar.add(byHand(march(8, 13), { showAs: 'workingElsewhere' }));
  expect(await connector.freeBusy.of(['cy@corp.example', 'di@corp.example'], march(8, 9, 17))).toEqual([
    { email: 'cy@corp.example', busy: [{ ...march(8, 10, 11.5), showAs: 'away' }] },
    { email: 'di@corp.example', unknown: expect.any(String) },
  ]);
});

test.each([
  ['2027-03-16T12:00:00.000Z', '2027-03-16T12:30:00.000Z', 'GMT Standard Time'],
  ['2027-07-16T12:00:00.000Z', '2027-07-16T12:30:00.000Z', 'GMT Standard Time'],
  ['2027-10-31T01:00:00.000Z', '2027-10-31T01:30:00.000Z', 'UTC'],
])('a meeting in London from %s to %s is written in %s', async (start, end, name) => {
  const { ada, connector } = await openTenant();
  const id = await connector.writeCalendar.create(
    meeting({ start, end }, { zone: 'Europe/London' }),
    'confirmed',
    'key',
  );
  expect(ada.calendar.entries).toMatchObject([{ originalStartTimeZone: name }]);
  expect(await connector.calendar.get(id)).toMatchObject({ start, end });
});
