import { Kysely, sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { BY_USER } from '../../../server/space.ts';
import { dialectFor } from '../../../server/store/dialects.ts';
import { Store } from '../../../server/store/store.ts';
import { changeTask } from '../../../server/tasks/manager.ts';
import { DATABASES, emptyLocation, ME, openRadar, proposal, START } from '../harness.ts';

describe.each(DATABASES)('on %s', (database) => {
  test('a failed transaction leaves neither its change nor its event', async () => {
    const h = await openRadar({ database });
    await h.receive({ proposals: [proposal()] });
    const [task, events] = [await h.task(), await h.read.events.lastNumber()];
    const failing = h.space.write(async (tx) => {
      await changeTask(tx, task, { description: 'Changed' }, BY_USER);
      throw new Error('power cut');
    });
    await expect(failing).rejects.toThrow('power cut');
    expect(await h.task()).toEqual(task);
    expect(await h.read.events.lastNumber()).toBe(events);
  });

  test('events are numbered without gaps when writers race', async () => {
    const h = await openRadar({ database });
    await Promise.all(Array.from({ length: 20 }, () => h.space.write((tx) => tx.record('tick', BY_USER, null))));
    expect((await h.read.events.after(0)).map(({ number }) => number)).toEqual(
      Array.from({ length: 20 }, (_, at) => at + 1),
    );
  });

  test('of two writes on one version, only one stands', async () => {
    const h = await openRadar({ database });
    await h.receive({ proposals: [proposal()] });
    const task = await h.task();
    const writes = ['A', 'B'].map((description) =>
      h.space.write((tx) => changeTask(tx, task, { description }, BY_USER)),
    );
    expect((await Promise.allSettled(writes)).map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test("one user sees nothing of another's", async () => {
    const h = await openRadar({ database });
    const mail = await h.receive({ proposals: [proposal({ confidence: 0.6 })] });
    const task = await h.task();
    const other = h.radar.space((await h.radar.store.users.enrol({ ...ME, email: 'eve@corp.example' })).id);
    expect(await other.read.tasks.get(task.id)).toBeUndefined();
    expect(await other.read.mail.get(mail.id)).toBeUndefined();
    expect(await other.read.mail.thread(mail.id)).toEqual([]);
    expect(await other.read.questions.list()).toEqual([]);
    expect(await other.read.events.after(0)).toEqual([]);
    await expect(other.write((tx) => changeTask(tx, task, { description: 'Mine' }, BY_USER))).rejects.toThrow();
    expect(await h.task()).toEqual(task);
  });

  test('search ignores case and accents, and takes its text literally', async () => {
    const h = await openRadar({ database });
    const descriptions = ['Call INÊS about 50% off', "Drop'; table_x \0 tasks", 'Order 500 chairs'];
    await h.receive({ proposals: descriptions.map((description) => proposal({ description, evidence: [] })) });
    const found = async (search) =>
      (await h.read.tasks.list({ show: 'all', search })).map(({ description }) => description);
    expect(await found('ines call')).toEqual([descriptions[0]]);
    expect(await found('50%')).toEqual([descriptions[0]]);
    expect(await found("'; table_")).toEqual([descriptions[1]]);
    expect(await found('_')).toEqual([descriptions[1]]);
  });

  test('dated tasks come before undated ones', async () => {
    const h = await openRadar({ database });
    const dues = [null, later(START, 2 * DAY), later(START, DAY)];
    await h.receive({ proposals: dues.map((due) => proposal({ due })) });
    expect((await h.tasks()).map(({ due }) => due)).toEqual(dues.toReversed());
  });

  test('work that is replaced while it runs is not lost', async () => {
    const h = await openRadar({ database });
    const add = () => h.space.write((tx) => tx.work.add({ key: 'sync', job: { kind: 'sync' }, runAt: START }));
    await add();
    const first = await h.read.work.next(START);
    await add();
    expect(await h.space.write((tx) => tx.work.finish(first))).toBe(false);
    expect(await h.read.work.next(START)).toMatchObject({ key: 'sync' });
  });

  test('data from a newer version is refused', async () => {
    const location = await emptyLocation(database);
    await (await Store.open(location)).close();
    const db = new Kysely({ dialect: await dialectFor(location) });
    await sql`insert into kysely_migration (name, timestamp) values ('9999-future', '2099-01-01')`.execute(db);
    await db.destroy();
    await expect(Store.open(location)).rejects.toThrow('newer version');
  });
});
