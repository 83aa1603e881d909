import { describe, expect, test } from 'vitest';
import { PUT_OFF } from '../../../core/knowledge.ts';
import { DAY } from '../../../core/time/instant.ts';
import { knownRooms } from '../../../server/knowledge/knowledge.ts';
import { learn } from '../../../server/knowledge/learn.ts';
import { byRadar } from '../../../server/space.ts';
import { radar, writeMail } from '../cli/radar.ts';
import { DATABASES, ME, scratchFolder } from '../harness.ts';
import { serve } from '../http/client.ts';
import { at, openCompany } from './organisation.ts';

async function openConsole(database) {
  const company = await openCompany({ database });
  const { call } = await serve(company.h);
  return {
    ...company,
    call,
    state: (kind, about, property, value) => call('PUT /facts', { kind, about, property, value }),
    remove: async (about, property) => call(`DELETE /facts/${(await company.fact(about, property)).id}`),
  };
}

describe.each(DATABASES)('on %s', (database) => {
  test('the user beats the directory, and what they remove stays removed', async () => {
    const { h, find, state, remove, entry, notices } = await openConsole(database);
    await state('person', 'me', 'manager', 'Bob Hale');
    await h.wait(2 * DAY);
    expect(await find('my manager')).toEqual([[at('rhale')]]);
    await remove(ME.email, 'manager');
    expect(await find('my manager')).toEqual([[at('melinda')]]);
    await remove(ME.email, 'manager');
    await h.wait(2 * DAY);
    expect([await find('my manager'), await notices()]).toEqual([[], []]);
    entry('ada').manager = at('hal');
    await h.wait(2 * DAY);
    expect(await find('my manager')).toEqual([[at('hal')]]);
  });

  test('members inherit from their group what they have no value of their own for', async () => {
    const { knowledge, find, fact, state } = await openConsole(database);
    await state('group', 'Lisbon team', 'members', ['Bo', at('rhale')]);
    await state('group', 'lisbon TEAM', 'timeZone', 'Europe/Lisbon');
    await state('group', 'Lisbon team', 'holidays', ['2027-06-10']);
    await state('person', 'Robert', 'holidays', ['2027-04-01']);
    expect(await find('the Lisbon group')).toEqual([[at('bo'), at('rhale')]]);
    expect(await knowledge.person(at('rhale'))).toMatchObject({
      timeZone: 'Europe/Lisbon',
      holidays: ['2027-04-01', '2027-06-10'],
    });
    expect((await knowledge.person(at('bo'))).timeZone).toBe('Asia/Tokyo');
    expect((await fact(at('rhale'), 'timeZone')).restsOn).toEqual([
      'they are in Lisbon team',
      'Lisbon team’s time zone is Europe/Lisbon',
    ]);
  });

  test('a nickname and another address lead to the same person', async () => {
    const { knowledge, find, state } = await openConsole(database);
    await state('person', 'Melinda', 'nicknames', ['The Chief']);
    await state('person', 'Melinda', 'addresses', ['MC@home.example']);
    expect(await find('the chief')).toEqual([[at('melinda')]]);
    expect(await knowledge.relationTo('mc@home.example')).toBe('manager');
  });

  test('rooms are added, corrected and removed', async () => {
    const { h, state, remove, call } = await openConsole(database);
    await state('room', at('elm'), 'room', 'Elm');
    await state('room', at('oak'), 'capacity', 6);
    await remove(at('yew'), 'room');
    await h.wait(2 * DAY);
    expect(await knownRooms(h.space)).toMatchObject([{ name: 'Elm' }, { name: 'Oak', capacity: 6, building: 'North' }]);
    const { subjects, totals } = (await call('GET /knowledge?search=OAK%20seats')).body;
    expect(totals).toEqual({ person: 0, group: 0, room: 1, preference: 0 });
    expect(subjects[0].facts.filter(({ property }) => property === 'capacity')).toMatchObject([
      { text: '6', source: 'user', overruled: false },
      { text: '8', source: 'directory', overruled: true },
    ]);
  });

  test('a specialist’s own fact can be corrected, removed and learned afresh', async () => {
    const { h, knowledge, fact, state, remove } = await openConsole(database);
    const lesson = { about: at('bo'), property: PUT_OFF, value: 2, words: 'You moved Bo twice', confidence: 1 };
    const value = () => knowledge.value(at('bo'), PUT_OFF);
    await h.write((tx) => learn(tx, lesson, byRadar()));
    expect((await fact(at('bo'), PUT_OFF)).text).toBe('You moved Bo twice');
    expect((await state('preference', at('bo'), PUT_OFF, 'often')).status).toBe(400);
    await state('preference', at('bo'), PUT_OFF, 0);
    expect(await value()).toBe(0);
    await remove(at('bo'), PUT_OFF);
    await remove(at('bo'), PUT_OFF);
    expect(await value()).toBeUndefined();
    await h.write((tx) => learn(tx, lesson, byRadar()));
    expect(await value()).toBe(2);
  });

  test('a wrong statement is refused with its cause', async () => {
    const { state, call } = await openConsole(database);
    const wrong = [
      [['person', 'Chris', 'office', '4'], 'could be Chris Soto'],
      [['person', 'Zed\0', 'office', '4'], 'knows nobody'],
      [['person', 'Bo', 'timeZone', 'Mars'], 'Not a time zone'],
      [['person', 'Bo', 'holidays', ['2027-02-30']], '2027-05-31'],
      [['person', 'Bo', 'manager', 'Bo'], 'own manager'],
      [['person', 'Bo', 'constructor', 'x'], 'A person has no'],
      [['person', 'me', 'timeZone', 'UTC'], 'under Settings'],
      [['room', at('ash'), 'capacity', 3], 'knows no room'],
      [['group', at('all'), 'members', ['Bo']], 'without "@"'],
    ];
    for (const [statement, cause] of wrong)
      expect(await state(...statement)).toMatchObject({
        status: 400,
        body: { error: { message: expect.stringContaining(cause) } },
      });
    expect((await call('DELETE /facts/none')).status).toBe(404);
  });
});

test('radar knowledge lists what an import taught', async () => {
  const [mail, data] = [scratchFolder(), scratchFolder()];
  writeMail(mail, 'a.eml', { from: `Robert Hale <${at('rhale')}>`, body: 'That went well.\r\n\r\nThanks,\r\nBob' });
  await radar('import', mail, '--me', ME.email, '--tz', 'UTC', '--data', data);
  expect((await radar('knowledge', 'bob', '--data', data, '--json')).lines).toContainEqual(
    expect.objectContaining({ about: at('rhale'), property: 'nicknames', value: ['Bob'], source: 'learned' }),
  );
});
