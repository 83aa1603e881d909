import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Connected, startConnected } from '../../testing/stand-in/connected.ts';
import { button, eventually, layoutAndAccessFaults, withPages } from './setup/browser.ts';

const newPage = withPages();
let radar: Connected;

beforeAll(async () => {
  radar = await startConnected();
});
afterAll(() => radar?.close());

async function signedIn(user, address) {
  radar.entra.session = null;
  const page = await newPage();
  await page.goto(`${radar.url}/#${address}`);
  await button(page, 'Sign in with Microsoft').click();
  await page.locator(`a[href*="${user.id}"]`).click();
  await page.getByRole('navigation').waitFor();
  return page;
}

async function expectTidy(page) {
  await page.setViewportSize({ width: 320, height: 700 });
  await eventually(() => layoutAndAccessFaults(page)).toEqual([]);
  await page.setViewportSize({ width: 1360, height: 850 });
}

test('an admin with no mailbox sets a policy, and it binds a user', async () => {
  const maya = radar.addUser({ email: 'maya@corp.example', name: 'Maya Okafor' });
  const arun = radar.addUser({ email: 'arun@corp.example', name: 'Arun Rao', noMailbox: true, roles: ['Radar.Admin'] });
  const user = await signedIn(maya, 'page=settings');
  const leave = user.getByRole('form', { name: 'What Radar may do' });
  await leave.getByLabel('Book meetings').selectOption('auto');
  await button(leave, 'Save').click();
  await user.getByText('Saved').waitFor();
  expect(await user.getByRole('link', { name: 'Admin' }).count()).toBe(0);

  const admin = await signedIn(arun, 'page=admin&tab=policy');
  await admin.getByLabel('Book meetings with anyone').selectOption('ask');
  await admin.getByLabel('Every action with outsiders').selectOption('ask');
  await admin.getByLabel('Users must confirm a task').selectOption('always');
  await admin.getByLabel('Sensitivity labels').fill('Confidential\n');
  await button(admin, 'Preview the change').click();
  await admin.getByText('The settings in force change for 1 user.').waitFor();
  await expectTidy(admin);
  await button(admin, 'Apply').click();
  await admin.getByText('Version 1').waitFor();

  await user.getByText('Mail labelled Confidential is not read.').waitFor();
  await eventually(() => leave.getByLabel('Book meetings').inputValue()).toBe('ask');
  expect(await leave.getByLabel('Book meetings').locator('[value=auto]').getAttribute('disabled')).not.toBeNull();
  await expectTidy(user);
  maya.mailbox.receive({
    from: 'Dan Reyes <dan@corp.example>',
    subject: 'Contract',
    text: 'Please sign the contract.',
  });
  await user.getByRole('link', { name: /Review/ }).click();
  await button(user, 'Confirm').first().waitFor();

  await admin.getByRole('link', { name: 'Health' }).click();
  await button(admin, 'Pause all actions').click();
  await user.getByText('Your admin has paused Radar.').waitFor();
  await expectTidy(admin);
  await admin.getByRole('link', { name: 'Audit log' }).click();
  await admin.getByText('Policy: paused').waitFor();
  await expectTidy(admin);
  const [file] = await Promise.all([admin.waitForEvent('download'), button(admin, 'Download CSV').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(`policy,applied,Entra user ${arun.id}`);

  await admin.getByRole('link', { name: 'Health' }).click();
  const row = admin.getByRole('listitem').filter({ hasText: maya.email });
  await row.getByText('Manage').click();
  await button(row, 'Erase').click();
  await row.getByRole('textbox').fill(maya.email);
  await button(row, 'Erase for good').click();
  await admin.getByText(`${maya.email} has been erased`).waitFor();
});

test('a user names a delegate, who confirms a task for her', async () => {
  const [noor, sam] = ['Noor', 'Sam'].map((name) =>
    radar.addUser({ email: `${name.toLowerCase()}@corp.example`, name }),
  );
  const delegate = await signedIn(sam, 'page=sharing');
  await delegate.getByRole('heading', { name: 'Sharing' }).waitFor();
  const owner = await signedIn(noor, 'page=settings');
  const asking = owner.getByLabel(/Ask about every task/);
  if (!(await asking.isChecked())) {
    await asking.check();
    await button(owner, 'Save').click();
  }
  noor.mailbox.receive({ from: 'dan@corp.example', subject: 'Rota', text: 'Please send me the rota by Friday.' });
  await owner.getByRole('link', { name: /Review/ }).click();
  await button(owner, 'Confirm').first().waitFor();

  await owner.evaluate(() => location.assign('#page=sharing'));
  await owner.getByLabel(/Add a colleague/).fill(sam.email);
  await button(owner, 'Add').click();
  await owner.getByRole('group', { name: sam.email }).getByLabel('Confirm tasks for me').check();
  await button(owner, 'Save').click();
  await owner.getByText('may confirm tasks for you').waitFor();

  await delegate.reload();
  await delegate.getByText('Noor', { exact: true }).click();
  await button(delegate, 'Confirm').waitFor();
  await expectTidy(delegate);
  await button(delegate, 'Confirm').click();
  await owner.getByText('Sam was allowed to confirm tasks for you.').waitFor();
  await expectTidy(owner);
});
