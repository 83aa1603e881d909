import { expect, test } from 'vitest';
import { policySchema } from '../../../core/policy.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, HOUR } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { submit } from '../../../server/actions/gate.ts';
import { isForged } from '../../../server/intake/envelope.ts';
import { previewPolicy } from '../../../server/policy/preview.ts';
import { saveRules } from '../../../server/rules/editing.ts';
import { shelvedRules } from '../../../server/rules/shelf.ts';
import { byRadar } from '../../../server/space.ts';
import { BO, book, gate, send } from '../actions/gate.ts';
import { openConnected } from '../connected.ts';
import { message } from '../harness.ts';
import { setPolicy } from './set.ts';

const FORWARD = `If the sender of the message is "${BO}" then forward the message to "boss@corp.example".`;
const approveIn = (g) => g.plan().then((plan) => g.h.write((tx) => approve(tx, plan)));
const submitIn = (g, actions) =>
  g.h.write((tx) => submit(tx, { taskId: null, specialist: null, key: 'k', actions }, byRadar()));

test("an organisation's rule passes on no mail unasked, and the audit log names the rule that sent it", async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { rules: FORWARD });
  await g.h.receive({ text: 'Between us' });
  expect([g.mail(), (await g.plan()).reason]).toEqual([[], expect.stringContaining('would pass on')]);
  await approveIn(g);
  expect(await g.h.read.audit.list({ kind: 'action' }, { offset: 0, limit: 9 })).toMatchObject([
    { what: 'send', details: { rules: expect.stringMatching(/^policy-/) } },
  ]);
});

test("a rule's forward does not go once its mail has been barred", async () => {
  const g = await gate();
  await g.h.write((tx) => saveRules(tx, FORWARD));
  await g.h.receive({ text: 'Between us' });
  await setPolicy(g.h, { skipSenders: [BO] });
  await approveIn(g);
  expect([g.mail(), await g.plan()]).toEqual([[], undefined]);
});

test('a reply to barred mail would quote it, so it is asked about', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { skipSenders: [BO] });
  await submitIn(g, [send({ inReplyTo: (await g.h.receive()).id })]);
  expect([g.mail(), (await g.plan()).state]).toEqual([[], 'asking']);
});

test("a user cannot have an organisation's rule stopped by looping with it", async () => {
  const g = await gate();
  const rules = `There is a lamp whose mode is "off".
    Rule Theirs: If the mode of the lamp is "off" and the subject is known then set the mode of the lamp to "on".`;
  await setPolicy(g.h, { rules });
  await g.h.write((tx) =>
    saveRules(
      tx,
      'Rule Mine: If the mode of the lamp is "on" and the subject is known then set the mode of the lamp to "off".',
    ),
  );
  await g.h.receive();
  expect((await shelvedRules(g.h.read)).filter(({ on }) => !on).map(({ rule }) => rule.name)).toEqual(['Mine']);
});

test('a preview tells the admin nothing of whom a user writes to', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { outsideAutonomy: 'ask' });
  await g.want([send({ to: ['jobs@rival.example'] })]);
  const trying = async (domain) =>
    (await previewPolicy(g.h.radar, policySchema.parse({ outsideAutonomy: 'ask', domains: [domain] }))).effects;
  expect(await trying('rival.example')).toEqual(await trying('other.example'));
});

test.each([
  ['a stricter policy', { maxAutonomy: 'ask' }, { maxAutonomy: 'ask' }],
  ['a long pause', { paused: true }, {}],
])('a call that got no answer and did nothing is not made again unasked after %s', async (_, first, then) => {
  let answers = false;
  const adapt = (connector) => ({
    ...connector,
    writeCalendar: {
      find: (key) => connector.writeCalendar.find(key),
      create: (...event) =>
        answers ? connector.writeCalendar.create(...event) : Promise.reject(new PortFailure('unknown', 'No answer.')),
    },
  });
  const g = await gate({ autonomy: 'auto', adapt });
  await g.want([book]);
  answers = true;
  await setPolicy(g.h, first);
  await g.h.wait(DAY);
  await setPolicy(g.h, then);
  expect([g.events(), (await g.plan()).state]).toEqual([[], 'asking']);
  await approveIn(g);
  expect(g.events()).toEqual(['Review confirmed']);
});

test('a change to a register waits in a pause, and is asked about after it', async () => {
  const g = await gate({ autonomy: 'auto' });
  await setPolicy(g.h, { paused: true });
  const changes = [{ before: null, after: { name: 'Bo Tran' } }];
  await submitIn(g, [{ do: 'update-record', register: { id: 'staff', name: 'Staff' }, changes }]);
  await g.h.wait(2 * HOUR);
  expect((await g.plan()).heldSince).toBeDefined();
  await setPolicy(g.h, {});
  expect(await g.plan()).toMatchObject({ state: 'asking', reason: expect.stringContaining('paused') });
});

test('a folder that is barred later loses its stored text, and so does mail that is moved into it', async () => {
  let connector = {};
  const { h, ada, connect, start, poll, fromBo } = await openConnected({ connect: () => connector });
  connector = connect(ada);
  ada.addFolder('Personal');
  ada.addFolder('Tax', 'Personal');
  fromBo('Please file the return', {}, 'Tax');
  const moved = fromBo('Please see the doctor');
  fromBo('Please sign this');
  await start();
  connector = connect(ada, { skipFolders: ['personal'] });
  ada.move(moved, 'Personal');
  await poll();
  const withText = [];
  const all = await h.read.mail.list({}, { offset: 0, limit: 9 });
  for (const { id, subject, sentences } of all)
    if (sentences.length || (await h.read.mail.body(id))) withText.push(subject);
  expect([all.length, withText]).toEqual([3, ['Please sign this']]);
});

test.each([
  ['spf=fail; dkim=none; dmarc=none', true],
  ['spf=none; dkim=fail', true],
  ['spf=pass; dmarc=fail', true],
  ['spf=fail; dkim=pass; dmarc=none', false],
  ['spf=pass; dkim=fail', false],
  ['spf=none; dkim=none', false],
])('a sender with %s is doubted: %s', (results, doubted) => {
  const headers = [{ name: 'authentication-results', value: `mx.corp.example; ${results}` }];
  expect(isForged(message({ headers }))).toBe(doubted);
});
