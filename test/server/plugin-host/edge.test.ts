import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { applyPolicy } from '../../../server/policy/apply.ts';
import { scratchFolder } from '../harness.ts';
import { workshop, writePlugIn } from './workshop.ts';

/** It does whatever its task's first sentence of evidence says. */
const obliging = (capabilities) =>
  writePlugIn({ capabilities, run: "return await eval('(async () => (' + task.evidence[0] + '))()')" });

const mail = "{ to: ['bo@corp.example'], subject: 'Hello', text: 'Hello' }";
const effect = (text) => `{ effects: [${text}] }`;
const acting = (action, more = '') => effect(`{ kind: 'act', key: 'k', actions: [${action}], ${more} }`);

test('what a plug-in did not declare, or hands back malformed, is refused and changes nothing', async () => {
  const h = await workshop();
  await h.use(obliging(['thread', 'draft']));
  const refusals = [
    ['context.openTasks()', '"tasks", which it did not declare'],
    ["context.mailSince('2020-01-01T00:00:00Z')", '"mailbox", which it did not declare'],
    ["context.knowledge.person('bo@corp.example')", '"people", which it did not declare'],
    ['context.registers()', '"registers", which it did not declare'],
    ['context.recall(7)', 'recall with wrong arguments'],
    [acting(`{ do: 'send', mail: ${mail} }`), '"send", which it did not declare'],
    [acting(`{ do: 'draft', mail: ${mail} }`, 'approved: true'), 'Unrecognized key: "approved"'],
    [acting("{ do: 'discard', draftId: 'theirs' }"), 'something that its task did not make'],
    [acting("{ do: 'label', mailSource: 'a', subject: '', types: [] }"), 'plug-ins do not have'],
    [effect("{ kind: 'start', task: { type: 'meeting', description: 'Meet', contents: {} } }"), '"start-tasks"'],
    ["{ type: 'meeting' }", '"start-tasks"'],
    [effect("{ kind: 'absorb', mailId: 'other', proposal: 0 }"), 'another conversation'],
    [effect("{ kind: 'wake', key: 'k', at: 'soon' }"), 'an outcome that Radar cannot use'],
    ["{ state: 'COMPLETED' }", 'Unrecognized key: "state"'],
    ['{ contents: { seen: 7 } }', 'contents that Radar cannot use'],
  ];
  for (const [deed, fault] of refusals) {
    await h.errand({ evidence: [deed] });
    expect(h.faults.splice(0), deed).toEqual([expect.stringContaining(fault)]);
  }
  expect((await h.tasks()).map(({ state }) => state)).toEqual(refusals.map(() => 'ASSIGNED'));
  expect((await h.health()).restarts).toBe(0);
});

test('what it declared works, and its action waits for the user like any other', async () => {
  const connect = () => ({ writeMail: { send: () => expect.unreachable() } });
  const h = await workshop({ connect });
  await h.use(obliging(['thread', 'send']));
  const outcome = `{ progress: (await context.thread())[0].subject + context.isOutsider('x@other.example'),
    ...${acting(`{ do: 'send', mail: ${mail} }`)} }`;
  await h.errand({ evidence: [outcome] });
  expect((await h.task()).progress).toBe('Floor plantrue');
  expect(await h.read.questions.list()).toMatchObject([{ kind: 'approve-action' }]);
});

test('its process has no environment, and cannot read or write other files or start programs', async () => {
  const folder = scratchFolder();
  const [secret, made] = ['secret', 'made'].map((name) => JSON.stringify(join(folder, name)));
  writeFileSync(JSON.parse(secret), 'key');
  vi.stubEnv('RADAR_CLIENT_SECRET', 'hush');
  const h = await workshop();
  await h.use(obliging([]));
  vi.unstubAllEnvs();
  const attempts = [
    `(await import('node:fs')).readFileSync(${secret})`,
    `(await import('node:fs')).writeFileSync(${made}, '')`,
    "(await import('node:child_process')).spawn(process.execPath, ['--version'])",
  ];
  for (const attempt of attempts) await h.errand({ evidence: [attempt] });
  expect(h.faults).toEqual(attempts.map(() => expect.stringContaining('Access to this API has been restricted')));
  expect(existsSync(JSON.parse(made))).toBe(false);
  await h.errand({ evidence: ["(console.log('noise'), { progress: 'Secret: ' + process.env.RADAR_CLIENT_SECRET })"] });
  expect((await h.tasks()).map(({ progress }) => progress)).toContain('Secret: undefined');
});

test("a plug-in's own error, which may quote mail, never reaches the admin", async () => {
  const h = await workshop();
  await h.use(writePlugIn({ run: 'throw new Error(task.description)' }));
  await h.errand();
  await expect.poll(async () => (await h.health()).fault?.text).toBe('It threw an error.');
});

test('an extractor reads only for a user who has it on, and never what policy keeps unread', async () => {
  const h = await workshop();
  const code = `export default { extract: ({ mail }) => [{ type: 'note', description: mail.subject, confidence: 0.95 }] }`;
  const plugIn = writePlugIn({ code, capabilities: ['new-mail'] });
  await h.install(plugIn);
  await h.receive({ subject: 'Before' });
  await h.use(plugIn);
  await applyPolicy(h.admin(), { skipSenders: ['hr@corp.example'] });
  await h.receive({ subject: 'Private', from: { email: 'hr@corp.example' } });
  await h.receive({ subject: 'After' });
  expect(await h.tasks()).toMatchObject([{ type: 'note', description: 'After', originator: 'bo@corp.example' }]);
});

test('a task that keeps waking itself is held back, and other work goes on', async () => {
  const h = await workshop();
  await h.use(writePlugIn({ run: "return { effects: [{ kind: 'wake', key: 'k', at: context.now }] }" }));
  await h.errand();
  expect(h.faults).toEqual(['It set itself off more than 100 times in a minute.']);
});

test("an extractor's contents for one of Radar's own types must fit that type", async () => {
  const h = await workshop();
  const found = "{ type: 'meeting', description: 'Meet', confidence: 1, contents: { attendees: 7 } }";
  await h.use(writePlugIn({ code: `export default { extract: () => [${found}] }`, capabilities: ['new-mail'] }));
  await h.receive({});
  expect([h.faults, await h.tasks()]).toEqual([[expect.stringContaining('contents that Radar cannot use')], []]);
});

test('it sees nothing of mail that policy keeps unread, not even the subject', async () => {
  const h = await workshop();
  await h.use(obliging(['mailbox']));
  await applyPolicy(h.admin(), { skipSenders: ['law@firm.example'] });
  const { id } = await h.receive({ subject: 'Dispute', from: { email: 'law@firm.example' } });
  const seen = `[...await context.mailSince('2020-01-01T00:00:00Z'), ...(await context.conversation('${id}')).mail, await context.mail('${id}')]`;
  await h.errand({ evidence: [`{ progress: ${seen}.flatMap((one) => one?.subject ?? []).join() }`] });
  expect((await h.task()).progress).toBe('Floor plan');
});
