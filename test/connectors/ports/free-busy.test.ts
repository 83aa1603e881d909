import { describe, expect, test } from 'vitest';
import { ADA, BO, march, meeting, WORLDS } from './worlds.ts';

describe.each(WORLDS)('free/busy: %s', (_, open) => {
  test("it gives times and each person's own hours, and no subjects", async () => {
    const { ada, bo } = await open();
    await bo.writeCalendar.create(meeting(march(8, 15)), 'confirmed', 'one');
    await bo.writeCalendar.create(meeting(march(8, 17)), 'hold', 'two');
    const hours = { weekdays: [1, 2, 3, 4, 5], from: '09:00', until: '17:00' };
    const busy = [
      { ...march(8, 15), showAs: 'busy' },
      { ...march(8, 17), showAs: 'tentative' },
    ];
    expect(await ada.freeBusy.of([BO, ADA], march(8, 0, 24))).toEqual([
      { email: BO, busy, hours: { ...hours, zone: 'America/New_York' } },
      { email: ADA, busy: [], hours: { ...hours, zone: 'Europe/London' } },
    ]);
  });

  test('an outsider is unknown, never free', async () => {
    const { ada } = await open();
    const email = 'cy@other.example';
    expect(await ada.freeBusy.of([email], march(8, 9))).toEqual([{ email, unknown: expect.any(String) }]);
  });
});
