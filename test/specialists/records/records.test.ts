import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addRegister } from '../../../server/registers/registers.ts';
import { scratchFolder } from '../../server/harness.ts';
import { ADA, BO, DEV, office } from '../office.ts';

const STAFF = `name,email,phone,desk,badge\nBo Tran,${BO},555-0101,4A,Red\nDevika Rao,${DEV},555-0102,2C,Blue\n`;
const WRONG_PHONE = 'My phone number on the site is wrong, it should be 555-0199.';

async function keeper(autonomy = 'ask') {
  const folder = scratchFolder();
  const path = join(folder, 'staff.csv');
  writeFileSync(path, STAFF);
  const o = await office({ settings: { autonomy } });
  await o.play({ policy: { registerFolders: [folder] } });
  await addRegister(await o.space(), { name: 'Staff page', path });
  return { ...o, file: () => readFileSync(path, 'utf8'), edit: (text) => writeFileSync(path, text) };
}

test('a correction is approved, written, thanked for and undone, beside a later edit', async () => {
  const o = await keeper();
  const { questions } = await o.mail(BO, 'Site', WRONG_PHONE);
  expect(questions).toMatchObject([{ text: expect.stringContaining('set phone to “555-0199” for Bo Tran') }]);
  expect(o.file()).toBe(STAFF);
  const { sent, tasks } = await o.say('yes');
  expect(o.file()).toBe(STAFF.replace('555-0101', '555-0199'));
  expect(sent).toMatchObject([{ to: [BO], text: expect.stringContaining('Thank you') }]);
  expect(tasks).toMatchObject([{ type: 'record-update', state: 'COMPLETED' }]);
  o.edit(o.file().replace('4A', '9Z'));
  await o.play({ undo: { user: ADA } });
  expect(o.file()).toBe(STAFF.replace('4A', '9Z'));
});

test("automatic updates stop at someone else's row", async () => {
  const o = await keeper('auto');
  await o.mail(BO, 'Site', WRONG_PHONE);
  const { questions } = await o.mail(BO, 'Desk', "Devika's desk on the staff page is wrong, it should be 7B.");
  expect(questions).toMatchObject([{ text: expect.stringContaining("someone else's entry: Devika Rao") }]);
  expect(o.file()).toBe(STAFF.replace('555-0101', '555-0199'));
});

test('a row edited while the approval waited is shown again', async () => {
  const o = await keeper();
  await o.mail(BO, 'Site', WRONG_PHONE);
  o.edit(STAFF.replace('555-0101', '555-0555'));
  expect(await o.say('yes')).toMatchObject({ sent: [], questions: [{ text: expect.stringContaining('meanwhile') }] });
  expect(o.file()).toContain('555-0555');
  await o.say('yes');
  expect(o.file()).toBe(STAFF.replace('555-0101', '555-0199'));
});

test('an unknown word for a field is asked about once', async () => {
  const o = await keeper();
  await o.mail(BO, 'Site', 'My lanyard on the staff page is wrong, it should be Green.');
  await o.choose(/badge/);
  await o.say('yes');
  await o.mail(DEV, 'Fix', 'My lanyard on the staff page is wrong, it should be Yellow.');
  await o.say('yes');
  expect(o.file()).toBe(STAFF.replace('Red', 'Green').replace('Blue', 'Yellow'));
});

test('the sender is asked for a missing value, and the reply supplies it', async () => {
  const o = await keeper('auto');
  await o.mail(BO, 'Site', 'My phone number on the staff page is wrong. Please correct it.');
  await o.choose(/Ask Bo/);
  await o.reply(BO, '555-0177');
  expect(o.file()).toBe(STAFF.replace('555-0101', '555-0177'));
});

test('an addition makes one task, and a removal is undone to the byte', async () => {
  const o = await keeper();
  const { tasks } = await o.mail(BO, 'Joiner', 'Could you add Dara Quinn to the staff page? Her desk is 5D.');
  expect(tasks.filter(({ state }) => state !== 'DELETED')).toMatchObject([{ type: 'record-update' }]);
  await o.say('yes');
  const longer = `${STAFF}Dara Quinn,,,5D,\n`;
  expect(o.file()).toBe(longer);
  await o.mail(DEV, 'Leaving', 'Please remove me from the staff page.');
  await o.say('yes');
  expect(o.file()).not.toContain('Devika');
  await o.play({ undo: { user: ADA } });
  expect(o.file()).toBe(longer);
});

test('a folder that the admin takes away is closed to an approved change', async () => {
  const o = await keeper();
  await o.mail(BO, 'Site', WRONG_PHONE);
  await o.play({ policy: {} });
  expect((await o.say('yes')).notices.map(({ text }) => text).join()).toContain('admin allows');
  expect(o.file()).toBe(STAFF);
});
