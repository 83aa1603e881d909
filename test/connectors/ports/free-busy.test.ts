import { describe, expect, test } from 'vitest';
import { ADA, BO, ELM, march, meeting, OAK, ORGANISATIONS } from './worlds.ts';

describe.each(ORGANISATIONS)('free/busy: %s', (_, open) => {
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

  test('a room is busy where its meeting has moved to', async () => {
    const { ada, roomsAnswer } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { room: OAK }), 'confirmed', 'key');
    await roomsAnswer();
    await ada.writeCalendar.move(id, { ...march(9, 16), room: ELM });
    await roomsAnswer();
    expect(await ada.freeBusy.of([OAK, ELM], march(8, 0, 48))).toMatchObject([{ busy: [] }, { busy: [march(9, 16)] }]);
  });

  test('an outsider is unknown, never free', async () => {
    const { ada } = await open();
    const email = 'cy@other.example';
    expect(await ada.freeBusy.of([email], march(8, 9))).toEqual([{ email, unknown: expect.any(String) }]);
  });
});
