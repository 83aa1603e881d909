import { describe, expect, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, HOUR } from '../../../core/time/instant.ts';
import { lookForChanges } from '../../../server/attend.ts';
import { inlineReader } from '../../../server/intake/read-mail.ts';
import { directoryTrouble } from '../../../server/knowledge/directory.ts';
import { knownRooms } from '../../../server/knowledge/knowledge.ts';
import { DATABASES, ME } from '../harness.ts';
import { at, fromMe, openCompany } from './organisation.ts';

const letter = { from: at('bo'), to: [ME.email], cc: [], subject: 'Hello', text: 'That went well.', headers: {} };

describe.each(DATABASES)('on %s', (database) => {
  test('the first fetch brings the chain, the team and the rooms, and says nothing', async () => {
    const { h, knowledge, fact, notices } = await openCompany({ database });
    const relations = ['ada', 'melinda', 'greta', 'hal', 'bo', 'rhale'].map((name) => knowledge.relationTo(at(name)));
    expect(await Promise.all(relations)).toEqual([
      'me',
      'manager',
      'senior-manager',
      'senior-manager',
      'teammate',
      'colleague',
    ]);
    expect(await knowledge.person(ME.email)).toMatchObject({ building: 'North', timeZone: ME.timeZone });
    expect(await fact(at('greta'), 'relation')).toMatchObject({
      text: 'Your manager’s manager',
      source: 'inferred',
      restsOn: ['your manager is Melinda Cho', 'Melinda Cho’s manager is Greta Lind'],
    });
    expect((await fact(at('oak'), 'nearness')).restsOn).toEqual([
      'your office is North 2.14',
      'Oak’s building is North',
    ]);
    expect(await fact(at('yew'), 'nearness')).toBeUndefined();
    expect(await notices()).toEqual([]);
    const learned = (await h.read.events.after(0)).filter(({ type }) => type === 'fact.learned');
    expect(learned.map(({ details }) => details.property)).toContain('manager');
    expect(JSON.stringify(learned)).not.toMatch(/melinda/i);
  });

  test('answers are kept for a day, and then a new manager is told once', async () => {
    const { h, company, directory, knowledge, entry, notices } = await openCompany({ database });
    const calls = directory.calls;
    entry('ada').manager = at('rhale');
    company.cast.rooms.pop();
    await h.wait(23 * HOUR);
    await h.write(lookForChanges);
    expect(await knowledge.relationTo(at('melinda'))).toBe('manager');
    expect(await knownRooms(h.space)).toHaveLength(2);
    expect(directory.calls).toBe(calls);

    await h.wait(3 * DAY);
    expect(await knowledge.relationTo(at('melinda'))).toBe('colleague');
    expect(await knownRooms(h.space)).toEqual(company.cast.rooms);
    expect(await notices()).toEqual([expect.stringContaining('Robert Hale is now your manager')]);
  });

  test('a directory that is down stops no mail, is not taken for empty, and is tried again', async () => {
    const { h, company, directory, knowledge, find } = await openCompany({ database }, { down: true });
    company.mail.post(letter);
    await h.write(lookForChanges);
    expect(await h.read.mail.count({})).toBe(1);
    await expect(find('Melinda')).rejects.toThrow('The directory is busy.');
    await expect(knownRooms(h.space)).rejects.toThrow('The directory is busy.');

    directory.down = false;
    await h.wait(2 * HOUR);
    directory.down = true;
    await h.wait(2 * DAY);
    expect(await knowledge.person(at('melinda'))).toMatchObject({ timeZone: 'America/Chicago' });
    expect(await find('my boss')).toEqual([[at('melinda')]]);
    expect(await h.read.work.parked()).toEqual([]);
  });

  test('words find people, the likeliest first', async () => {
    const { h, find } = await openCompany({ database });
    const readings = {
      Melinda: [['melinda']],
      'melinda cho': [['melinda']],
      Mel: [['melinda']],
      Bob: [['rhale']],
      'Bob Hale': [['rhale']],
      'Dr. Hale': [['rhale']],
      'Chris W.': [['cwebb']],
      'Chris Webb': [['cwebb']],
      Chris: [['csoto'], ['cwebb']],
      'my manager': [['melinda']],
      "My boss's boss": [['greta']],
      'my team': [['bo']],
      'Melinda Gray': [],
      Gre: [],
      Oak: [],
      '': [],
    };
    for (const [words, expected] of Object.entries(readings))
      expect(await find(words), words).toEqual(expected.map((names) => names.map(at)));

    await h.receive(fromMe({ email: at('cwebb') }));
    expect(await find('Chris')).toEqual([[at('cwebb')], [at('csoto')]]);
  });
});

test('rooms that may not be read do not hold up people, and the user can see why', async () => {
  const { h, company, find } = await openCompany();
  Object.defineProperty(company.cast, 'rooms', {
    get() {
      throw new PortFailure('rejected', 'No permission.');
    },
  });
  await h.wait(DAY + 1);
  expect([await find('Robert'), await directoryTrouble(h.space)]).toEqual([[[at('rhale')]], 'No permission.']);
});

test('a circle of managers ends', async () => {
  const { h, entry, knowledge } = await openCompany();
  entry('hal').manager = at('melinda');
  await h.wait(2 * DAY);
  expect(await knowledge.relationTo(at('hal'))).toBe('senior-manager');
});

test('the extractors know a sender’s zone at their first mail, and close colleagues who are not on it', async () => {
  const contexts = [];
  const read = (request) => contexts.push(request.context) && inlineReader.read(request);
  const { h, company, entry } = await openCompany({ reader: { ...inlineReader, read } });
  entry('rhale').timeZone = 'Europe/Lisbon';
  company.mail.post({ ...letter, from: at('rhale') });
  await h.write(lookForChanges);
  expect(contexts[0].people).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ email: at('rhale'), timeZone: 'Europe/Lisbon' }),
      expect.objectContaining({ email: at('melinda'), name: 'Melinda Cho' }),
    ]),
  );
  expect(contexts[0].rooms).toEqual(company.cast.rooms);
});
