import { Kysely, sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { LocalOrganisation } from '../../../connectors/local/index.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { accessOf, setGrants } from '../../../server/access/review.ts';
import { rightsIn } from '../../../server/access/security-manager.ts';
import { confirmFor, sharedTasks, sharersWith } from '../../../server/access/shared.ts';
import { eraseUser } from '../../../server/admin/erase.ts';
import { setDisabled } from '../../../server/admin/users.ts';
import { attendTo } from '../../../server/attend.ts';
import { stateFact } from '../../../server/knowledge/corrections.ts';
import { learn } from '../../../server/knowledge/learn.ts';
import { askPeer } from '../../../server/peers/peers.ts';
import { byRadar } from '../../../server/space.ts';
import { dialectFor } from '../../../server/store/dialects.ts';
import { up } from '../../../server/store/migrations/0009-access.ts';
import { addTask } from '../../../server/tasks/commands.ts';
import { createTask } from '../../../server/tasks/manager.ts';
import { freeTimes } from '../../../specialists/scheduling/free-times.ts';
import { DATABASES, emptyLocation, ME, openRadar, proposal, START } from '../harness.ts';
import { adminOf, setPolicy } from '../policy/set.ts';

const at = (name) => `${name}@corp.example`;
const TITLES = [{ who: 'manager', may: ['task-titles'] }];

/** Asks Ada's Radar when she is free, and notes what it said. */
const asker = {
  name: 'asker',
  taskTypes: ['meeting'],
  contents: z.looseObject({}),
  recipe: [],
  async run(_, trigger) {
    if (trigger.kind === 'peer') return { progress: trigger.answer.free ? 'times' : 'nothing' };
    const task = { type: 'free-times', description: 'When?', contents: { start: START, end: later(START, HOUR) } };
    return { effects: [{ kind: 'ask-peer', key: 'ada', email: ME.email, task }] };
  },
};

/** Mel manages Ada and Tom. Sam is elsewhere in the firm. */
async function firm({ database = 'SQLite', manager = at('mel') } = {}) {
  const ada = { ...ME, manager };
  const others = [
    { email: at('mel'), name: 'Mel Ortiz' },
    { email: at('tom'), name: 'Tom Bell', manager: at('mel') },
    { email: at('sam'), name: 'Sam Roy' },
  ];
  const cast = { domains: ['corp.example'], people: [ada, ...others], rooms: [] };
  const world = new LocalOrganisation(cast, () => h.space.now);
  const h = await openRadar({
    database,
    specialists: [asker, freeTimes],
    connect: ({ email }) => world.connectorFor(email),
  });
  const enrol = ({ email, name }) => h.radar.store.users.enrol({ email, name, aliases: [], timeZone: 'UTC' });
  const [mel, tom, sam] = [await enrol(others[0]), await enrol(others[1]), await enrol(others[2])];
  await h.write(attendTo);
  return {
    h,
    ada,
    mel,
    tom,
    sam,
    enrol,
    rights: (user) => rightsIn(h.space, user),
    seenBy: ({ id }) => sharedTasks(h.radar.space(id), h.space.userId),
  };
}

describe.each(DATABASES)('on %s', (database) => {
  test('the manager sees titles, the team free times, and others nothing', async () => {
    const { h, mel, tom, sam, rights, seenBy } = await firm({ database });
    await h.receive({ proposals: [proposal()] });
    await h.receive({ subject: 'Salary review', proposals: [proposal({ description: 'Answer Kim' })] });
    await expect(seenBy(mel)).rejects.toMatchObject({ code: 'not-found' });

    await setGrants(h.space, [...TITLES, { who: 'team', may: ['free-times'] }]);
    expect([await rights(mel), await rights(tom), await rights(sam)]).toEqual([['task-titles'], ['free-times'], []]);
    expect((await seenBy(mel)).map(({ title }) => title)).toEqual(['Send the floor plan']);
    await seenBy(mel);
    expect(await sharersWith(h.radar.space(tom.id))).toEqual([]);

    const answers = [];
    for (const { id } of [tom, sam]) {
      const task = await h.radar.space(id).write((tx) => addTask(tx, { type: 'meeting', description: 'Meet Ada' }));
      await h.radar.runner.settle();
      answers.push((await h.radar.space(id).read.tasks.get(task.id)).progress);
    }
    expect(answers).toEqual(['times', 'nothing']);
    expect((await accessOf(h.space)).uses.map(({ by, allowed }) => `${by} ${allowed}`)).toEqual([
      'Sam Roy false',
      'Tom Bell true',
      'Mel Ortiz true',
      'Mel Ortiz false',
    ]);
  });
});

test('a new manager takes the place of the old, and the user is told', async () => {
  const { h, ada, mel, sam, rights } = await firm();
  await setGrants(h.space, TITLES);
  ada.manager = sam.email;
  await h.wait(2 * DAY);
  expect((await h.read.notices.list())[0].text).toMatch(
    /Sam Roy may now see your task titles\. Mel Ortiz may no longer see your task titles/,
  );
  expect([await rights(mel), await rights(sam)]).toEqual([[], ['task-titles']]);
});

test("neither mail nor a name nor an alias makes someone the manager, but the user's own word does", async () => {
  const { h, sam, tom, rights } = await firm({ manager: null });
  await setGrants(h.space, TITLES);
  const learned = (fact) => h.write((tx) => learn(tx, { confidence: 1, ...fact }, byRadar()));
  await learned({ about: ME.email, property: 'manager', value: sam.email });
  expect(await rights(sam)).toEqual([]);

  await stateFact(h.space, { kind: 'person', about: ME.email, property: 'manager', value: tom.email });
  await learned({ about: tom.email, property: 'addresses', value: [sam.email] });
  await h.radar.space(sam.id).write((tx) => tx.account.save({ ...tx.user, name: tom.name, aliases: [tom.email] }));
  expect([await rights(await h.radar.store.users.byId(sam.id)), await rights(tom)]).toEqual([[], ['task-titles']]);
});

test('a delegate sees and confirms only what waits, and the user is told', async () => {
  const { h, sam, mel, seenBy } = await firm();
  await h.receive({ proposals: [proposal({ confidence: 0.7 }), proposal({ description: 'Book the hall' })] });
  await setGrants(h.space, [...TITLES, { who: { person: sam.email }, may: ['confirm'] }]);
  const [{ id: taskId, version }, other] = await seenBy(sam);
  expect(other).toBeUndefined();
  const confirmAs = ({ id }) => confirmFor(h.radar.space(id), h.space.userId, { taskId, version, keep: true });
  await expect(confirmAs(mel)).rejects.toMatchObject({ code: 'not-found' });
  await confirmAs(sam);
  expect([(await h.read.tasks.get(taskId)).state, await h.read.questions.count()]).toEqual(['READY', 0]);
  expect((await h.read.notices.list())[0].text).toBe('Sam Roy confirmed “Send the floor plan” for you.');
  await expect(confirmAs(sam)).rejects.toMatchObject({ code: 'not-found' });
});

test("a newcomer with a delegate's address inherits nothing, and a disabled user shares nothing", async () => {
  const { h, sam, mel, enrol, rights } = await firm();
  await setGrants(h.space, [...TITLES, { who: { person: sam.email }, may: ['confirm'] }]);
  await eraseUser(adminOf(h), sam);
  await stateFact(h.space, { kind: 'group', about: 'Board', property: 'members', value: [mel.email] });
  await h.radar.runner.settle();
  expect(await rights(await enrol(sam))).toEqual([]);
  await setDisabled(adminOf(h), h.space.userId, true);
  expect(await rights(mel)).toEqual([]);
});

test('a grant to someone or some group that Radar does not know is refused', async () => {
  const { h } = await firm();
  for (const who of [{ person: 'fred@a.example' }, { group: 'Board' }])
    await expect(setGrants(h.space, [{ who, may: ['confirm'] }])).rejects.toMatchObject({ code: 'invalid' });
});

test('someone who had turned the sharing of free times off still has it off after the upgrade', async () => {
  const location = await emptyLocation();
  const h = await openRadar({ location });
  const db = new Kysely({ dialect: await dialectFor(location) });
  await sql`update users set record = json_set(record, '$.settings.shareFreeTimes', json('false'))`.execute(db);
  await up(db).finally(() => db.destroy());
  expect(await rightsIn(h.space, { id: 'another', email: at('sam') })).toEqual(['requests']);
});

test('a task that repeats a private one is private too', async () => {
  const { h, mel, seenBy } = await firm();
  await h.receive({ subject: 'Salary review', proposals: [proposal({ description: 'Answer Kim' })] });
  const related = { replayOf: [(await h.task()).id] };
  await h.write((tx) => createTask(tx, { ...proposal({ description: 'Answer Kim' }), related }, byRadar()));
  await setGrants(h.space, TITLES);
  expect(await seenBy(mel)).toEqual([]);
});

test("in a pause, no request reaches a colleague's Radar", async () => {
  const { h, tom } = await firm();
  await h.receive({ proposals: [proposal()] });
  const [{ id }, task] = [await h.task(), { type: 'meeting', description: 'Meet Ada', contents: {} }];
  const theirs = () => h.radar.space(tom.id).read.tasks.count({ show: 'all' });
  await setPolicy(h, { paused: true });
  await h.write((tx) => askPeer(tx, id, { email: tom.email, key: 'tom', task }, byRadar()));
  expect(await theirs()).toBe(0);
  await setPolicy(h, {});
  await h.wait(HOUR);
  expect(await theirs()).toBe(1);
});
