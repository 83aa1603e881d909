import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { importedConnectors } from '../../../connectors/local/imported/index.ts';
import { planSchema } from '../../../core/action.ts';
import { taskSchema } from '../../../core/task.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { entriesOf, headerOf } from '../../../server/backup/archive.ts';
import { PlugInHost } from '../../../server/plugin-host/host.ts';
import { registersOf } from '../../../server/registers/registers.ts';
import { TODAYS_FORMAT } from '../../../server/store/migrate.ts';
import { tablesOf } from '../../../server/store/whole.ts';
import { DATABASES } from '../harness.ts';
import { serve } from '../http/client.ts';
import { emptySite, open, restoreTo, rowsAt, rowsIn } from './site.ts';

// The stored backups are never made again. `scripts/make-fixture.ts` adds one of today's format.
const FOLDER = fileURLToPath(new URL('formats', import.meta.url));
const FIXTURES = readdirSync(FOLDER);

/** A restore holds back the plans, takes back their questions, and stops expecting answers to those. */
const CHANGED = ['users', 'plans', 'memory', 'plug_ins'];
const THINNED = ['questions', 'expectations', 'work'];

test('every table has rows in a stored backup', async () => {
  const stored = await Promise.all(FIXTURES.map((name) => rowsIn(entriesOf(join(FOLDER, name)))));
  const uncovered = (await tablesOf(TODAYS_FORMAT)).filter((table) => !stored.some((tables) => tables[table]));
  expect(uncovered, 'Fill these tables in scripts/make-fixture.ts, and run it').toEqual([]);
});

describe.each(DATABASES)('on %s', (database) => {
  test.each(FIXTURES)('the stored backup %s opens whole', async (name) => {
    const file = join(FOLDER, name);
    const [site, { madeAt }, stored] = [await emptySite(database), await headerOf(file), await rowsIn(entriesOf(file))];
    site.now = () => madeAt;
    await restoreTo(site, file);

    const restored = await rowsAt(site);
    for (const [table, rows] of Object.entries(stored)) {
      const [before, after] = [rows, restored[table] ?? []].map((some) => some.map((row) => JSON.parse(row)));
      // A later format may add columns.
      const kept = after.map((row) => JSON.stringify(row, Object.keys(before[0])));
      if (CHANGED.includes(table)) expect(after.length, table).toBeGreaterThanOrEqual(before.length);
      else if (THINNED.includes(table)) expect(after.length, table).toBeGreaterThan(0);
      else expect(rows.filter((row) => !kept.includes(row))).toEqual([]);
    }

    const radar = await open(site);
    onTestFinished(() => radar.close());
    const space = radar.space((await radar.store.users.all())[0].id);
    const tasks = (await space.read.tasks.list({ show: 'all' })).map((task) => taskSchema.parse(task));
    expect(tasks).toHaveLength(stored.tasks.length);
    expect(tasks.map(({ description }) => description)).toContain('Order the cake for Inês 🎂');
    expect((await space.read.plans.all()).map((plan) => planSchema.parse(plan))).toHaveLength(stored.plans.length);
    expect((await radar.store.policies.current()).policy).toMatchObject({ minThreshold: 0.7, paused: true });
    expect((await registersOf(space)).map(({ problem, rows }) => problem ?? rows.length)).toEqual([1]);
    const { calendar } = await importedConnectors(radar.storage, radar.clock)(await space.read.account.get());
    expect(await calendar.entries({ start: madeAt, end: later(madeAt, 7 * DAY) })).toMatchObject([
      { subject: 'Dentist' },
    ]);

    const { call } = await serve({ radar, space });
    const lists = [
      'status',
      'tasks',
      'questions',
      'history',
      'knowledge',
      'rules',
      'briefings',
      'health',
      'admin/audit',
    ];
    for (const path of [...lists, ...tasks.map(({ id }) => `tasks/${id}`)])
      expect((await call(`GET /${path}`)).status, path).toBe(200);

    const host = new PlugInHost(radar, { folder: join(site.folder, 'plug-ins') });
    onTestFinished(() => host.close());
    await host.serve();
    await expect
      .poll(async () => (await radar.store.plugIns.all())[0].health.state, { timeout: 50_000 })
      .toBe('running');
    await radar.runner.settle();
    expect(await space.read.work.backlog(madeAt)).toEqual({ due: 0, retrying: 0 });
  });
});
