import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requestOfPlanner } from '../../../server/http/routes/replans.ts';
import { addRegister } from '../../../server/registers/registers.ts';
import { inOrder } from '../../../specialists/planner/actions.ts';
import { scratchFolder } from '../../server/harness.ts';
import { ADA, at, BO, CY, DEV, entry, office, UMA, WIM } from '../office.ts';

const [NOOK, LOFT, HALL] = ['nook', 'loft', 'hall'].map((name) => `${name}@firm.example`);
const ASK = { autonomy: 'ask' };
const close = (o, ...rooms) => o.play({ closeRooms: { rooms, from: at(7, '00:00'), until: at(12, '00:00') } });
const places = ({ calendar }) =>
  Object.fromEntries(
    calendar.map(({ subject, start, room }) => [subject, `${start.slice(8, 16)} ${room?.split('@')[0]}`]),
  );
const TWO = [
  entry('Rota', 8, '10:00', '11:00', { attendees: [BO], room: NOOK }),
  entry('Audit', 9, '10:00', '11:00', { attendees: [CY], room: LOFT }),
];

test('several lost rooms make one plan and one question, and the scheduler stays out of it', async () => {
  const o = await office({ settings: ASK, calendar: TWO });
  const asked = await close(o, NOOK, LOFT);
  expect(asked).toMatchObject({
    tasks: [{ type: 'plan' }],
    questions: [{ text: expect.stringContaining('“Rota” will be in Hall') }],
  });
  const done = await o.say('yes');
  expect(places(done)).toEqual({ Rota: '08T10:00 hall', Audit: '09T10:00 hall' });
  expect(done).toMatchObject({
    tasks: [{ state: 'COMPLETED', progress: 'Done: 2 change room' }],
    questions: [],
    sent: [],
  });
  await o.play({ undo: { user: ADA } });
  expect((await o.wait('P1D')).questions).toEqual([]);
});

test('a refusal is for good, and with the planner off the scheduler finds the rooms', async () => {
  const o = await office({ settings: ASK, calendar: TWO });
  await close(o, NOOK, LOFT);
  await o.say('no');
  expect(await o.wait('P1D')).toMatchObject({ tasks: [{ state: 'CANCELLED' }], questions: [] });
  const without = await office({ settings: { specialists: { planner: { on: false } } }, calendar: TWO });
  expect((await close(without, NOOK, LOFT)).tasks).toMatchObject([{ type: 'meeting' }, { type: 'meeting' }]);
});

test('mail and bookings that come before the approval change the plan, and a failed call is overcome', async () => {
  const o = await office({ settings: ASK, calendar: TWO });
  await close(o, NOOK, LOFT);
  await o.play({ event: { owner: HALL, subject: 'Fair', start: at(8, '09:00'), end: at(8, '17:00') } });
  const { questions } = await o.mail(BO, 'Trip', 'I am in Ghent that week and only get back on Monday 7 June at 2pm.');
  expect(questions.filter(({ kind }) => kind === 'approve-action')).toHaveLength(1);
  await o.play({ fail: { action: 'move', how: 'error', times: 2 } });
  await o.say('yes-to-all');
  expect(places(await o.wait('PT6H'))).toMatchObject({ Rota: '07T14:00 hall', Audit: '09T10:00 hall' });
});

test("a small meeting gives up its room to save a large one's time", async () => {
  const calendar = [
    entry('Large', 8, '10:00', '11:00', { attendees: [BO, CY, DEV, UMA], room: LOFT }),
    entry('Small', 8, '10:30', '11:30', { attendees: [WIM], room: HALL }),
  ];
  expect(places(await close(await office({ calendar }), LOFT))).toEqual({
    Large: '08T10:00 hall',
    Small: '08T10:30 nook',
  });
});

test('meetings that trade rooms never ask for one that is held', () => {
  const time = { start: at(8, '10:00'), end: at(8, '11:00') };
  const move = (id, from, to) => ({ do: 'move', entry: { id, room: from, ...time }, to: { room: to, ...time } });
  const steps = inOrder([move('a', NOOK, LOFT), move('b', LOFT, NOOK)]);
  expect(steps.map(({ entry, to }) => [entry.id, to.room])).toEqual([
    ['a', null],
    ['b', NOOK],
    ['a', LOFT],
  ]);
});

test('word of a closure that touches nothing asks nothing', async () => {
  const o = await office({ settings: { threshold: 'always' } });
  const { tasks, questions } = await o.mail(CY, 'Works', 'The East building is closed from 7 to 11 June.');
  expect([tasks.filter(({ type }) => type === 'plan'), questions]).toMatchObject([[{ state: 'COMPLETED' }], []]);
});

const PROGRAMME = `Title;Speaker;Date;Start;End;Room;Audience;Email
Tides;Uma Lind;14/06/2027;9:00 AM;9:50 AM;Loft;8;${UMA}
Dunes;Uma Lind;14/06/2027;1:00 PM;2:30 PM;Nook;;${UMA}
Reefs;Wim de Groot;14/06/2027;9:00 AM;9:50 AM;Hall;25;${WIM}
Coves;Wim de Groot;15/06/2027;11:00 AM;11:50 AM;Beach;25;${WIM}
Cliffs;Cyrus Vale;15/06/2027;11:30 AM;11:50 AM;Loft;90;${CY}
`;

test('a programme is rehoused in its own spelling, with a letter for what is missing, and follows later mail', async () => {
  const o = await office({ settings: ASK });
  const folder = scratchFolder();
  const path = join(folder, 'programme.csv');
  await writeFile(path, PROGRAMME);
  await o.play({ policy: { registerFolders: [folder] } });
  await addRegister(await o.space(), { name: 'Programme', path });
  const row = async (title) =>
    (await readFile(path, 'utf8'))
      .split('\n')
      .find((line) => line.startsWith(title))
      .split(';')
      .slice(2, 6)
      .join(' ');
  const changes = ({ sent }) => sent.filter(({ subject }) => /change/i.test(subject));

  const asked = await o.mail(CY, 'Works', 'The East building is closed from 14 to 16 June.');
  expect(asked.tasks.map(({ type }) => type).sort()).toEqual(['letter', 'plan']);
  expect(asked.notices).toMatchObject([{ text: expect.stringContaining('“Cliffs” has no place. It needs 90 seats') }]);
  const done = await o.say('yes-to-all');
  expect(await Promise.all(['Tides', 'Dunes', 'Coves', 'Cliffs'].map(row))).toEqual([
    '15/06/2027 11:00 AM 11:50 AM Hall',
    '14/06/2027 1:00 PM 2:30 PM Hall',
    '15/06/2027 11:00 AM 11:50 AM Beach',
    '15/06/2027 11:30 AM 11:50 AM To be announced',
  ]);
  expect(changes(done)).toMatchObject([{ to: [UMA], text: expect.stringMatching(/Tides[\s\S]*Dunes/) }, { to: [CY] }]);
  expect(done.briefings).toMatchObject([{ text: expect.stringMatching(/Still without a room\n- “Cliffs”/) }]);

  await o.mail(WIM, 'Travel', 'Sorry, I only land at noon on Monday 14 June.');
  const again = await o.say('yes-to-all');
  expect(await row('Reefs')).toBe('14/06/2027 1:00 PM 1:50 PM Hall');
  expect(
    changes(again)
      .slice(2)
      .flatMap(({ to }) => to)
      .sort(),
  ).toEqual([UMA, WIM]);

  const { id, contents } = again.tasks.find(({ type }) => type === 'plan');
  const pin = { do: 'pin', item: contents.board.items[0].id, place: { room: 'attic', start: at(14, '09:00') } };
  await expect(o.write((tx) => requestOfPlanner(tx, id, pin))).rejects.toThrow('no such room');
  expect((await o.wait('P14D')).tasks.find((task) => task.id === id).state).toBe('COMPLETED');
});
