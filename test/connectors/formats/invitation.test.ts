import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { parseInvitation } from '../../../connectors/formats/invitation.ts';
import { parseMime } from '../../../connectors/formats/mime.ts';
import { writeInvitation } from '../../../connectors/formats/write-invitation.ts';
import { ianaZone } from '../../../connectors/formats/zone-names.ts';
import { calendar, eml } from '../mail-fixtures.ts';

test.each([
  ['Eastern Standard Time', 'America/New_York'],
  ['w. europe standard time', 'Europe/Berlin'],
  ['Asia/Tokyo', 'Asia/Tokyo'],
  ['/mozilla.org/20070129_1/Europe/Paris', 'Europe/Paris'],
  ['(UTC-08:00) Pacific Time (US & Canada)', 'America/Los_Angeles'],
  ['(UTC+01:00) Amsterdam, Berlin, Bern', 'Europe/Amsterdam'],
  ['tzone://Microsoft/Utc', 'UTC'],
  ['Customized Time Zone', undefined],
])('the zone %s', (name, zone) => {
  expect(ianaZone(name)).toBe(zone);
});

test('a reply, with a Windows zone that the calendar does not define', () => {
  const lines = [
    'SUMMARY:Review\\, part 2',
    'LOCATION:Loft',
    'DTSTART;TZID=Pacific Standard Time:20270715T090000',
    'DURATION:PT45M',
    'ORGANIZER;CN=Ada:MAILTO:Ada@north.example',
    'ATTENDEE;PARTSTAT=DECLINED:mailto:bo@south.example',
    'ATTENDEE;PARTSTAT=NEEDS-ACTION:mailto:cy@south.example',
  ];
  expect(parseInvitation(calendar(lines, ['METHOD:REPLY']))).toEqual({
    method: 'reply',
    uid: 'u1',
    subject: 'Review, part 2',
    location: 'Loft',
    start: '2027-07-15T16:00:00.000Z',
    end: '2027-07-15T16:45:00.000Z',
    organizer: 'ada@north.example',
    attendees: [
      { email: 'bo@south.example', response: 'declined' },
      { email: 'cy@south.example', response: 'none' },
    ],
  });
});

test('a custom zone follows its definition, and without one gives no time', () => {
  const start = ['DTSTART;TZID=Ours:20270715T090000'];
  const zone = `BEGIN:VTIMEZONE TZID:Ours BEGIN:STANDARD DTSTART:16010101T000000 TZOFFSETFROM:+0330 TZOFFSETTO:+0330
    END:STANDARD END:VTIMEZONE`.split(/\s+/);
  expect(parseInvitation(calendar(start, zone)).start).toBe('2027-07-15T05:30:00.000Z');
  expect(parseInvitation(calendar(start)).start).toBeNull();
});

test("a whole day runs between the sender's midnights", () => {
  expect(parseInvitation(calendar(['DTSTART;VALUE=DATE:20270715']), 120)).toMatchObject({
    start: '2027-07-14T22:00:00.000Z',
    end: '2027-07-15T22:00:00.000Z',
  });
});

test.each(['utf-8', 'utf-16le'])('an attached .ics saved as %s with a byte order mark', async (charset) => {
  const file = iconv.encode(calendar(['SUMMARY:Café']), charset, { addBOM: true }).toString('base64');
  const headers = { 'Content-Type': 'application/octet-stream; name=a.ics', 'Content-Transfer-Encoding': 'base64' };
  expect((await parseMime(eml(headers, file))).invitation.subject).toBe('Café');
});

test('trailing spaces and blank lines do no harm, and a space before a fold is kept', () => {
  const loose = calendar(['SUMMARY:Launch\r\n review']).replaceAll('\r\n', ' \r\n').replace('UID', '\r\nUID');
  expect(parseInvitation(loose)).toMatchObject({ uid: 'u1', subject: 'Launch review' });
});

test('a damaged calendar gives no invitation', () => {
  expect(parseInvitation('BEGIN:VCALENDAR\r\nnonsense')).toBeUndefined();
});

test('a zone that changes every day for 8,000 years is given up on', () => {
  const rule = 'FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU';
  const zone = `BEGIN:VTIMEZONE TZID:Ours BEGIN:STANDARD DTSTART:16010101T000000 TZOFFSETFROM:+0330 TZOFFSETTO:+0330
    RRULE:${rule} END:STANDARD END:VTIMEZONE`.split(/\s+/);
  expect(parseInvitation(calendar(['DTSTART;TZID=Ours:99990715T090000'], zone))).toBeUndefined();
});

test.each(['\r', '\n', '\r\n'])('no words from mail begin a line of a written invitation: %j', (end) => {
  const text = `a${end}X-PLANTED:b@south.example`;
  const [start, words] = ['2027-07-15T09:00:00.000Z', { uid: text, subject: text, location: text, note: text }];
  const invitation = { method: 'REPLY', sequence: 0, start, end: start, organizer: text, attendees: [text], ...words };
  expect(writeInvitation(invitation, start)).not.toMatch(/[\r\n]X-PLANTED/);
});

test.each([
  ['2027-07-15T13:00:00.000Z', 'America/New_York', 'DTSTART;TZID=America/New_York:20270715T090000'],
  ['2027-03-14T13:00:00.000Z', 'America/New_York', 'DTSTART;TZID=America/New_York:20270314T090000'],
  ['2027-07-15T13:00:00.000Z', 'Asia/Kolkata', 'DTSTART;TZID=Asia/Kolkata:20270715T183000'],
  ['2027-11-07T05:15:00.000Z', 'America/New_York', 'DTSTART:20271107T051500Z'],
  ['2027-11-07T06:15:00.000Z', 'America/New_York', 'DTSTART:20271107T061500Z'],
])('a meeting at %s carries the zone %s, unless its hour comes twice there', (start, zone, line) => {
  const end = new Date(Date.parse(start) + 1_800_000).toISOString();
  const people = { organizer: 'a@north.example', attendees: ['b@south.example'] };
  const written = writeInvitation(
    { method: 'REQUEST', uid: 'u', sequence: 0, subject: 'Call', start, end, zone, ...people },
    start,
  );
  expect(written).toContain(line);
  // Outlook goes by the definition, since it does not know the name.
  for (const text of [written, written.replaceAll(zone, 'Ours')])
    expect(parseInvitation(text)).toMatchObject({ start, end });
});
