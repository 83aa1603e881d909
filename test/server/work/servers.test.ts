import { setTimeout as pause } from 'node:timers/promises';
import { Kysely, sql } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { systemClock } from '../../../core/time/instant.ts';
import { requestSync } from '../../../server/intake/sync.ts';
import { createLog } from '../../../server/log.ts';
import { Radar } from '../../../server/radar.ts';
import { BY_USER } from '../../../server/space.ts';
import { dialectFor } from '../../../server/store/dialects.ts';
import { Store } from '../../../server/store/store.ts';
import { Dispatcher } from '../../../server/work/dispatcher.ts';
import { openConnected, POLL } from '../connected.ts';
import { DATABASES, emptyLocation, ME, openRadar } from '../harness.ts';

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

/** Servers on one database. Each page of a mailbox is whatever `page` does with the user's name and the page's number. */
async function openServers(database, roles, page) {
  const location = await emptyLocation(database);
  const open = async (role, server) => {
    const connect = ({ name }) => ({
      readMail: {
        changes: async (cursor) => {
          const number = Number(cursor ?? 0);
          return { arrived: [], cursor: String(number + 1), more: await page(name, number, server) };
        },
      },
    });
    const radar = await Radar.open({
      location,
      clock: systemClock,
      reader: { close: async () => {} },
      specialists: [],
      connect,
      log: createLog('silent'),
    });
    onTestFinished(() => radar.close());
    radar.runner.start(role);
    return radar;
  };
  const servers = await Promise.all(roles.map(open));
  const enrol = async (name) => {
    const space = servers[0].space(
      (await servers[0].store.users.enrol({ ...ME, name, email: `${name}@corp.example` })).id,
    );
    await space.write(requestSync);
    return space;
  };
  return { servers, enrol, location };
}

describe.each(DATABASES)('the queue on %s', (database) => {
  test('mailboxes that never answer, and imports that never end, hold up no other', async () => {
    const read = [];
    let answer = () => {};
    const silence = new Promise((resolve) => {
      answer = resolve;
    });
    const { enrol } = await openServers(database, ['both'], async (name, number) => {
      read.push(`${name} ${number}`);
      if (name.startsWith('broken') && number > 0) await silence;
      if (name.startsWith('huge')) await pause(50);
      return name.startsWith('huge');
    });
    onTestFinished(() => answer());
    const settled = await Promise.all(['ada', ...Array.from({ length: 20 }, (_, n) => `broken${n}`)].map(enrol));
    await until(async () => expect(await settled[0].radar.store.agenda.due(systemClock())).toEqual([]));
    for (const space of settled.slice(1)) await space.write(requestSync);
    for (let n = 0; n < 8; n++) await enrol(`huge${n}`);

    await settled[0].write(requestSync);
    await until(() => expect(read).toContain('ada 1'));
    await until(() => expect(read).toContain('huge7 1'));
  });
});

describe.each(DATABASES.filter((name) => name === 'PostgreSQL'))('several servers on %s', (database) => {
  test("share the users, and do each one's work once and in order", async () => {
    const pages = {};
    const busy = new Set();
    const workers = new Set();
    const { enrol } = await openServers(database, ['web', 'worker', 'worker'], async (name, number, server) => {
      pages[name] = [...(pages[name] ?? []), busy.has(name) ? 'at once' : number];
      workers.add(server);
      busy.add(name);
      await pause(300);
      busy.delete(name);
      return number < 4;
    });
    const names = Array.from({ length: 12 }, (_, n) => `user${n}`);
    for (const name of names) await enrol(name);
    await until(() => expect(pages).toEqual(Object.fromEntries(names.map((name) => [name, [0, 1, 2, 3, 4]]))));
    expect([...workers].sort()).toEqual([1, 2]);
  });

  test('a commit on one is heard on the others, and after the database has dropped their connections too', async () => {
    const { servers, enrol, location } = await openServers(database, ['web', 'web'], async () => false);
    const space = await enrol('ada');
    const heard = [];
    servers[1].changes.on('commit', (userId) => heard.push(userId));
    const changeUntilHeard = () =>
      until(async () => {
        await space.write((tx) => tx.record('settings.changed', BY_USER, null));
        expect(heard.splice(0)).toContain(space.userId);
      });
    await changeUntilHeard();

    const admin = new pg.Client(location.url);
    await admin.connect();
    const { rowCount } = await admin.query(
      'select pg_terminate_backend(pid, 5000) from pg_stat_activity where query like $1',
      [`set tcp%listen "${location.schema}%`],
    );
    await admin.end();
    expect(rowCount).toBeGreaterThan(0);
    heard.length = 0;
    await changeUntilHeard();
  });

  test('a lease is one server’s alone, and passes on when that server stops', async () => {
    const location = await emptyLocation(database);
    const [first, second] = await Promise.all([Store.open(location), Store.open(location)]);
    onTestFinished(() => second.close());
    const lease = await first.cluster.lease('ada');
    expect(await second.cluster.lease('ada')).toBeNull();
    await first.close();
    expect(lease.held).toBe(false);
    await until(async () => expect((await second.cluster.lease('ada'))?.held).toBe(true));
  });

  test('every connection has the database end it when it falls silent, since any may hold a lock', async () => {
    const db = new Kysely({ dialect: await dialectFor(await emptyLocation(database)) });
    onTestFinished(() => db.destroy());
    const set = await sql`select name from pg_settings where source = 'session'`.execute(db);
    expect(set.rows.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['tcp_keepalives_idle', 'tcp_user_timeout', 'idle_in_transaction_session_timeout']),
    );
  });

  test('a wake commits with its work, or not at all', async () => {
    const { servers, enrol } = await openServers(database, ['web'], async () => false);
    const { cluster } = servers[0].store;
    const space = await enrol('ada');
    await space.write(requestSync);
    expect(await cluster.take('backlog', 5)).toEqual([space.userId]);
    const failing = servers[0].store.write(space.userId, async ({ work }) => {
      await work.wake('backlog');
      throw new Error('Rolled back');
    });
    await expect(failing).rejects.toThrow('Rolled back');
    expect(await cluster.take('backlog', 5)).toEqual([]);
  });
});

test('a process in which everyone is slow takes only so many, and the next when one is done', async () => {
  const { radar } = await openRadar();
  await radar.store.cluster.wake([...'abcdefgh'].map((userId) => ({ userId, line: 'urgent' })));
  const [served, places] = [[], { most: 2, patience: 1, ceiling: 5 }];
  const dispatcher = new Dispatcher(radar, () => new Promise((done) => served.push(done)), {
    urgent: places,
    backlog: places,
  });
  onTestFinished(() => dispatcher.stop());
  await until(() => expect(served).toHaveLength(5));
  served[0]();
  await until(() => expect(served).toHaveLength(6));
  expect(await radar.store.cluster.take('urgent', 9)).toEqual(['g', 'h']);
});

test('mail that comes during a first import makes its task before the import goes on', async () => {
  const { h, start, fromBo, connector } = await openConnected();
  for (let n = 0; n < 80; n++) fromBo(`Old news ${n}`, { at: '2027-03-03T09:00:00.000Z' });
  const { changes } = connector.readMail;
  let pages = 0;
  // The import's second page waits, as it would for its turn among many.
  connector.readMail.changes = async (...asked) => {
    if (++pages === 2) throw new PortFailure('unavailable', 'Busy.', 10 * POLL);
    return changes(...asked);
  };
  await start();
  await h.wait(1000);
  fromBo('Please sign the lease');
  await h.wait(POLL);
  expect((await h.tasks()).map(({ description }) => description)).toEqual(['Please sign the lease']);
  expect(await h.read.mail.count({})).toBe(26);

  await h.wait(10 * POLL);
  expect(await h.read.mail.count({})).toBe(81);
  expect(await h.tasks()).toHaveLength(1);
});
