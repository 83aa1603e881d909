import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createApi, sender } from '../../addin/api/client.ts';
import { type Connected, startConnected } from '../../testing/stand-in/connected.ts';
import { button, eventually, layoutAndAccessFaults, withPages } from './setup/browser.ts';
import { mail, openInOutlook, PANE_SIZE, startFramer } from './setup/outlook.ts';

const newPage = withPages();
const framer = await startFramer();
let radar: Connected;

beforeAll(async () => {
  radar = await startConnected({ RADAR_FRAME_ANCESTORS: framer });
});
afterAll(() => radar?.close());

const CONTRACT = 'Please sign the supplier contract.';

/** Someone new in the tenant. */
function employee() {
  const user = radar.addUser({ email: `maya.${randomUUID().slice(0, 8)}@corp.example`, name: 'Maya Okafor' });
  const profile = { displayName: user.name, emailAddress: user.email };
  radar.entra.session = null;
  return {
    user,
    profile,
    /** Puts a mail in the mailbox, and gives it as Outlook shows it. */
    arrives(text, folder = 'inbox', at?: string) {
      const shown = mail('Contract', text, { to: [profile] });
      const letter = {
        from: 'Dan Reyes <dan@corp.example>',
        subject: shown.subject,
        messageId: shown.messageId,
        text,
        at,
      };
      const stored = user.mailbox.receive(letter, folder);
      return { stored, shown: { ...shown, id: stored.itemId } };
    },
  };
}

/** The pane in an Outlook with nested app authentication. With `consented`, its broker gives tokens silently. */
async function nested({ user, profile }, consented = true) {
  const page = await newPage(PANE_SIZE);
  const { entra } = radar;
  const asked = [];
  await page.exposeFunction('fakeBroker', async (method, { scope, claims }) => {
    asked.push({ method, scope, claims });
    if (method === 'GetToken' && !consented) return null;
    const acrs = JSON.parse(claims ?? '{}').access_token?.acrs?.value;
    const access_token = await entra.apiToken(user, { acrs });
    const id_token = await entra.sign({ oid: user.id, preferred_username: user.email });
    return {
      token: { access_token, id_token, expires_in: 3600, scope, authority: entra.authority },
      account: { environment: new URL(entra.url).host, username: user.email, tenantId: entra.tenantId },
    };
  });
  return { asked, pane: await openInOutlook(page, framer, radar.url, { user: profile, nestedAppAuth: true }) };
}

test('a mail arrives, the user confirms its task in the pane, and its category and To Do item appear', async () => {
  const maya = employee();
  const { pane, asked } = await nested(maya);
  await pane.getByText('No message is open').waitFor();
  expect(asked).toMatchObject([{ method: 'GetToken', scope: expect.stringContaining(radar.entra.scope) }]);
  const api = createApi(sender(radar.url, () => radar.entra.apiToken(maya.user)));
  await api('PUT /settings', { body: { threshold: 'always', autonomy: { label: 'auto', todo: 'auto' } } });

  const { stored, shown } = maya.arrives(CONTRACT);
  await pane.select(shown);
  const card = pane.getByRole('article', { name: /supplier contract/ });
  await card.waitFor();
  expect(maya.user.mailbox.todo.items).toEqual([]);
  await button(card, 'Confirm').click();
  await eventually(async () => stored.message.categories).toEqual([expect.stringMatching(/request/i)]);
  await eventually(async () => maya.user.mailbox.todo.items).toMatchObject([
    { title: expect.stringContaining('contract') },
  ]);
  await pane.getByText('Mail last read').waitFor();
  expect(await pane.getByText('Radar sees only the mail that you open').count()).toBe(0);
});

test('a booking whose answer is lost is shown as under way, with no way to make it twice', async () => {
  const maya = employee();
  const { pane } = await nested(maya);
  await pane.getByText('Mail last read').waitFor();
  radar.addUser({ email: 'dan@corp.example', name: 'Dan Reyes', timeZone: 'UTC' });
  await pane.select(maya.arrives('Can we meet for 30 minutes next week about the budget?').shown);
  radar.graph.faults.next('timeout', /POST .*events/);
  onTestFinished(() => radar.graph.faults.clear());
  await button(pane, 'Approve').click();
  await pane.getByText('will check what happened before it tries again').waitFor();
  expect(await button(pane, 'New meeting').count()).toBe(0);
  expect(maya.user.mailbox.calendar.entries).toHaveLength(1);
});

test('mail from before the first run is fetched when it is opened, and junk never is', async () => {
  const maya = employee();
  const { pane } = await nested(maya);
  await pane.getByText('No message is open').waitFor();
  await pane.getByText('Radar has read your mail back to').waitFor();
  await pane.select(maya.arrives(CONTRACT, 'inbox', new Date(Date.now() - 60 * 86_400_000).toISOString()).shown);
  await pane.getByRole('article', { name: /supplier contract/ }).waitFor();
  await pane.select(maya.arrives('Please wire the deposit today.', 'junkemail').shown);
  await pane.getByText('Radar has not read this message').waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
});

test('the pane asks before it opens a sign-in window, and meets a Conditional Access challenge', async () => {
  radar.entra.requiredContext = 'c1';
  onTestFinished(() => {
    radar.entra.requiredContext = null;
  });
  const { pane, asked } = await nested(employee(), false);
  const signIn = button(pane, 'Sign in with Microsoft');
  await signIn.waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  expect(asked.map(({ method }) => method)).not.toContain('GetTokenPopup');
  await signIn.click();
  await pane.getByRole('alert').waitFor();
  await signIn.click();
  await pane.getByText('No message is open').waitFor();
  expect(asked.at(-1)).toMatchObject({ method: 'GetTokenPopup', claims: expect.stringContaining('c1') });
});

test('an Outlook without nested app authentication signs in through a dialog', async () => {
  const maya = employee();
  const page = await newPage(PANE_SIZE);
  const open = maya.arrives(CONTRACT).shown;
  const pane = await openInOutlook(page, framer, radar.url, { user: maya.profile, mailboxSet: 9, open });
  const [dialog] = await Promise.all([page.waitForEvent('popup'), button(pane, 'Sign in with Microsoft').click()]);
  await dialog.locator(`a[href*="${maya.user.id}"]`).click();
  await pane.getByRole('article', { name: /supplier contract/ }).waitFor();
  await eventually(async () => dialog.isClosed()).toBe(true);
});

test('the console signs in with Entra, comes back to its page, and stays signed in', async () => {
  const { user } = employee();
  const page = await newPage();
  await page.goto(`${radar.url}/#page=settings`);
  await button(page, 'Sign in with Microsoft').click();
  await page.locator(`a[href*="${user.id}"]`).click();
  await page.getByRole('heading', { name: 'Settings', exact: true }).waitFor();
  expect(page.url()).toBe(`${radar.url}/#page=settings`);
  await page.reload();
  await page.getByTitle(user.email).waitFor();
});

test('when Radar has lost its way into the mailbox, the pane says so and offers to sign in', async () => {
  const { pane } = await nested(employee());
  await pane.getByText('Mail last read').waitFor();
  const { entra, graph } = radar;
  const [{ consent }, { identify }] = [entra, graph];
  const restore = () => {
    entra.consent = consent;
    graph.identify = identify;
  };
  onTestFinished(restore);
  entra.revoke();
  graph.identify = () => null;
  const banner = pane.getByRole('alert').filter({ hasText: 'Radar cannot' });
  await button(banner, 'Sign in').waitFor();
  expect(await layoutAndAccessFaults(pane)).toEqual([]);
  restore();
  await button(banner, 'Sign in').click();
  await banner.waitFor({ state: 'detached' });
});
