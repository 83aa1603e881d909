import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { LocalOrganisation } from '../../connectors/local/index.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { submit } from '../../server/actions/gate.ts';
import { Pairing } from '../../server/outlook/pairing.ts';
import { byRadar } from '../../server/space.ts';
import { ME, openRadar, proposal, START } from '../server/harness.ts';
import { serve, TOKEN } from '../server/http/client.ts';
import { button, eventually, layoutAndAccessFaults, withPages } from './setup/browser.ts';
import { mail, openInOutlook, PANE_SIZE, startFramer } from './setup/outlook.ts';

const newPage = withPages();
const framer = await startFramer();
const pages = fileURLToPath(new URL('../../dist/pages', import.meta.url));

const [ADA, BO] = [ME.email, 'bo@corp.example'].map((emailAddress) => ({ displayName: '', emailAddress }));
const EVENT = {
  subject: 'Floor plan review',
  start: '2027-07-06T09:00:00.000Z',
  end: '2027-07-06T09:45:00.000Z',
  zone: ME.timeZone,
  attendees: [BO.emailAddress],
};
const TEXT = 'Hi Bo,\n\nI have booked <b>Tuesday</b> for us.\n\nAda';

/** A task whose specialist wants to book a meeting and to say so by mail. */
async function proposing({ connected = true, settings = {}, to = [BO.emailAddress] } = {}) {
  const people = [ADA, BO].map(({ emailAddress }) => ({ email: emailAddress, timeZone: ME.timeZone }));
  const organisation = new LocalOrganisation({ domains: ['corp.example'], people, rooms: [] }, () => START);
  const h = await openRadar({ settings, connect: () => (connected ? organisation.connectorFor(ME.email) : {}) });
  const { id, messageId } = await h.receive({ proposals: [proposal()] });
  const reply = { to, cc: [], subject: 'Re: Floor plan', text: TEXT, inReplyTo: id };
  const actions = [
    { do: 'book', event: EVENT },
    { do: 'send', mail: reply },
  ];
  const taskId = (await h.task()).id;
  const plan = await h.write((tx) => submit(tx, { taskId, specialist: null, key: 'meet', actions }, byRadar()));

  return {
    h,
    plan: () => h.read.plans.get(plan.id),
    entries: () =>
      organisation.connectorFor(ME.email).calendar.entries({ start: START, end: '2028-01-01T00:00:00.000Z' }),
    async inConsole(page) {
      const tab = await newPage();
      await tab.goto(`${(await serve(h, { pages })).url}/#page=${page}&token=${TOKEN}`);
      return tab;
    },
    async inOutlook(client = {}) {
      const { code, pair, authenticate } = new Pairing(h.radar, 'secret', 'UTC');
      const { url } = await serve(h, {
        pages,
        frameAncestors: [framer],
        signIn: { way: 'pairing' },
        pair,
        authenticate,
      });
      const open = mail('Floor plan', '', { messageId, from: BO, to: [ADA] });
      const pane = await openInOutlook(await newPage(PANE_SIZE), framer, url, { user: ADA, open, ...client });
      await pane.getByLabel('Pairing code').fill(code.renew());
      await button(pane, 'Pair').click();
      return pane;
    },
  };
}

test('in the pane, a plan is shown exactly, and what is done is the plan as edited', async () => {
  const { inOutlook, plan, entries } = await proposing();
  const pane = await inOutlook();
  await pane.getByText(/Book “Floor plan review” on Tue 6 Jul, 10:00–10:45, with .*bo@corp\.example/).waitFor();
  expect(await pane.locator('.plan-words').innerText()).toBe(TEXT);
  expect(await layoutAndAccessFaults(pane)).toEqual([]);

  await button(pane, 'Change').click();
  await pane.getByLabel('Start').fill('2027-07-07T14:00');
  await pane.getByLabel('Text').fill('Wednesday it is.');
  await pane.getByLabel('Cc').fill('cy');
  await pane.getByText('“cy” is not a mail address.').waitFor();
  expect(await button(pane, 'Approve as edited').isDisabled()).toBe(true);
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  await pane.getByLabel('Cc').fill('Cy@corp.example');
  await pane.getByLabel('Cc').press('Enter');
  expect((await plan()).state).toBe('asking');
  await button(pane, 'Approve as edited').click();

  await eventually(plan).toMatchObject({
    state: 'done',
    edited: true,
    steps: [{}, { action: { mail: { to: ['bo@corp.example'], cc: ['cy@corp.example'], text: 'Wednesday it is.' } } }],
  });
  expect(await entries()).toMatchObject([{ start: '2027-07-07T13:00:00.000Z', end: '2027-07-07T13:45:00.000Z' }]);
});

test.each([
  ['1', { state: 'done', edited: false }],
  ['2', { state: 'refused' }],
])('in the review queue, Y sends nothing and %s answers', async (key, ending) => {
  const { inConsole, plan } = await proposing();
  const page = await inConsole('review');
  await page.getByText('May Radar do this?').waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await page.keyboard.type(`y${key}`);
  await eventually(plan).toMatchObject(ending);
});

test('an automatic plan counts down by the server’s clock, and is called off', async () => {
  const { h, inConsole, plan, entries } = await proposing({ settings: { autonomy: { book: 'auto', send: 'auto' } } });
  const page = await inConsole('tasks');
  await page
    .getByRole('timer')
    .getByText(/In 0:[1-5]\d/)
    .waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(page, 'Call off').click();
  await page.getByRole('timer').waitFor({ state: 'detached' });
  await h.wait(5 * MINUTE);
  expect([(await plan()).state, await entries()]).toEqual(['refused', []]);
});

test('with no mailbox connected, the plan opens Outlook’s forms and is then marked done', async () => {
  const { inOutlook, plan } = await proposing({ connected: false });
  const pane = await inOutlook();
  for (const index of [0, 1]) await button(pane, 'Open in Outlook').nth(index).click();
  expect(await pane.forms()).toMatchObject([
    { form: 'appointment', data: { requiredAttendees: EVENT.attendees, start: new Date(EVENT.start) } },
    {
      form: 'reply',
      data: { htmlBody: 'Hi Bo,<br><br>I have booked &#60;b&#62;Tuesday&#60;/b&#62; for us.<br><br>Ada' },
    },
  ]);
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  expect((await plan()).state).toBe('asking');
  await button(pane, 'I have done it').click();
  await eventually(plan).toMatchObject({ state: 'done', steps: [{ state: 'by-hand' }, { state: 'by-hand' }] });
});

test('mail to other people than a reply would reach opens as a new mail, or says that this Outlook cannot', async () => {
  const { inOutlook } = await proposing({ connected: false, to: ['cy@corp.example'] });
  const pane = await inOutlook();
  await button(pane, 'Open in Outlook').last().click();
  expect(await pane.forms()).toMatchObject([{ form: 'message', data: { toRecipients: ['cy@corp.example'] } }]);

  const old = await inOutlook({ mailboxSet: 5, hostName: 'Outlook' });
  await button(old, 'Open in Outlook').last().click();
  await old.getByText('Copy the text instead').waitFor();
});

test('the settings say what Radar may do', async () => {
  const { h, inConsole } = await proposing();
  const section = (await inConsole('settings')).getByRole('form', { name: 'What Radar may do' });
  await section.getByLabel('Send mail').selectOption('Never');
  await section.getByLabel('Book meetings').selectOption('Automatically');
  await section.getByLabel('Keep tasks in Microsoft To Do').check();
  await button(section, 'Save').click();
  const autonomy = async () => (await h.read.account.get()).settings.autonomy;
  await eventually(autonomy).toMatchObject({ send: 'never', book: 'auto', todo: 'auto', label: 'never', move: 'ask' });
});
