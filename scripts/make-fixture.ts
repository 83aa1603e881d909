// Stores a backup of invented data in today's format, which every later version must open. Build first.
//
//     npx tsx scripts/make-fixture.ts

import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { later } from '../core/time/instant.ts';
import { approve } from '../server/actions/approval.ts';
import { eraseUser } from '../server/admin/erase.ts';
import { type Entry, entriesOf, headerOf, writeArchive } from '../server/backup/archive.ts';
import { backUp } from '../server/backup/back-up.ts';
import { makeBriefing } from '../server/briefings/requests.ts';
import { importCalendars } from '../server/cli/calendar-files.ts';
import { sqliteIn } from '../server/cli/data-folder.ts';
import { openSample } from '../server/cli/sample.ts';
import { storageIn } from '../server/cli/storage.ts';
import { tell } from '../server/dialog/dialog.ts';
import { inlineReader } from '../server/intake/read-mail.ts';
import { PACKAGE_ROOT } from '../server/package.ts';
import { installPlugIn } from '../server/plugin-host/install.ts';
import { applyPolicy } from '../server/policy/apply.ts';
import { addRegister } from '../server/registers/registers.ts';
import { saveRules } from '../server/rules/editing.ts';
import { byRadar } from '../server/space.ts';
import { TODAYS_FORMAT } from '../server/store/migrate.ts';
import { tablesOf } from '../server/store/whole.ts';
import { addTask, confirm, dismiss } from '../server/tasks/commands.ts';

const fixture = join(PACKAGE_ROOT, 'test/server/backup/formats', `${TODAYS_FORMAT.at(-1)}.radar`);
if (existsSync(fixture)) throw new Error(`${fixture} exists, and a stored format never changes.`);

const folder = mkdtempSync(join(tmpdir(), 'radar-fixture-'));
const began = Date.now();
const clock = (): string => later('2026-12-01T10:00:00.000Z', Date.now() - began);

const CALENDAR = [
  ...['BEGIN:VCALENDAR', 'VERSION:2.0', 'BEGIN:VEVENT', 'UID:dentist', 'SUMMARY:Dentist'],
  ...['DTSTART:20261203T090000Z', 'DTEND:20261203T100000Z', 'END:VEVENT', 'END:VCALENDAR'],
];

async function fill(): Promise<void> {
  const radar = await openSample(folder, 'Europe/London', { clock, reader: inlineReader });
  const admin = { radar, actor: 'command line' };
  const space = radar.space((await radar.store.users.all())[0]?.id ?? '');

  for (const task of await space.read.tasks.list({ show: 'open', type: 'meeting' }))
    if (task.state === 'CREATED') await space.write((tx) => confirm(tx, task));
  const [unwanted] = await space.read.tasks.list({ show: 'open', type: 'commitment' });
  if (unwanted) await space.write((tx) => dismiss(tx, unwanted));
  await radar.runner.settle();
  // One of each kind is carried out, and the rest are left waiting.
  const asking = (await space.read.plans.unfinished()).filter(({ state }) => state === 'asking');
  for (const verb of ['book', 'send']) {
    const plan = asking.find(({ steps }) => steps[0]?.action.do === verb);
    if (plan) await space.write((tx) => approve(tx, plan));
  }
  await space.write(async (tx) => {
    const task = await addTask(tx, { type: 'request', description: 'Order the cake for Inês 🎂' });
    await tx.correspondence.tieMessage(task.id, '<cake@corp.example>');
    await tell(tx, 'The bakery is shut on Mondays.', task.id, byRadar());
    await tx.copies.add({ source: 'copy-1', at: { folder: 'inbox', place: 'inbox' }, mailId: null }, undefined, tx.now);
    await saveRules(tx, 'When a task is created, if its description contains "invoice", then confirm it.');
  });
  const [storage, register] = [storageIn(folder), `registers/${space.userId}/staff.csv`];
  storage.write(register, 'name,room\nBo Tran,2.14\n');
  await addRegister(space, { name: 'Staff', path: storage.pathOf(register) });
  storage.write('dentist.ics', CALENDAR.join('\r\n'));
  await importCalendars(space, [storage.pathOf('dentist.ics')], folder);
  await makeBriefing(space, { kind: 'daily' });
  await applyPolicy(admin, { minThreshold: 0.7, skipSenders: ['@lawfirm.example'] });
  await installPlugIn(admin, join(PACKAGE_ROOT, 'examples/expense-approvals'), 'all');
  await eraseUser(admin, await radar.store.users.enrol({ email: 'leaver@corp.example', aliases: [], timeZone: 'UTC' }));
  await radar.runner.settle();
  await radar.close();
}

/** Leaves out the paths of the computer that made it, and refuses to leave a table empty. */
async function* tidied(file: string): AsyncGenerator<Entry> {
  const empty = new Set(await tablesOf(TODAYS_FORMAT));
  for await (const entry of entriesOf(file)) {
    if ('table' in entry) empty.delete(entry.table);
    yield JSON.parse(JSON.stringify(entry).replaceAll(folder, '/var/lib/radar').replaceAll(PACKAGE_ROOT, '/opt/radar'));
  }
  if (empty.size > 0) throw new Error(`Have this script put a row in: ${[...empty].join(', ')}.`);
}

try {
  await fill();
  const { file } = await backUp({ folder, location: sqliteIn(folder), clock }, join(folder, 'fixture.radar'));
  await writeArchive(fixture, await headerOf(file), tidied(file));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
