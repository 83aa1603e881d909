import { expect, test } from 'vitest';
import { BO, CY, entry, meetings, office, UMA } from '../office.ts';

const REVIEW = entry('Design review', 8, '10:00', '10:45', { attendees: [BO], room: 'loft@firm.example' });

test.each([
  ['Could we push the design review to Friday 11 June at 2?', '11 14:00-14:45'],
  ["I can't make our Tuesday 10am. Can we reschedule to Wednesday 9 June?", '9 09:00-09:45'],
  ['Can we move the design review back an hour?', '8 11:00-11:45'],
  ['Any chance of moving the design review to Thursday 10 June, same time?', '10 10:00-10:45'],
  ['Something came up, can we reschedule the design review?', '8 11:00-11:45'],
])('"%s" moves it to %s, with its room', async (text, time) => {
  const report = await (await office({ calendar: [REVIEW] })).mail(BO, 'Change of plan', text);
  expect(meetings(report)).toEqual([time]);
  expect(report).toMatchObject({ calendar: [{ room: REVIEW.room }], tasks: [{ state: 'COMPLETED' }] });
});

test('one occurrence of a series is cancelled, and the rest stay', async () => {
  const o = await office({ calendar: [{ ...REVIEW, rrule: 'FREQ=WEEKLY' }] });
  const { calendar } = await o.mail(BO, 'Design review', "Let's cancel the design review on 15 June.");
  expect(calendar).toMatchObject([
    { status: 'confirmed' },
    { status: 'cancelled', start: expect.stringContaining('06-15') },
  ]);
});

test('when two meetings could be meant, it asks which', async () => {
  const o = await office({ calendar: [REVIEW, entry('Budget', 8, '14:00', '15:00', { attendees: [BO] })] });
  expect(meetings(await o.mail(BO, 'Sorry', 'I need to cancel our meeting on Tuesday.'))).toHaveLength(2);
  expect(meetings(await o.choose(/Budget/))).toEqual(['8 10:00-10:45']);
});

test('a meeting that is only guessed at is not cancelled unasked', async () => {
  const report = await (await office({ calendar: [REVIEW] })).mail(BO, 'Lunch', "Let's cancel our lunch.");
  expect(meetings(report)).toHaveLength(1);
});

test("for someone else's meeting it proposes a time, and moves nothing", async () => {
  const o = await office({ calendar: [{ ...REVIEW, organizer: CY }] });
  const report = await o.mail(BO, 'Design review', 'Could we move the design review to Friday 11 June at 2?');
  expect(meetings(report)).toEqual(['8 10:00-10:45']);
  expect(report.tasks).toMatchObject([{ progress: 'Proposed a new time to its organiser' }]);
});

test('a move with an outsider is offered first', async () => {
  const o = await office({ calendar: [{ ...REVIEW, attendees: [UMA] }] });
  const { sent } = await o.mail(UMA, 'Design review', 'Could we move the design review to the week of 14 June?');
  expect(sent[0].offered).toHaveLength(3);
  expect(meetings(await o.reply(UMA, 'The second one works.'))).toEqual(['15 09:00-09:45']);
});
