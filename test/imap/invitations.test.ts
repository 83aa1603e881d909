import { expect, test } from 'vitest';
import { writeInvitation } from '../../connectors/formats/write-invitation.ts';
import { storageIn } from '../../server/cli/storage.ts';
import { ADA, BO, follower, march, meeting, NOW, OAK } from '../connectors/ports/worlds.ts';
import { openPostOffice, SENT, scratchFolder } from './servers.ts';

const WEEKLY = { rrule: 'FREQ=WEEKLY;COUNT=3', zone: 'Europe/London' };

async function open(options) {
  const { ada } = await openPostOffice();
  const connector = ada.connect(options);
  const read = follower(connector);
  let minutes = 100;
  return {
    ada,
    connector,
    /** Each comes a minute after the last. */
    post({ from = BO, folder, edit = (ics) => ics, ...fields } = {}) {
      const usual = { method: 'REQUEST', uid: 'one', sequence: 0, subject: 'Review', organizer: BO, attendees: [ADA] };
      const invitation = { ...usual, ...march(8, 15), ...fields };
      const icalEvent = { method: invitation.method, content: edit(writeInvitation(invitation, NOW)) };
      return ada.receive({
        from,
        folder,
        subject: 'Invitation',
        icalEvent,
        at: new Date(Date.now() - 60_000 * minutes--),
      });
    },
    entries: () => read().then(() => connector.calendar.entries(march(1, 0, 30 * 24))),
  };
}

test('a series comes in as tentative, and one occurrence can be moved or cancelled', async () => {
  const { post, entries } = await open();
  await post(WEEKLY);
  expect(await entries()).toMatchObject([8, 15, 22].map((day) => ({ ...march(day, 15), showAs: 'tentative' })));
  await post({ due: march(15, 15).start, sequence: 1, ...march(16, 9) });
  await post({ method: 'CANCEL', due: march(22, 15).start, sequence: 1 });
  expect(await entries()).toMatchObject([march(8, 15), march(16, 9)]);
  await post({ method: 'CANCEL', sequence: 2, edit: (ics) => ics.replace(/^DT(START|END).*\r\n/gm, '') });
  expect(await entries()).toEqual([]);
});

test('mail counts in the order that it came, though it is read newest first and again when it is moved', async () => {
  const { ada, post, entries } = await open();
  await post();
  await post({ uid: 'off' });
  await post({ sequence: 1, ...march(9, 9) });
  await post({ uid: 'off', method: 'CANCEL' });
  await post({ from: ADA, folder: SENT, method: 'REPLY', sequence: 1, response: 'accepted' });
  const standing = [{ uid: 'one', ...march(9, 9), showAs: 'busy' }];
  expect(await entries()).toMatchObject(standing);

  await ada.client.mailboxCreate('Old');
  await ada.client.mailboxOpen('INBOX');
  await ada.client.messageMove('1:3', 'Old');
  expect(await entries()).toMatchObject(standing);
});

test('only the organiser changes a meeting, and only those who were asked can answer', async () => {
  const { post, entries, connector } = await open({ heeds: ({ from }) => from.email !== 'forged@other.example' });
  await post();
  const id = await connector.writeCalendar.create(meeting(march(9, 9), { room: OAK }), 'confirmed', 'key');
  const cy = 'cy@other.example';
  await post({ from: cy, method: 'CANCEL', sequence: 5 });
  await post({ from: cy, organizer: cy, sequence: 5, ...march(10, 9) });
  await post({ from: ADA, method: 'REPLY', response: 'declined' });
  await post({ from: ADA, organizer: ADA, uid: id, method: 'CANCEL', sequence: 5 });
  await post({ from: cy, organizer: ADA, uid: id, method: 'REPLY', attendees: [OAK], response: 'accepted' });
  await post({ from: 'forged@other.example', organizer: 'forged@other.example', uid: 'new' });
  expect(await entries()).toMatchObject([
    { ...march(8, 15), organizer: BO, showAs: 'tentative' },
    { id, room: null, roomResponse: { room: OAK, response: 'pending' } },
  ]);
  expect(await connector.writeCalendar.find('key')).toBe(id);
});

test('a calendar from an older backup gets its own bookings back from Sent, and books none twice', async () => {
  const { ada, taken } = await openPostOffice();
  const book = ({ writeCalendar }) =>
    writeCalendar.create(meeting(march(8, 15), { attendees: [BO] }), 'confirmed', 'key');
  await book(ada.connect());
  const restored = ada.connect({ storage: storageIn(scratchFolder()) });
  await follower(restored)();
  const id = await restored.writeCalendar.find('key');
  expect([await book(restored), taken.length]).toEqual([id, 1]);
  expect(await restored.calendar.entries(march(8, 0, 24))).toMatchObject([{ id, organizer: ADA, attendees: [BO] }]);
});

test('an invitation that cannot be read is named, and the mail around it is read', async () => {
  const { ada, post, entries } = await open();
  await post({ rrule: 'FREQ=SECONDLY', zone: 'UTC', subject: 'Flood' });
  await post({ uid: 'long', subject: 'Long', note: 'x '.repeat(140_000) });
  const edit = (ics) => ics.replace('FREQ=DAILY', `FREQ=DAILY;INTERVAL=${2 ** 50}`);
  await post({ uid: 'endless', subject: 'Endless', rrule: 'FREQ=DAILY', zone: 'UTC', edit });
  await post({ uid: 'fine' });
  expect(await entries()).toMatchObject([{ uid: 'fine' }]);
  expect(ada.notices).toEqual([
    expect.stringMatching(/“Flood”.*more often than daily/),
    expect.stringMatching(/“Long”.*256 KB/),
    expect.stringMatching(/“Endless”.*3 seconds/),
  ]);
});

test("other people's time is unknown, and a public provider's users are no colleagues", async () => {
  const { addPerson, ada } = await openPostOffice();
  expect(await ada.connect().freeBusy.of([BO], march(8, 9))).toEqual([{ email: BO, unknown: expect.any(String) }]);
  const cy = await addPerson({ email: 'cy@gmail.com', timeZone: 'UTC' });
  expect([ada.connect().domains, cy.connect().domains]).toEqual([undefined, []]);
});
