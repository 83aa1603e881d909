import { expect, test } from 'vitest';
import { parseCalendar } from '../../../connectors/formats/calendar-file.ts';
import { calendar, event } from '../calendar-fixtures.ts';

const MARCH = { start: '2027-03-01T00:00:00.000Z', end: '2027-04-01T00:00:00.000Z' };
const EASTERN = 'TZID=Eastern Standard Time';

const parse = (text, encoding = 'utf8') =>
  parseCalendar(Buffer.from(text, encoding), 'Europe/Berlin', MARCH).occurrences;
const starts = (...parts) =>
  parse(calendar(...parts))
    .map(({ start }) => start.slice(5, 16))
    .sort();
const weekly = (...lines) => event('a', `DTSTART;${EASTERN}:20200106T090000`, 'DURATION:PT1H', ...lines);
const once = (...lines) => event('a', 'DTSTART:20270309T090000Z', 'DTEND:20270309T100000Z', ...lines);

test("a series in one of Outlook's zones keeps its local time through a clock change, up to its last instant", () => {
  expect(starts(weekly('RRULE:FREQ=WEEKLY;UNTIL=20270322T130000Z'))).toEqual([
    '03-01T14:00',
    '03-08T14:00',
    '03-15T13:00',
    '03-22T13:00',
  ]);
  expect(starts(weekly('RRULE:FREQ=WEEKLY;UNTIL=20270308T135900Z'))).toEqual(['03-01T14:00']);
  expect(starts(weekly('RRULE:FREQ=MONTHLY;BYDAY=MO;BYSETPOS=-1'))).toEqual(['03-29T13:00']);
});

test('dates are skipped, added, moved and cancelled', () => {
  const exception = (day, ...lines) => event('a', `RECURRENCE-ID;${EASTERN}:202703${day}T090000`, ...lines);
  const found = parse(
    calendar(
      exception('15', 'DTSTART:20270316T100000Z', 'DTEND:20270316T110000Z'),
      exception('22', 'DTSTART:20270322T130000Z', 'STATUS:CANCELLED'),
      exception('29', 'DTSTART:20270405T130000Z'),
      weekly('RRULE:FREQ=WEEKLY', 'EXDATE:20270301T140000Z', 'EXDATE;VALUE=DATE:20270308', 'RDATE:20270305T080000Z'),
    ),
  );
  expect(found.filter(({ cancelled }) => !cancelled)).toMatchObject([
    { start: '2027-03-05T08:00:00.000Z', end: '2027-03-05T09:00:00.000Z' },
    { start: '2027-03-16T10:00:00.000Z', due: '2027-03-15T13:00:00.000Z' },
  ]);
});

test("a whole day is the user's own, also when it has 23 hours", () => {
  for (const start of ['DTSTART;VALUE=DATE:20270328', 'DTSTART:20270328'])
    expect(parse(calendar(event('a', start)))).toMatchObject([
      { start: '2027-03-27T23:00:00.000Z', end: '2027-03-28T22:00:00.000Z', allDay: true },
    ]);
});

test('a zone that only the file defines is used', () => {
  const zone =
    'BEGIN:VTIMEZONE\r\nTZID:Custom\r\nBEGIN:STANDARD\r\nDTSTART:16010101T000000\r\nTZOFFSETFROM:+0530\r\nTZOFFSETTO:+0530\r\nEND:STANDARD\r\nEND:VTIMEZONE';
  expect(starts(zone, event('a', 'DTSTART;TZID=Custom:20270309T090000', 'DURATION:PT1H'))).toEqual(['03-09T03:30']);
});

test.each([
  [[], 'busy'],
  [['TRANSP:TRANSPARENT'], 'free'],
  [['STATUS:TENTATIVE'], 'tentative'],
  [['TRANSP:TRANSPARENT', 'X-MICROSOFT-CDO-BUSYSTATUS:OOF'], 'away'],
  [['X-MICROSOFT-CDO-BUSYSTATUS:WORKINGELSEWHERE'], 'free'],
])('%j shows as %s', (lines, showAs) => {
  expect(parse(calendar(once(...lines)))).toMatchObject([{ showAs }]);
});

test('it reads a file that an editor has saved, and two calendars in one file', () => {
  const text = calendar(once());
  for (const saved of [parse(`\ufeff${text}`, 'utf16le'), parse(text.replaceAll('\r\n', '\n')), parse(text + text)])
    expect(saved).toEqual(parse(text));
});

test('a rule for a day that never comes ends', () => {
  expect(starts(weekly('RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30'))).toEqual([]);
});

test.each([
  [calendar(event('Lost', 'DTSTART;TZID=Atlantis:20270309T090000')), /“Lost”: its time zone, Atlantis/],
  [calendar(weekly('RRULE:FREQ=SECONDLY')), /more often than daily/],
  [calendar(event('a')), /no start/],
  [calendar(once()).slice(0, -30), /cut short/],
  [calendar(), /no events/],
  ['Subject,Start', /not a calendar/],
])('what would look free by mistake is refused: %#', (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
});
