import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Kysely, sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eraseAgain, eraseUser } from '../../../server/admin/erase.ts';
import { addToLedger, readLedger } from '../../../server/admin/ledger.ts';
import { setHold } from '../../../server/admin/users.ts';
import { entriesOf, headerOf } from '../../../server/backup/archive.ts';
import { upgrade } from '../../../server/backup/back-up.ts';
import { openDataFolder } from '../../../server/cli/data-folder.ts';
import { storageIn } from '../../../server/cli/storage.ts';
import { Vault } from '../../../server/secrets/vault.ts';
import { BY_USER } from '../../../server/space.ts';
import { dialectFor } from '../../../server/store/dialects.ts';
import { migrate, TODAYS_FORMAT } from '../../../server/store/migrate.ts';
import { formatOf } from '../../../server/store/whole.ts';
import { spawnRadar } from '../cli/radar.ts';
import { DATABASES, ME, openRadar, proposal, scratchFolder } from '../harness.ts';
import { adminOf } from '../policy/set.ts';
import { emptySite, open, restoreTo, rowsAt, rowsIn, save } from './site.ts';

const about = (word) => ({ subject: word, text: word, proposals: [proposal({ description: word })] });
const descriptions = async (h) => (await h.tasks()).map(({ description }) => description).sort();

async function inUse(database) {
  const site = await emptySite(database);
  const storage = storageIn(site.folder);
  const h = await openRadar({ location: site.location, storage });
  await h.receive(about('first'));
  storage.write(`calendars/${h.space.userId}.json`, 'old');
  return { site, h, storage, calendar: `calendars/${h.space.userId}.json` };
}

async function behindItsBack({ location }, change) {
  const db = new Kysely({ dialect: await dialectFor(location) });
  await change(db).finally(() => db.destroy());
}

async function usersAt(site) {
  const radar = await open(site);
  return (await radar.store.users.all().finally(() => radar.close())).map(({ email }) => email);
}

const fromTheFuture = (db) => sql`insert into kysely_migration values ('9999-future', '2099-01-01')`.execute(db);

describe.each(DATABASES)('on %s', (database) => {
  test('a restore over data needs the flag, and can itself be undone', async () => {
    const { site, h, storage, calendar } = await inUse(database);
    const file = await save(site);
    await h.receive(about('second'));
    storage.write(calendar, 'new');
    storage.write('registers/later.csv', 'a');

    const before = await rowsAt(site);
    await expect(restoreTo(site, file)).rejects.toThrow('--replace');
    expect(await rowsAt(site)).toEqual(before);

    const { saved } = await restoreTo(site, file, { replace: true });
    const state = async () => [await descriptions(h), storage.read(calendar), storage.read('registers/later.csv')];
    expect(await state()).toEqual([['first'], 'old', undefined]);
    expect((await h.read.account.policy()).paused).toBe(true);
    site.now = () => '2027-03-04T15:00:00.000Z';
    await restoreTo(site, saved, { replace: true });
    expect(await state()).toEqual([['first', 'second'], 'new', 'a']);
    expect(readdirSync(join(site.folder, 'backups'))).toHaveLength(2);
  });

  test('a backup made during writes is of one moment', async () => {
    const { site, h } = await inUse(database);
    let writing = true;
    const writer = (async () => {
      while (writing)
        await h.space.write((tx) => tx.record('tick', BY_USER, null)).then(() => new Promise(setImmediate));
    })();
    const file = await save(site);
    writing = false;
    await writer;
    const { users, events } = await rowsIn(entriesOf(file));
    expect(events).toHaveLength(JSON.parse(users[0]).last_event);
    expect(await h.read.events.lastNumber()).toBeGreaterThan(events.length);
  });

  test('holds, sign-ins and the audit log stay as they are today, and no key is in the backup', async () => {
    const { site, h } = await inUse(database);
    const vault = new Vault(h.radar.store, site.folder);
    await vault.set(h.space.userId, 'old token');
    writeFileSync(join(site.folder, 'radar.env'), 'RADAR_CLIENT_SECRET=hush');
    const file = await save(site);
    const names = [];
    for await (const entry of entriesOf(file)) if (entry.file) names.push(entry.file);
    expect(names).toEqual([`calendars/${h.space.userId}.json`]);

    await vault.set(h.space.userId, 'new token');
    await vault.rotate();
    await setHold(adminOf(h), h.space.userId, 'Case 114');
    await restoreTo(site, file, { replace: true });
    expect(await vault.get(h.space.userId)).toBe('new token');
    expect((await h.read.account.standing()).hold.reason).toBe('Case 114');
    const log = await h.radar.store.audit.list({}, { offset: 0, limit: 9 });
    expect(log.map(({ what }) => what).sort()).toEqual(['hold placed', 'restored']);
  });

  test('an erased user stays erased, whichever record of it is left', async () => {
    const { site, h, calendar } = await inUse(database);
    const { userId } = h.space;
    await setHold(adminOf(h), userId, 'Case 114');
    const file = await save(site);
    await setHold(adminOf(h), userId, null);
    await eraseUser(adminOf(h), await h.read.account.get());
    const later = await headerOf(await save(site));

    const places = [
      [{ ...site, location: (await emptySite(database)).location }],
      [{ ...site, folder: scratchFolder() }],
      [await emptySite(database), { erased: later.erased }],
    ];
    for (const [place, options] of places) {
      expect(await restoreTo(place, file, { replace: true, ...options })).toMatchObject({ users: 0, erasedAgain: 1 });
      expect(JSON.stringify(await rowsAt(place))).not.toContain(ME.email);
      expect([existsSync(join(place.folder, calendar)), readLedger(place.folder)]).toEqual([false, [userId]]);
    }
    expect(await restoreTo(await emptySite(database), file)).toMatchObject({ users: 1, isNewSite: true });
  });

  test('of two servers that start on revived data, one erases and neither fails', async () => {
    const { site, h } = await inUse(database);
    addToLedger(site.folder, [h.space.userId]);
    expect((await Promise.all([eraseAgain(h.radar), eraseAgain(h.radar)])).sort()).toEqual([0, 1]);
  });

  test('older data is saved before it is migrated, and that backup restores', async () => {
    const site = await emptySite(database);
    const older = TODAYS_FORMAT.slice(0, 5);
    await behindItsBack(site, async (db) => {
      await migrate(db, site.location.schema, older);
      const record = JSON.stringify({ ...ME, id: 'ada', settings: { shareFreeTimes: false } });
      await sql`insert into users (id, email, record) values ('ada', ${ME.email}, ${record})`.execute(db);
    });
    for (const _ of [1, 2]) await (await openDataFolder(site.folder, { location: site.location })).close();
    const saved = readdirSync(join(site.folder, 'backups')).map((name) => join(site.folder, 'backups', name));
    expect([saved.length, (await headerOf(saved[0])).format]).toEqual([1, older]);

    const other = await emptySite(database);
    await restoreTo(other, saved[0]);
    expect(await formatOf(other.location)).toEqual(TODAYS_FORMAT);
    expect((await rowsAt(other)).memory.join()).toContain('access.grants');
  });

  test('newer data is not backed up, and going back from it destroys nothing', async () => {
    const { site } = await inUse(database);
    const file = await save(site);
    await behindItsBack(site, fromTheFuture);
    await expect(save(site)).rejects.toThrow('newer version');
    const goingBack = restoreTo(site, file, { replace: true });
    if (database === 'PostgreSQL') return expect(goingBack).rejects.toThrow('restore into an empty one');
    const { saved } = await goingBack;
    expect(await formatOf({ file: join(saved, 'radar.sqlite') })).toContain('9999-future');
    expect(await usersAt(site)).toEqual([ME.email]);
  });

  test('data moves there and back, and the database that it left has no say', async () => {
    const { site, h, storage } = await inUse('SQLite');
    const bytes = randomBytes(1_200_000);
    storage.write('registers/empty.csv', '');
    writeFileSync(storage.pathOf('registers/long.bin'), bytes);
    await h.receive(about('Inês said "50%\\" \u2028 🎂'));
    const { mail, tasks } = await rowsAt(site);

    const moved = { ...site, location: (await emptySite(database)).location };
    expect(await restoreTo(moved, await save(site))).toMatchObject({ saved: null });
    const radar = await open(moved);
    onTestFinished(() => radar.close());
    await setHold({ radar, actor: 'test' }, h.space.userId, 'Case 114');

    const back = { ...site, folder: scratchFolder() };
    await restoreTo(back, await save(moved), { replace: true });
    expect(await rowsAt(back)).toMatchObject({ mail, tasks });
    expect((await h.read.account.standing()).hold.reason).toBe('Case 114');
    expect(readFileSync(join(back.folder, 'registers/long.bin')).equals(bytes)).toBe(true);
    expect(readFileSync(join(back.folder, 'registers/empty.csv'), 'utf8')).toBe('');
  });
});

test.each(DATABASES.slice(1))('of servers that start together on older data, one saves it (%s)', async (database) => {
  const site = await emptySite(database);
  await behindItsBack(site, (db) => migrate(db, site.location.schema, TODAYS_FORMAT.slice(0, 5)));
  const saved = [];
  await Promise.all([1, 2, 3].map(() => upgrade(site, (backup) => saved.push(backup))));
  expect([saved.length, await formatOf(site.location)]).toEqual([1, TODAYS_FORMAT]);
});

test('a restore that is killed between the rows and the files is paused, and can be run again', async () => {
  const { site, h, storage, calendar } = await inUse();
  const file = await save(site);
  await h.receive(about('second'));
  storage.write(calendar, 'new');
  const env = { NODE_OPTIONS: `--import=${new URL('die-at-files.js', import.meta.url)}` };
  await once(spawnRadar(['restore', file, '--replace', '--data', site.folder], env), 'exit');
  const state = async () => [await descriptions(h), (await h.read.account.policy()).paused, storage.read(calendar)];
  expect(await state()).toEqual([['first'], true, 'new']);
  await restoreTo(site, file, { replace: true });
  expect(await state()).toEqual([['first'], true, 'old']);
  expect(readdirSync(join(site.folder, 'calendars'))).toHaveLength(1);
});

test('a backup that cannot be trusted is refused with its cause, and nothing changes', async () => {
  const { site, storage, calendar } = await inUse();
  const whole = readFileSync(await save(site));
  storage.write(calendar, 'new');
  const lines = gunzipSync(whole).toString().trimEnd().split('\n');
  const edited = (change) => gzipSync(`${change([...lines]).join('\n')}\n`);
  const swapped = (from, to) => edited((all) => all.map((line) => line.replace(from, to)));
  const flipped = (at) => whole.map((byte, index) => (index === at ? byte ^ 4 : byte));
  const cases = [
    ...[0, 5, 200, whole.length >> 1, whole.length - 1].map((length) => [whole.subarray(0, length), 'cut short']),
    [edited((all) => all.slice(0, -1)), 'cut short'],
    [edited((all) => all.toSpliced(2, 1)), 'damaged at line'],
    [flipped(whole.length >> 1), /is damaged|is cut short/],
    [flipped(whole.length - 6), 'is damaged'],
    [Buffer.from('SQLite format 3\0'), 'not a backup'],
    [gzipSync('a,b\n1,2\n'), 'not a backup'],
    [swapped('"radarBackup":1', '"radarBackup":2'), 'newer version'],
    [swapped('"],"erased"', '","9999-future"],"erased"'), 'newer version'],
    [swapped('"file":"calendars/', '"file":"calendars/../'), 'damaged at line 2'],
    [swapped('"table":"tasks"', '"table":"chores"'), 'cannot be unpacked'],
  ];
  const before = await rowsAt(site);
  const file = join(scratchFolder(), 'bad.radar');
  for (const [bytes, cause] of cases) {
    writeFileSync(file, bytes);
    await expect(restoreTo(site, file, { replace: true })).rejects.toThrow(cause);
  }
  expect([await rowsAt(site), storage.read(calendar)]).toEqual([before, 'new']);
  expect(readdirSync(join(site.folder, 'backups'))).toEqual([]);
});

test('the record of mail sent by SMTP is brought to a new folder, and never turned back', async () => {
  const { site, storage } = await inUse();
  storage.write('sending/ada.json', 'one');
  const [file, other] = [await save(site), await emptySite()];
  storage.write('sending/ada.json', 'one, two');
  for (const place of [site, other]) await restoreTo(place, file, { replace: true });
  expect([site, other].map(({ folder }) => storageIn(folder).read('sending/ada.json'))).toEqual(['one, two', 'one']);
});

test('a damaged database is set aside, and does not stand in the way', async () => {
  const file = await save((await inUse()).site);
  const site = await emptySite();
  await restoreTo(site, file);
  const damaged = readFileSync(site.location.file).fill(7, 8192, 40_000);
  writeFileSync(site.location.file, damaged);
  await expect(restoreTo(site, file)).rejects.toThrow('--replace');
  const { saved, setAside } = await restoreTo(site, file, { replace: true });
  expect([setAside, readFileSync(join(saved, 'radar.sqlite')).equals(damaged)]).toEqual([true, true]);
  expect(await usersAt(site)).toEqual([ME.email]);
});
