import { expect, test } from 'vitest';
import { stepFieldsOf, withEdits, withStart } from '../../addin/plan/step-fields.ts';

const ZONE = 'America/New_York';
// The second 01:30 of the night on which the clocks go back, which a date field cannot tell from the first.
const SPAN = { start: '2027-11-07T06:30:00.000Z', end: '2027-11-07T07:30:00.000Z' };
const event = { ...SPAN, subject: 'Handover', zone: ZONE, attendees: ['bo@corp.example'], room: 'oak@corp.example' };
const entry = { ...SPAN, id: 'e', subject: 'Handover', attendees: [], room: null };
const mail = { to: ['bo@corp.example'], cc: [], subject: 'Hi', text: 'Hello', html: '<p>Hello</p>', inReplyTo: 'm' };

test.each([
  { do: 'send', mail },
  { do: 'book', event },
  { do: 'hold', event },
  { do: 'move', entry, to: { ...SPAN, room: null } },
  { do: 'cancel', entry },
  { do: 'respond', entry, response: 'accepted' },
])('a $do that was opened and left as it was goes back unchanged', (action) => {
  expect(withEdits(action, stepFieldsOf(action, ZONE), ZONE)).toStrictEqual(action);
});

test('addresses are tidied, and the rest of the mail stays', () => {
  expect(withEdits({ do: 'send', mail }, { cc: 'Cy@corp.example; di@corp.example, cy@corp.example' }, ZONE)).toEqual({
    do: 'send',
    mail: { ...mail, cc: ['cy@corp.example', 'di@corp.example'] },
  });
});

test("a move's new start is read in the user's zone, and takes the end across midnight", () => {
  const move = { do: 'move', entry, to: { ...SPAN, room: 'oak@corp.example' } };
  expect(withEdits(move, withStart(stepFieldsOf(move, ZONE), '2027-07-01T23:30'), ZONE).to).toEqual({
    start: '2027-07-02T03:30:00.000Z',
    end: '2027-07-02T04:30:00.000Z',
    room: 'oak@corp.example',
  });
});

test('a hold invites nobody, whatever was typed', () => {
  const hold = { do: 'hold', event: { ...event, attendees: [] } };
  expect(withEdits(hold, { attendees: 'bo@corp.example' }, ZONE)).toEqual(hold);
});
