import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseCalendar } from '../../../connectors/formats/calendar-file.ts';
import { parseMime } from '../../../connectors/formats/mime.ts';
import { findCalendars, importedConnectors, loadCalendars } from '../../../connectors/local/imported/index.ts';
import { storageIn } from '../../../server/cli/storage.ts';
import { ME, START, scratchFolder } from '../../server/harness.ts';
import { calendar, event } from '../calendar-fixtures.ts';
import { BO, march, meeting } from '../ports/worlds.ts';

const USER = { ...ME, id: 'ada', aliases: ['a.quill@corp.example'] };
const MONTH = march(1, 0, 31 * 24);

const on = (uid, day, ...lines) => event(uid, `DTSTART:202703${day}T090000Z`, 'DURATION:PT1H', ...lines);

function setUp() {
  const folder = scratchFolder();
  const storage = storageIn(folder);
  const connect = (now = START) => importedConnectors(storage, () => now)(USER);
  return {
    folder,
    connect,
    load(text, name = 'calendar.ics') {
      writeFileSync(join(folder, name), text);
      return loadCalendars([join(folder, name)], storage, USER, START);
    },
    subjects: async () => (await connect().calendar.entries(MONTH)).map(({ subject }) => subject),
    saved: (extension) =>
      readdirSync(connect().outbox)
        .filter((name) => name.endsWith(extension))
        .map((name) => readFileSync(join(connect().outbox, name))),
  };
}

test('without a calendar that could be read there are no ports, and nobody else is ever free', async () => {
  const { connect, load } = setUp();
  expect(load('BEGIN:VCALENDAR')).toMatchObject({
    entries: null,
    damaged: [{ cause: expect.stringMatching(/cut short/) }],
  });
  expect(connect()).toEqual({});
  load(calendar(on('a', '09')));
  expect(await connect().freeBusy.of([ME.email, BO], MONTH)).toMatchObject([
    { busy: [march(9, 9)] },
    { unknown: expect.any(String) },
  ]);
});

test('loading again replaces what the file gave before, and keeps other calendars', async () => {
  const { load, subjects } = setUp();
  load(calendar(on('kept', '09', 'RRULE:FREQ=DAILY;COUNT=2'), on('deleted', '12')));
  load(calendar(on('other', '15')), 'home.ics');
  load(calendar(on('kept', '09', 'RRULE:FREQ=DAILY;COUNT=2')));
  load(calendar(on('other', '16')), 'home (1).ics');
  expect(await subjects()).toEqual(['kept', 'kept', 'other']);
});

test('time beyond an export of some dates is not free, and once they have passed the calendar cannot be seen', async () => {
  const { connect, load } = setUp();
  load(calendar('X-CLIPSTART:20270301T000000Z', 'X-CLIPEND:20270311T000000Z', on('a', '09')));
  expect(await connect().calendar.entries(march(10, 9))).toEqual([]);
  expect(await connect().calendar.entries(march(11, 9))).toMatchObject([{ showAs: 'busy' }]);
  expect(connect(march(12, 9).start)).toEqual({});
});

test('a meeting that the user declined under another address is free', async () => {
  const { connect, load } = setUp();
  load(calendar(on('a', '09', `ORGANIZER:mailto:${BO}`, 'ATTENDEE;PARTSTAT=DECLINED:MAILTO:A.Quill@corp.example')));
  expect(await connect().calendar.entries(MONTH)).toMatchObject([
    { organizer: BO, attendees: [ME.email], showAs: 'free' },
  ]);
});

test('a mail is saved once, in its thread, and a discarded draft leaves no file', async () => {
  const { connect, load, saved } = setUp();
  load(calendar(on('a', '09')));
  const { writeMail } = connect();
  const mail = { to: [BO], cc: [], subject: '../RE: Café?', text: 'Grüße,\nAda' };
  const { id, messageId } = await writeMail.saveDraft(mail, 'one', { messageId: '<asked@corp.example>', source: '' });
  await writeMail.send(id);
  await writeMail.discardDraft((await writeMail.saveDraft(mail, 'two')).id);
  expect(await connect().writeMail.wasSent(id)).toBe(true);
  expect(await Promise.all(saved('.eml').map(parseMime))).toMatchObject([
    {
      messageId,
      subject: mail.subject,
      references: expect.arrayContaining(['<asked@corp.example>']),
      to: [{ email: BO }],
      text: expect.stringContaining('Grüße'),
    },
  ]);
});

test('a booked series is saved as an invitation, and is not doubled when it comes back in an export', async () => {
  const { connect, load, saved, subjects } = setUp();
  load(calendar(on('a', '09')));
  const { writeCalendar } = connect();
  await writeCalendar.create(meeting(march(10, 9), { subject: 'Held' }), 'hold', 'hold');
  await writeCalendar.create(
    meeting(march(22, 9), { subject: 'Plan; A, B', attendees: [BO], weeks: 2 }),
    'confirmed',
    'book',
  );
  const [ics, ...others] = saved('.ics');
  expect(others).toEqual([]);
  // Under a name that nobody knows, the zone is read from its definition, as Outlook does.
  for (const text of [String(ics), String(ics).replaceAll('Europe/London', 'Custom')])
    expect(parseCalendar(Buffer.from(text), 'UTC', MONTH).occurrences).toMatchObject([
      { ...march(22, 9), subject: 'Plan; A, B', organizer: ME.email, attendees: [{ email: BO }] },
      march(29, 8),
    ]);
  expect(await parseMime(saved('.eml')[0])).toMatchObject({ to: [{ email: BO }], invitation: { method: 'request' } });
  load(ics, 'again.ics');
  expect(await subjects()).toEqual(['a', 'Held', 'Plan; A, B', 'Plan; A, B']);
});

test('a move, a cancellation and an answer each name the meeting and the date that they are about', async () => {
  const { connect, load, saved } = setUp();
  const mine = on('mine@corp', '09', 'RRULE:FREQ=DAILY;COUNT=2', 'SEQUENCE:3', `ATTENDEE:mailto:${BO}`);
  load(calendar(mine, on('theirs', '12', `ORGANIZER:mailto:${BO}`)));
  const { calendar: reading, writeCalendar } = connect();
  const [first, second, theirs] = await reading.entries(MONTH);
  await writeCalendar.move(first.id, { ...march(9, 15), room: null });
  await writeCalendar.cancel(second.id);
  await writeCalendar.respond(theirs.id, 'tentative', march(12, 15));
  const having = (method) => String(saved('.ics').find((ics) => ics.includes(`METHOD:${method}`)));
  expect(having('REQUEST')).toMatch(
    /UID:mine@corp\s+RECURRENCE-ID:20270309T090000Z\s+SEQUENCE:4.*DTSTART;TZID=Europe\/London:20270309T15/s,
  );
  expect(having('CANCEL')).toContain('RECURRENCE-ID:20270310T090000Z');
  expect(having('COUNTER')).toMatch(
    /UID:theirs.*DTSTART;TZID=Europe\/London:20270312T15.*PARTSTAT=TENTATIVE:mailto:ada@/s,
  );
  expect(await reading.entries(MONTH)).toMatchObject([march(9, 15), { ...march(12, 9), showAs: 'tentative' }]);
});

test('in a folder, an invitation is not taken for the calendar; a named file is known by its content', async () => {
  const { folder } = setUp();
  const [own, invitation, named] = ['own.ICS', 'invite.ics', 'export.txt'].map((name) => join(folder, name));
  for (const path of [own, named]) writeFileSync(path, calendar('METHOD:PUBLISH', on('a', '09')));
  writeFileSync(invitation, calendar('METHOD:REQUEST', on('a', '09')));
  expect(await findCalendars([folder, named])).toEqual({ calendars: [own, named], others: [folder] });
});
