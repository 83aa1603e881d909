import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { previewBriefing } from '../../../server/briefings/requests.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { applyPolicy } from '../../../server/policy/apply.ts';
import { BO, book, EVENT, gate, SLOT, send } from '../actions/gate.ts';
import { openConnected } from '../connected.ts';
import { connect, GRACE } from '../entra/connect.ts';
import { DATABASES, ME, message, openRadar, proposal, readMail } from '../harness.ts';
import { serve } from '../http/client.ts';
import { adminOf, setPolicy } from './set.ts';

const FRED = 'fred@a.example';
const approveIn = (g) => g.plan().then((plan) => g.h.write((tx) => approve(tx, plan)));

describe.each(DATABASES)('on %s', (database) => {
  test('users can tighten the policy but not loosen it, and have their own choices back when it is lifted', async () => {
    const h = await openRadar({ database, settings: { threshold: 0.5, autonomy: 'auto' } });
    const { call } = await serve(h);
    await setPolicy(h, { minThreshold: 0.9, maxAutonomy: 'ask' });
    const { body: shown } = await call('GET /settings');
    const autonomy = { ...shown.autonomy, send: 'never', book: 'auto' };
    const { body: saved } = await call('PUT /settings', { ...shown, autonomy, byType: { request: { threshold: 0 } } });
    expect(saved).toMatchObject({ threshold: 0.9, autonomy: { send: 'never', book: 'ask' } });
    await h.receive({ proposals: [proposal({ confidence: 0.8 })] });
    expect((await h.task()).state).toBe('CREATED');

    await setPolicy(h, {});
    expect((await call('GET /settings')).body).toMatchObject({
      threshold: 0.5,
      autonomy: { send: 'never', move: 'auto' },
    });
  });

  test('a change is previewed without effect, versioned and audited, and a stale edit is refused', async () => {
    const g = await gate({ database });
    await g.want([book]);
    const { call } = await serve(g.h);
    const policy = {
      maxAutonomy: { book: 'never' },
      groups: [{ name: 'HR', members: ['hr@corp.example'], enrolled: false }],
    };
    expect((await call('POST /admin/policy/preview', { policy })).body).toMatchObject({
      changes: expect.arrayContaining(['maxAutonomy: not set → book never']),
      effects: ['The settings in force change for 1 user.', 'It may bear on 1 action that Radar has queued.'],
      warnings: [expect.stringContaining('HR')],
    });
    expect((await g.plan()).state).toBe('asking');

    expect((await call('PUT /admin/policy', { policy, basedOn: 0 })).body).toEqual({ version: 1 });
    expect((await call('PUT /admin/policy', { policy: {}, basedOn: 0 })).status).toBe(409);
    await g.h.radar.runner.settle();
    expect([await g.ending(), await g.h.read.questions.count()]).toEqual(['forbidden', 0]);
    expect((await call('GET /admin/audit?kind=policy')).body.entries).toMatchObject([
      { what: 'applied', actor: 'owner', details: { version: 1 } },
    ]);
  });
});

test('the limit for outsiders covers anyone outside, in copy or as organiser, and no colleague', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { outsideAutonomy: 'ask' });
  await g.want([send()]);
  const entry = { ...SLOT, id: 'theirs', subject: 'Visit', organizer: FRED, attendees: [ME.email], room: null };
  await g.want([send({ cc: [FRED] })]);
  await g.want([{ do: 'book', event: { ...EVENT, attendees: [BO, FRED] } }]);
  await g.want([{ do: 'respond', entry, response: 'declined' }]);
  expect(g.mail()).toEqual(['sent: Please come.']);
  const asked = expect.objectContaining({ text: expect.stringContaining("organisation's policy") });
  expect(await g.h.read.questions.list()).toEqual([asked, asked, asked]);
});

test("an alias does not make a user's outsiders colleagues, and the policy's domains do", async () => {
  const g = await gate({ autonomy: 'auto', adapt: ({ domains, ...connector }) => connector });
  await g.h.write((tx) => tx.account.save({ ...tx.user, aliases: ['ada@a.example'] }));
  await setPolicy(g.h, { outsideAutonomy: 'ask', domains: ['sister.example'] });
  await g.want([send({ to: [FRED], text: 'To Fred' })]);
  await g.want([send({ to: [BO, 'kim@sister.example'], text: 'To Kim' })]);
  expect(g.mail()).toEqual(['sent: To Kim']);
});

test("an organisation's rule runs for its group, and the audit log names it beside the action", async () => {
  const g = await gate({ autonomy: 'auto' });
  const rules = `If the sender of the message is "${BO}" then tell me "Log it in the register".`;
  await setPolicy(g.h, { groups: [{ name: 'Sales', members: [ME.email], rules }] });
  await g.want([book]);
  expect(await g.h.read.notices.list()).toMatchObject([{ text: expect.stringContaining('Log it in the register') }]);
  const [{ details }] = await g.h.read.audit.list({ kind: 'action' }, { offset: 0, limit: 1 });
  expect(details).toMatchObject({ policy: 1, rules: expect.stringMatching(/^policy-/) });
});

test('mail that may never go to outsiders is left as a draft', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { outsideAutonomy: { send: 'never' } });
  await g.want([send({ to: [FRED] })]);
  expect(g.mail()).toEqual(['draft: Please come.']);
});

test('a stricter policy catches an automatic action in its grace time', async () => {
  const g = await gate({ autonomy: 'auto', grace: MINUTE });
  await g.want([book]);
  await setPolicy(g.h, { maxAutonomy: 'ask' });
  await g.h.wait(HOUR);
  expect([g.events(), (await g.plan()).state]).toEqual([[], 'asking']);
});

test('a pause that comes while the facts are being checked still stops the action', async () => {
  const adapt = (connector) => ({
    ...connector,
    freeBusy: {
      async of(...question) {
        await applyPolicy(adminOf(g.h), { paused: true });
        return connector.freeBusy.of(...question);
      },
    },
  });
  const g = await gate({ autonomy: 'auto', adapt });
  await g.want([book]);
  await g.h.wait(HOUR);
  expect(g.events()).toEqual([]);
});

test('resuming releases no flood: what waited is asked about, or has gone stale', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { paused: true });
  await g.want([send({ text: 'Old' })]);
  await g.h.wait(8 * DAY);
  await g.want([send({ text: 'Recent' })]);
  await g.want([{ ...send({ text: 'Note' }), do: 'draft' }]);
  await g.h.restart();
  expect([g.mail(), await g.h.read.questions.count()]).toEqual([[], 0]);

  await setPolicy(g.h, {});
  expect(g.mail()).toEqual(['draft: Note']);
  expect(await g.h.read.questions.list()).toMatchObject([{ text: expect.stringContaining('paused') }]);
  await approveIn(g);
  await g.want([send({ text: 'New' })]);
  expect(g.mail()).toEqual(['draft: Note', 'sent: Recent', 'sent: New']);
});

test.each([
  [10 * MINUTE, ['Review confirmed']],
  [DAY, []],
])('an approval outlasts only a short pause', async (pause, events) => {
  const g = await gate();
  await g.want([book]);
  await setPolicy(g.h, { paused: true });
  await approveIn(g);
  await g.h.wait(pause);
  expect(g.events()).toEqual([]);
  await setPolicy(g.h, { paused: false });
  expect(g.events()).toEqual(events);
});

test('labelled mail is never shown to the extractors, whichever of its headers names the label', async () => {
  const h = await openRadar();
  await setPolicy(h, { skipLabels: ['Secret'] });
  const headers = ['General', 'Secret'].map((name) => ({
    name: 'msip_labels',
    value: `MSIP_Label_1_Name=${name}; x=y`,
  }));
  const item = { message: message({ headers, text: 'Please send the plans.' }), folder: 'inbox', source: 'test' };
  // With no context, the extractors would fail.
  expect(await h.space.readMail(item, null)).toMatchObject({
    mail: { status: 'not-analysed', sentences: [] },
    body: [],
  });
});

const SECRET = { subject: 'Severance', headers: [{ name: 'sensitivity', value: 'Secret' }] };

test('a briefing counts labelled mail without its subject', async () => {
  const h = await openRadar();
  await setPolicy(h, { skipLabels: ['Secret'] });
  await h.receive({ ...SECRET, proposals: [proposal({ description: 'Send the Severance figures' })] });
  const briefing = JSON.stringify(await previewBriefing(h.space, { kind: 'daily' }));
  expect(briefing).toContain('could not read 1 message');
  expect(briefing).not.toContain('Severance');
});

test('a reply that Radar may not read could change anything, so it asks before it acts', async () => {
  const g = await gate({ autonomy: 'auto', grace: MINUTE });
  await setPolicy(g.h, { skipLabels: ['Secret'] });
  const { messageId } = await g.want([book]);
  await g.h.receive({ ...SECRET, references: [messageId] });
  await g.h.wait(HOUR);
  expect([g.events(), (await g.plan()).reason]).toEqual([[], expect.stringContaining('may not read')]);
});

test('a sender who is barred later loses the stored text, and what was queued from it', async () => {
  const g = await gate();
  const acted = await g.want([book], { text: 'Let us meet.' });
  const queued = readMail({ proposals: [proposal()], text: 'Could you send the floor plan?' });
  await g.h.space.write((tx) => takeIn(tx, queued, false));
  await setPolicy(g.h, { skipSenders: [BO] });
  await approveIn(g);
  expect([g.events(), (await g.h.tasks()).length]).toEqual([[], 1]);
  for (const { id } of [acted, queued.mail]) expect(await g.h.read.mail.body(id)).toBeNull();
  expect(await g.h.read.mail.count({ only: 'not-analysed' })).toBe(2);
});

test('someone who is left out is not read and cannot get in, and catches up once enrolled', async () => {
  const { h, start, poll, fromBo } = await openConnected();
  const { call } = await serve(h);
  await start();
  await setPolicy(h, { groups: [{ name: 'HR', members: [ME.email], enrolled: false }] });
  fromBo('Please sign this');
  await poll();
  expect([await h.read.mail.count({}), (await call('GET /tasks')).status]).toEqual([0, 403]);
  await setPolicy(h, {});
  expect(await h.tasks()).toMatchObject([{ description: 'Please sign this' }]);
});

test('a specialist that is no longer allowed has its tasks put to sleep', async () => {
  const g = await gate();
  await g.want([]);
  await setPolicy(g.h, { specialists: [] });
  expect((await g.h.task()).state).toBe('HIBERNATED');
  await setPolicy(g.h, { specialists: ['doer'] });
  expect((await g.h.task()).state).toBe('RUNNING');
});

test("in a connected mailbox a barred folder is not fetched, and an Entra group's members are left out", async () => {
  const { h, addUser, signIn, readMail: changes, refreshGroups, entra } = await connect();
  const grace = addUser(GRACE);
  grace.mailbox.addFolder('Personal');
  grace.mailbox.addFolder('Tax', 'Personal');
  grace.mailbox.addFolder('Work');
  for (const folder of ['Personal', 'Tax', 'Work']) grace.mailbox.receive({ subject: folder, at: h.space.now }, folder);
  const hr = { name: 'HR', entraGroup: entra.group.id, enrolled: false };
  await setPolicy(h, { skipFolders: ['personal'], groups: [hr] });
  expect(await signIn(grace)).toMatchObject({ status: 200 });
  expect((await changes(grace)).arrived.map((one) => one.message.subject)).toEqual(['Work']);

  grace.groups = [hr.entraGroup];
  await refreshGroups();
  expect(await signIn(grace)).toMatchObject({ status: 403 });
});
