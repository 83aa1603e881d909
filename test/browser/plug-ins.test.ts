import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXAMPLE } from '../server/plugin-host/workshop.ts';
import { button, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

beforeAll(async () => {
  radar = await TestRadar.asking([{ subject: 'Weather', body: 'It rained all day.' }]);
}, 180_000);
afterAll(() => radar?.remove());

test('the admin installs the example, the user sets it up, and the pane draws and edits its fields', async () => {
  const admin = await open(radar, '/#page=admin&tab=plug-ins');
  await admin.getByLabel('Package or folder').fill(EXAMPLE);
  await button(admin, 'See what it asks for').click();
  await admin.getByText('Send mail').waitFor();
  expect(await layoutAndAccessFaults(admin)).toEqual([]);
  await button(admin, 'Install').click();
  await admin.getByText('Running', { exact: true }).waitFor();

  const settings = await open(radar, '/#page=settings', { viewport: { width: 320, height: 900 } });
  await settings.getByRole('switch', { name: 'Expense approvals' }).click();
  await settings.getByLabel('Your approval limit').fill('500');
  expect(await layoutAndAccessFaults(settings)).toEqual([]);
  await button(settings, 'Switch on').click();
  await button(settings, 'Settings of Expense approvals').waitFor();

  await radar.import([
    { subject: 'Denver', body: 'Could you approve my expenses for Denver? They come to $1,240.50.' },
  ]);
  const message = await radar.message('Denver');
  const pane = await open(radar, `/pane.html#message=${message.id}`, { viewport: { width: 320, height: 900 } });
  await pane.getByText('Amount: 1,240.5').waitFor();
  await button(pane, 'Edit').click();
  await pane.getByLabel('Amount').fill('420');
  await pane.getByLabel('Cost centre').fill('<b>Sales</b>');
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await button(pane, 'Save and confirm').click();
  await pane.getByText('Cost centre: <b>Sales</b>').waitFor();
  await pane.getByText('Approve $420.00?', { exact: true }).first().waitFor();

  await button(admin, 'Remove').click();
  await button(admin, 'Remove it').click();
  await pane.getByText(/^Paused: .* was removed by your admin/).waitFor();
}, 240_000);
