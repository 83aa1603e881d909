import { describe, expect, test } from 'vitest';
import { ADA, BO, march, meeting, WORLDS } from './worlds.ts';

describe.each(WORLDS)('reading the calendar: %s', (_, open) => {
  test('entries overlap the span and come by start', async () => {
    const { ada } = await open();
    for (const hour of [12, 9, 11, 10]) await ada.writeCalendar.create(meeting(march(8, hour)), 'confirmed', `${hour}`);
    expect(await ada.calendar.entries(march(8, 10, 11.5))).toMatchObject([march(8, 10), march(8, 11)]);
    expect(await ada.calendar.get('nothing')).toBeNull();
  });

  test("a meeting has the same UID in each attendee's calendar", async () => {
    const { ada, bo } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { attendees: [BO] }), 'confirmed', 'key');
    const mine = await ada.calendar.get(id);
    expect(mine).toMatchObject({ organizer: ADA, attendees: [BO], room: null, showAs: 'busy', status: 'confirmed' });
    expect(mine).toMatchObject({ ...march(8, 15), id, private: false, allDay: false, recurring: false });
    expect(await bo.calendar.entries(march(8, 0, 24))).toMatchObject([{ uid: mine.uid, organizer: ADA }]);
  });

  test("a series keeps the organiser's local time through a clock change", async () => {
    const { bo } = await open();
    // 20:00 on Mondays in New York, which is Tuesday in UTC.
    const series = meeting(march(9, 1), { zone: 'America/New_York', weeks: 3 });
    await bo.writeCalendar.create(series, 'confirmed', 'key');
    const entries = await bo.calendar.entries(march(1, 0, 60 * 24));
    expect(entries).toMatchObject([9, 16, 23].map((day) => ({ ...march(day, day === 9 ? 1 : 0), recurring: true })));
    expect(new Set(entries.map(({ id }) => id)).size).toBe(3);
    expect(new Set(entries.map(({ uid }) => uid)).size).toBe(1);
  });
});
