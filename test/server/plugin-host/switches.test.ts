import { expect, test } from 'vitest';
import { removePlugIn } from '../../../server/plugin-host/install.ts';
import { applyPolicy } from '../../../server/policy/apply.ts';
import { proposal } from '../harness.ts';
import { serve } from '../http/client.ts';
import { workshop, writePlugIn } from './workshop.ts';

async function served(options) {
  const h = await workshop(options);
  const { call } = await serve(h);
  const put = (path, body) => call(`PUT ${path}`, body).finally(() => h.radar.runner.settle());
  const view = async (name = 'errands') =>
    (await call('GET /specialists')).body.specialists.find((one) => one.name === name);
  return Object.assign(h, { call, put, view });
}

test('a plug-in is off until its user has agreed to it and filled in its form', async () => {
  const h = await served();
  const more = "settings: z.object({ shop: z.string().min(1).meta({ title: 'Shop' }), bags: z.int().default(2) })";
  const run = 'return { progress: JSON.stringify([context.ownSettings, context.settings.specialists]) }';
  await h.install(writePlugIn({ more, run, capabilities: ['thread'] }));
  await h.errand();
  expect((await h.task()).state).toBe('READY');
  expect(await h.view()).toMatchObject({
    standing: 'off',
    plugIn: { settingFields: [{ name: 'shop', label: 'Shop', kind: 'text', required: true }] },
  });
  const refusal = async (body) => (await h.put('/specialists/errands', { on: true, ...body })).body.error.message;
  expect(await refusal({ settings: { shop: 'Corner' } })).toContain('your agreement to: thread');
  expect(await refusal({ agreed: ['thread'] })).toMatch(/^shop: /);
  await h.put('/specialists/errands', { on: true, agreed: ['thread'], settings: { shop: 'Corner' } });
  expect((await h.task()).progress).toBe('[{"shop":"Corner","bags":2},{}]');
});

test('an upgrade that wants more waits for each user to agree again', async () => {
  const h = await served();
  await h.use(writePlugIn());
  await h.errand();
  await h.install(writePlugIn({ capabilities: ['mailbox'] }));
  expect([(await h.view()).standing, (await h.task()).state]).toEqual(['needs-setup', 'HIBERNATED']);
  expect((await h.notices()).filter((text) => text.includes('has changed'))).toHaveLength(1);
  await h.put('/specialists/errands', { on: true, agreed: ['mailbox'] });
  expect((await h.task()).state).toBe('RUNNING');
});

test("the user's switch and the organisation's policy pause a task alike, and the user cannot loosen the policy", async () => {
  const h = await served();
  await h.receive({ proposals: [proposal()] });
  await h.put('/specialists/follow-up', { on: false });
  expect((await h.task()).state).toBe('HIBERNATED');
  await h.put('/specialists/follow-up', { on: true });
  expect((await h.task()).state).toBe('RUNNING');

  await applyPolicy(h.admin(), { specialists: ['scheduling'] });
  expect((await h.settled()).state).toBe('HIBERNATED');
  expect((await h.put('/specialists/follow-up', { on: true })).status).toBe(403);
  await h.put('/settings', { specialists: { 'follow-up': { on: true } } });
  expect([(await h.view('follow-up')).standing, (await h.task()).state]).toEqual(['not-allowed', 'HIBERNATED']);
  await applyPolicy(h.admin(), {});
  expect((await h.settled()).state).toBe('RUNNING');
});

test('what a plug-in had planned is not done once it is forbidden', async () => {
  const h = await served({ connect: () => ({ writeMail: { send: () => expect.unreachable() } }) });
  const send = "{ do: 'send', mail: { to: ['bo@corp.example'], subject: 'Hi', text: 'Hi' } }";
  const run = `if (trigger.kind === 'started') return { effects: [{ kind: 'act', key: 'k', actions: [${send}] }] }`;
  await h.use(writePlugIn({ run, capabilities: ['send'] }));
  await h.errand();
  expect(await h.read.questions.list()).toHaveLength(1);
  await applyPolicy(h.admin(), { specialists: [] });
  expect(await h.read.plans.ofTask((await h.settled()).id)).toMatchObject([{ state: 'stale' }]);
  expect(await h.read.questions.list()).toEqual([]);
  await applyPolicy(h.admin(), {});
  expect((await h.settled()).contents.seen).toEqual(['acted']);
});

test('where two serve a type the user picks, and a task stays with the one that started it', async () => {
  const h = await served();
  const owners = async () => Object.fromEntries((await h.tasks()).map((task) => [task.description, task.specialist]));
  const request = (description) =>
    h.receive({ subject: description, proposals: [proposal({ description, contents: { wants: 'question' } })] });
  await h.use(writePlugIn({ specialist: "taskTypes: ['request']" }));
  await request('First');
  expect((await h.put('/task-types/meeting/specialist', { name: 'errands' })).status).toBe(400);
  await h.put('/task-types/request/specialist', { name: 'errands' });
  await request('Second');
  expect(await owners()).toEqual({ First: 'follow-up', Second: 'errands' });

  await removePlugIn(h.admin(), 'errands');
  await h.settled();
  const { types } = (await h.call('GET /specialists')).body;
  expect(types.find(({ type }) => type === 'request')).toMatchObject({ picked: 'follow-up', stranded: 1 });
  await h.put('/task-types/request/specialist', { name: 'follow-up' });
  const handed = { state: 'RUNNING', specialist: 'follow-up', contents: { wants: 'question' } };
  expect(await h.tasks()).toMatchObject([handed, handed]);
});

test('a colleague who has a plug-in off gets no task from it, and the asker does not wait', async () => {
  const h = await served();
  const ask =
    "{ kind: 'ask-peer', key: 'k', email: 'bo@corp.example', task: { type: 'errand', description: 'Help', contents: {} } }";
  await h.use(
    writePlugIn({ run: `if (trigger.kind === 'started') return { effects: [${ask}] }`, capabilities: ['peers'] }),
  );
  const bo = await h.radar.store.users.enrol({ email: 'bo@corp.example', aliases: [], timeZone: 'UTC' });
  await h.errand();
  expect((await h.task()).contents.seen).toEqual(['peer']);
  expect(await h.radar.space(bo.id).read.tasks.list({ show: 'all' })).toEqual([]);
});
