import { expect, test } from 'vitest';
import { correctionOf } from '../../addin/task/fields.ts';

const ZONE = 'America/New_York';
const request = {
  type: 'request',
  description: 'Send the budget',
  due: '2027-03-12T22:00:00.000Z',
  contents: { wants: 'action' },
};
const meeting = {
  ...request,
  type: 'meeting',
  contents: { minutes: 30, location: 'Oak', attendees: [{ name: 'Dan' }] },
};

test('only what differs is sent', () => {
  expect(correctionOf(request, { description: ' Send the budget ', dueTime: '17:00' }, ZONE)).toEqual({});
  expect(correctionOf(request, { description: 'Send the Q3 budget' }, ZONE)).toEqual({
    description: 'Send the Q3 budget',
  });
});

test('a due date is read in the user’s zone, ends the working day by default, and can be cleared', () => {
  expect(correctionOf(request, { dueDay: '2027-03-15' }, ZONE)).toEqual({ due: '2027-03-15T21:00:00.000Z' });
  expect(correctionOf({ ...request, due: null }, { dueDay: '2027-03-12' }, ZONE)).toEqual({ due: request.due });
  expect(correctionOf(request, { dueDay: '' }, ZONE)).toEqual({ due: null });
});

test('changing a meeting’s length keeps the rest of it', () => {
  expect(correctionOf(meeting, { minutes: '45' }, ZONE)).toEqual({ contents: { ...meeting.contents, minutes: 45 } });
});

test('attendees are read as people type and paste them', () => {
  const attendees = 'Okafor, Maya <Maya@corp.example>; dan@corp.example, sam@corp.example\n\nPriya';
  expect(correctionOf(meeting, { attendees }, ZONE).contents?.attendees).toEqual([
    { name: 'Okafor, Maya', email: 'maya@corp.example' },
    { email: 'dan@corp.example' },
    { email: 'sam@corp.example' },
    { name: 'Priya' },
  ]);
});

test('meeting fields are dropped when the type is no longer a meeting', () => {
  expect(correctionOf(meeting, { minutes: '45', type: 'request' }, ZONE)).toEqual({ type: 'request' });
});
