import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../core/time/instant.ts';
import { auditText } from '../../../server/admin/audit-log.ts';
import { eraseUser } from '../../../server/admin/erase.ts';
import { serverHealth } from '../../../server/admin/health.ts';
import { exportUser, setHold } from '../../../server/admin/users.ts';
import { addTask, markDone } from '../../../server/tasks/commands.ts';
import { book, gate } from '../actions/gate.ts';
import { openConnected } from '../connected.ts';
import { connect, GRACE, skipAhead } from '../entra/connect.ts';
import { DATABASES, emptyLocation, ME, openRadar, proposal } from '../harness.ts';
import { serve } from '../http/client.ts';
import { adminOf, setPolicy } from '../policy/set.ts';

const about = (word) => ({ subject: word, text: word, proposals: [proposal({ description: word, evidence: [word] })] });
const everything = async (h) => JSON.stringify(await h.read.holdings.all());

async function finish(h, word) {
  const task = (await h.tasks()).find(({ description }) => description === word);
  await h.write((tx) => markDone(tx, task));
}

describe.each(DATABASES)('on %s', (database) => {
  test('erasure empties every table of one user alone, unless a legal hold blocks it', async () => {
    const h = await openRadar({ database });
    await h.receive(about('zebrafinch'));
    const bo = await h.radar.store.users.enrol({ email: 'bo@corp.example', aliases: [], timeZone: 'UTC' });
    await h.radar.space(bo.id).write((tx) => addTask(tx, { type: 'request', description: 'Water the plants' }));
    const ada = await h.read.account.get();

    await setHold(adminOf(h), ada.id, 'Case 114');
    await expect(eraseUser(adminOf(h), ada)).rejects.toThrow(/legal hold.*Case 114/);
    expect(JSON.stringify(await exportUser(adminOf(h), ada.id))).toMatch(/Case 114.*zebrafinch/);
    expect(JSON.stringify(await exportUser({ radar: h.radar, actor: ada.id }, ada.id))).not.toContain('Case 114');
    await setHold(adminOf(h), ada.id, null);

    expect((await eraseUser(adminOf(h), ada)).deleted).toMatchObject({ users: 1, mail: 1, tasks: 1 });
    const { audit, ...left } = await h.read.holdings.all();
    expect(Object.values(left).flat()).toEqual([]);
    expect(JSON.stringify(audit)).not.toContain(ME.email);
    expect(await h.radar.space(bo.id).read.tasks.count({ show: 'all' })).toBe(1);
    expect((await h.radar.store.users.enrol(ME)).id).not.toBe(ada.id);
  });

  test('retention deletes old closed work and old mail, and keeps what open tasks need', async () => {
    const location = await emptyLocation(database);
    const h = await openRadar({ location, specialists: [] });
    const { call } = await serve(h);
    for (const word of ['zebrafinch', 'stillopen']) await h.receive(about(word));
    await h.receive({ subject: 'chitchat' });
    await finish(h, 'zebrafinch');
    await setHold(adminOf(h), h.space.userId, 'Case 114');
    await setPolicy(h, { retentionDays: 30 });
    await h.wait(32 * DAY);
    expect(await everything(h)).toContain('zebrafinch');

    await h.receive(about('lately'));
    await finish(h, 'lately');
    await setHold(adminOf(h), h.space.userId, null);
    await h.wait(DAY);
    expect(await everything(h)).not.toMatch(/zebrafinch|chitchat/);
    expect((await h.read.mail.list({}, { offset: 0, limit: 9 })).map(({ subject }) => subject)).toEqual([
      'lately',
      'stillopen',
    ]);
    expect(await h.tasks()).toHaveLength(2);
    for (const route of ['GET /history', 'GET /health', 'GET /settings/threshold-preview'])
      expect((await call(route)).status).toBe(200);
    const files = location.file ? [location.file, `${location.file}-wal`].filter(existsSync) : [];
    for (const file of files) expect(readFileSync(file).includes('zebrafinch')).toBe(false);
  });
});

test('mail that retention has deleted is not fetched again when it is flagged', async () => {
  const { h, start, fromBo, ada, poll } = await openConnected();
  const stored = fromBo('Lunch was good');
  await start();
  await h.write((tx) => tx.work.drop('sync'));
  await setPolicy(h, { retentionDays: 1 });
  await h.wait(3 * DAY);
  ada.flag(stored, 'flagged');
  await start();
  await poll();
  expect(await h.read.mail.count({})).toBe(0);
});

test('the audit log says what was done and with what leave, and its CSV holds no formula', async () => {
  const g = await gate({ autonomy: 'auto' });
  await g.want([book]);
  await setHold({ radar: g.h.radar, actor: '=cmd()' }, g.h.space.userId, 'Case "1", 2');
  const text = async (format) => {
    let all = '';
    for await (const part of auditText(g.h.radar, { user: ME.email }, format)) all += part;
    return all;
  };
  expect(JSON.parse(await text('json'))).toMatchObject([
    { what: 'hold placed', details: { reason: 'Case "1", 2' } },
    { kind: 'action', what: 'book', subject: ME.email, details: { leave: 'automatic' } },
  ]);
  const csv = await text('csv');
  expect(csv.split('\n')[1]).toContain(`,'=cmd(),${ME.email},`);
  expect(csv).not.toMatch(/Review|bo@corp/);
});

test('the admin role comes from Entra, and needs no mailbox', async () => {
  const { addUser, entra, call, signIn } = await connect();
  const [grace, root] = [addUser(GRACE), addUser({ email: 'root@corp.example', name: 'Root', noMailbox: true })];
  const health = async (person, claims) =>
    (await call('GET /admin/health', undefined, { authorization: `Bearer ${await entra.apiToken(person, claims)}` }))
      .status;
  const role = { roles: ['Radar.Admin'] };
  expect([await health(root, role), await health(grace, { roles: ['Other'] })]).toEqual([200, 403]);
  expect([(await signIn(grace)).admin, (await signIn(grace, role)).admin]).toEqual([false, true]);
});

test('an account that is disabled in Entra stops being served, and the admin sees why', async () => {
  const { h, addUser, signIn, readMail } = await connect();
  const grace = addUser(GRACE);
  await signIn(grace);
  const state = async () => (await serverHealth(h.radar)).users.find(({ email }) => email === GRACE.email).state;
  grace.disabled = true;
  skipAhead(2 * HOUR);
  await expect(readMail(grace)).rejects.toThrow(/disabled/);
  expect(await state()).toBe('disabled-in-directory');
  grace.disabled = false;
  expect([(await signIn(grace)).status, await state()]).toEqual([200, 'served']);
});
