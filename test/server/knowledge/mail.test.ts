import { describe, expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { signedName, statementsIn, zoneOf } from '../../../server/knowledge/clues.ts';
import { removeFact } from '../../../server/knowledge/corrections.ts';
import { readingContext } from '../../../server/knowledge/reading-context.ts';
import { DATABASES, ME, message, readMail, START } from '../harness.ts';
import { at, fromMe, openCompany, saying } from './organisation.ts';

const VERA = { email: 'vera@client.example', name: 'Vera Paz' };
const FORGED = [{ name: 'authentication-results', value: 'dmarc=fail' }];
const noDirectory = { connect: () => ({}) };

describe.each(DATABASES)('on %s', (database) => {
  test('an outsider’s zone comes from their newest offset, and +0000 says nothing', async () => {
    const { h, knowledge, fact } = await openCompany({ database });
    await h.receive({ from: VERA, utcOffset: 0 });
    expect(await knowledge.person(VERA.email)).toEqual({ ...VERA, holidays: [] });
    const { id } = await h.receive({ from: VERA, utcOffset: -480 });
    await h.receive({ from: VERA, utcOffset: 0 });
    await h.receive({ from: VERA, utcOffset: 540, sentAt: later(START, -DAY) });
    expect(await fact(VERA.email, 'timeZone')).toMatchObject({ text: 'America/Los_Angeles', mailId: id });

    const zoneWith = async (utcOffset) =>
      (await readingContext(h.space, [{ message: message({ from: VERA, utcOffset }) }])).people[0].timeZone;
    expect([await zoneWith(0), await zoneWith(60)]).toEqual(['America/Los_Angeles', undefined]);
  });

  test('a removed fact does not come back from the same evidence, but other evidence counts', async () => {
    const { h, knowledge, fact } = await openCompany({ database });
    await h.receive({ from: VERA, utcOffset: 540 });
    const { id } = await fact(VERA.email, 'timeZone');
    await h.write((tx) => removeFact(tx, id));
    await h.receive({ from: VERA, utcOffset: 540 });
    expect(await knowledge.value(VERA.email, 'timeZone')).toBeUndefined();
    await h.receive({ from: VERA, utcOffset: 330 });
    expect(await knowledge.value(VERA.email, 'timeZone')).toBe('Asia/Kolkata');
  });

  test('forged and bulk mail teach nothing, and a borrowed name makes no colleague', async () => {
    const { h, knowledge, subjects, find } = await openCompany({ database });
    const before = await subjects();
    const sentences = saying('My new manager is Robert Hale.');
    await h.receive({ from: { email: at('hal'), name: 'Someone Else' }, headers: FORGED, sentences });
    await h.receive({ from: VERA, reading: { category: 'bulk' } });
    await h.receive({ from: { email: ME.email }, sentences });
    expect(await subjects()).toEqual(before);

    const impostor = { email: 'melinda@corp-mail.example', name: 'Melinda Cho' };
    await h.receive({ from: impostor, sentences: saying('My manager is Ada Quill.') });
    expect(await knowledge.relationTo(impostor.email)).toBe('outsider');
    expect((await find('Melinda Cho'))[0]).toEqual([at('melinda')]);
    expect((await readingContext(h.space, [])).people.map(({ email }) => email)).not.toContain(impostor.email);
  });

  test('a stated manager is a weak fact, and a change is told unless it is from a backlog', async () => {
    const { h, find, fact, notices } = await openCompany({ database, ...noDirectory });
    const stating = (name, email, days) => ({
      ...fromMe({ email, name }),
      sentences: saying(`My new manager is ${name}.`),
      sentAt: later(START, -days * DAY),
    });
    for (const old of [stating('Hal Okoro', at('hal'), 9), stating('Greta Lind', at('greta'), 8)])
      await h.write((tx) => takeIn(tx, readMail(old), true));
    await h.receive(stating('Vera Paz', VERA.email, 1));
    expect([await find('my manager'), await notices()]).toEqual([[[at('greta')]], []]);

    await h.receive(stating('Bo Tran', at('bo'), 0));
    expect(await fact(ME.email, 'manager')).toMatchObject({ text: 'Bo Tran', source: 'learned', confidence: 0.5 });
    expect(await notices()).toEqual([expect.stringContaining('Bo Tran is now your manager')]);
  });

  test('the directory beats what mail says', async () => {
    const { h, find, subjects, notices } = await openCompany({ database });
    await h.receive({ ...fromMe(VERA), sentences: saying('I now report to Robert.') });
    expect([await find('my manager'), await notices()]).toEqual([[[at('melinda')]], []]);
    expect((await subjects())[0].facts).toContainEqual(
      expect.objectContaining({ text: 'Robert Hale', overruled: true }),
    );
  });

  test('a backlog longer than one batch is studied to its end, signatures included', async () => {
    const { h, find, fact } = await openCompany({ database, ...noDirectory });
    await h.write(async (tx) => {
      for (let count = 0; count < 310; count += 1) await takeIn(tx, readMail({ from: VERA, subject: '' }), true);
      await takeIn(tx, { ...readMail({ from: VERA }), body: [{ kind: 'signature', text: 'Best,\nVee' }] }, true);
    });
    expect((await fact(VERA.email, 'correspondence')).text).toBe('0 from you, 311 from them');
    expect(await find('Vee')).toEqual([[VERA.email]]);
  });
});

test.each([
  ['Thanks,\nBob', 'Bob'],
  ['Cheers, Rob', 'Rob'],
  ['-Bobby', 'Bobby'],
  ['Regards\nTrey Hale\nDirector', 'Trey'],
  ['Regards', undefined],
  ['Best,\nRobert\nResearch', undefined],
  ['Thanks,\nAnna', undefined],
  ['Rita Moss\nAssistant', undefined],
])('Robert Hale signing %j is called %s', (text, name) => {
  expect(signedName({ email: at('rhale'), name: 'Robert Hale' }, [{ kind: 'signature', text }])).toBe(name);
});

test.each([
  ['Greta Lind is my new boss.', { manager: 'Greta Lind' }],
  ['From today I’m reporting to Hal.', { manager: 'Hal' }],
  ["I've moved to the North building, and I go by Ro.", { building: 'North', nickname: 'Ro' }],
  ['My desk is now in Building 4.', { building: 'Building 4' }],
  ['My manager is out today.', {}],
  ["My manager is Hal's sister.", {}],
  ["Greta is my manager's manager.", {}],
  ['If my new manager is Hal, we can ask him.', {}],
  ['Did you know my manager is Hal?', {}],
])('%j states %j', (text, stated) => {
  expect(statementsIn({ sentences: saying(text) })).toEqual(stated);
});

test('an offset is read against the season, and a zone that still fits is kept', () => {
  const july = '2027-07-01T12:00:00.000Z';
  expect(zoneOf({ utcOffset: -300, sentAt: START }, [])).toBe('America/New_York');
  expect(zoneOf({ utcOffset: -300, sentAt: july }, [])).toBe('America/Chicago');
  expect(zoneOf({ utcOffset: 120, sentAt: july }, ['Europe/Oslo'])).toBe('Europe/Oslo');
  expect(zoneOf({ utcOffset: 345, sentAt: july }, [])).toBe('+05:45');
  expect(zoneOf({ utcOffset: 5999, sentAt: july }, [])).toBeUndefined();
});
