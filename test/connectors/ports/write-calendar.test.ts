import { describe, expect, test } from 'vitest';
import { BO, ELM, march, meeting, OAK, WORLDS } from './worlds.ts';

const standing = async ({ calendar }) =>
  (await calendar.entries(march(1, 0, 30 * 24))).filter(({ status }) => status !== 'cancelled');

describe.each(WORLDS)('writing the calendar: %s', (_, open) => {
  test('a hold is tentative, invites nobody, is found by its key and can be released twice', async () => {
    const { ada, bo } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { attendees: [BO], room: OAK }), 'hold', 'key');
    expect(await standing(ada)).toMatchObject([{ id, status: 'hold', showAs: 'tentative' }]);
    expect(await standing(bo)).toEqual([]);
    expect([await ada.writeCalendar.find('key'), await ada.writeCalendar.find('another')]).toEqual([id, null]);
    await ada.writeCalendar.cancel(id);
    await ada.writeCalendar.cancel(id);
    expect(await standing(ada)).toEqual([]);
  });

  test('a room takes the first meeting and declines the second', async () => {
    const { ada, bo, roomsAnswer } = await open();
    const first = await ada.writeCalendar.create(meeting(march(8, 15), { room: OAK }), 'confirmed', 'first');
    const second = await bo.writeCalendar.create(meeting(march(8, 15.5), { room: OAK }), 'confirmed', 'second');
    await roomsAnswer();
    const answer = (response) => ({ status: 'confirmed', attendees: [], roomResponse: { room: OAK, response } });
    expect(await ada.calendar.get(first)).toMatchObject({ ...answer('accepted'), room: OAK });
    expect(await bo.calendar.get(second)).toMatchObject({ ...answer('declined'), room: null });
  });

  test('a move reaches the attendees and frees the old room', async () => {
    const { ada, bo, roomsAnswer } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { attendees: [BO], room: OAK }), 'confirmed', 'k');
    await roomsAnswer();
    await ada.writeCalendar.move(id, { ...march(9, 16), room: ELM });
    await roomsAnswer();
    expect(await ada.calendar.get(id)).toMatchObject({ ...march(9, 16), attendees: [BO], room: ELM });
    expect(await standing(bo)).toMatchObject([march(9, 16)]);
    const again = await bo.writeCalendar.create(meeting(march(8, 15), { room: OAK }), 'confirmed', 'again');
    await roomsAnswer();
    expect(await bo.calendar.get(again)).toMatchObject({ room: OAK });
    await ada.writeCalendar.move(id, { ...march(9, 16), room: null });
    expect(await ada.calendar.get(id)).toMatchObject({ attendees: [BO], room: null });
  });

  test('a move can bring someone in and take them off again, and the room stays', async () => {
    const { ada, bo, roomsAnswer } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { room: OAK }), 'confirmed', 'key');
    for (const attendees of [[BO], []]) {
      await roomsAnswer();
      await ada.writeCalendar.move(id, { ...march(8, 15), room: OAK, attendees });
      await roomsAnswer();
      expect(await ada.calendar.get(id)).toMatchObject({ attendees, room: OAK });
      expect(await standing(bo)).toHaveLength(attendees.length);
    }
  });

  test('only the organiser moves or cancels, and a cancellation reaches the attendees', async () => {
    const { ada, bo } = await open();
    const id = await ada.writeCalendar.create(meeting(march(8, 15), { attendees: [BO] }), 'confirmed', 'key');
    const [copy] = await standing(bo);
    await expect(bo.writeCalendar.cancel(copy.id)).rejects.toMatchObject({ kind: 'rejected' });
    const elsewhere = { ...march(9, 9), room: null };
    await expect(bo.writeCalendar.move(copy.id, elsewhere)).rejects.toMatchObject({ kind: 'rejected' });
    await ada.writeCalendar.cancel(id, 'Sorry');
    expect([await standing(ada), await standing(bo)]).toEqual([[], []]);
  });

  test('accepting takes the time, and declining frees it', async () => {
    const { ada, bo } = await open();
    await ada.writeCalendar.create(meeting(march(8, 15), { attendees: [BO] }), 'confirmed', 'key');
    const [{ id }] = await standing(bo);
    expect(await bo.writeCalendar.hasResponded(id, 'accepted')).toBe(false);
    await bo.writeCalendar.respond(id, 'accepted');
    expect(await bo.writeCalendar.hasResponded(id, 'accepted')).toBe(true);
    expect(await standing(bo)).toMatchObject([{ showAs: 'busy' }]);
    await bo.writeCalendar.respond(id, 'declined', march(9, 15));
    expect(await bo.writeCalendar.hasResponded(id, 'declined')).toBe(true);
    expect((await standing(bo)).filter(({ showAs }) => showAs !== 'free')).toEqual([]);
  });
});
