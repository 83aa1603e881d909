import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { MINUTE } from '../../../core/time/instant.ts';
import { LAST_READ } from '../../../server/intake/intake.ts';
import { connect, GRACE, openTenant, skipAhead } from './connect.ts';

async function connectGroup() {
  const tenant = await openTenant();
  const radar = await connect({ tenant, env: { RADAR_GROUP_ID: tenant.entra.group.id } });
  function addMember(person) {
    const member = radar.addUser(person);
    radar.entra.group.members.push(member.id);
    return member;
  }
  return { ...radar, addMember };
}

test("every page of the group's people is enrolled and read, before anyone signs in", async () => {
  const { entra, addMember, refresh, userOf, h } = await connectGroup();
  const members = ['a', 'b', 'c'].map((name) => addMember({ email: `${name}@corp.example`, name }));
  const disabled = addMember({ ...GRACE, disabled: true });
  entra.group.members.push(randomUUID()); // A nested group.
  await refresh();
  await h.radar.runner.settle();

  expect(await userOf(disabled)).toBeUndefined();
  expect(await h.radar.store.users.all()).toHaveLength(4); // With the harness's own.
  for (const member of members) {
    const { id } = await userOf(member);
    expect(await h.radar.store.read(id).memory.get(LAST_READ)).not.toBeNull();
  }
  expect(entra.requests).toEqual(['client_credentials']);
});

test('only members get in, and one who leaves is no longer read', async () => {
  const { entra, addUser, signIn, refresh, connectorOf } = await connectGroup();
  const grace = addUser(GRACE);
  expect(await signIn(grace)).toMatchObject({ status: 403 });

  entra.group.members.push(grace.id);
  skipAhead(MINUTE);
  expect(await signIn(grace)).toMatchObject({ status: 200, me: GRACE });

  entra.group.members = [];
  await refresh();
  expect(await signIn(grace)).toMatchObject({ status: 403 });
  expect(await connectorOf(grace)).toEqual({});
});

test("the directory's changes reach members who never sign in", async () => {
  const { addMember, refresh, userOf } = await connectGroup();
  const grace = addMember(GRACE);
  await refresh();
  Object.assign(grace, { name: 'Grace Lind', email: 'lind@corp.example' });
  await refresh();
  expect(await userOf(grace)).toMatchObject({ name: 'Grace Lind', email: 'lind@corp.example' });
});

test('a group that cannot be read is not taken for an empty one', async () => {
  const { entra, addMember, refresh, signIn, forget } = await connectGroup();
  const grace = addMember(GRACE);
  await refresh();
  entra.roles = ['GroupMember.Read.All'];
  forget();
  await expect(refresh()).rejects.toThrow(/refuses GET \/users/);
  expect(await signIn(grace)).toMatchObject({ status: 200 });
});

test("Exchange's roles count though the token does not show them, and Entra's only when it does", async () => {
  const { entra, addMember, refresh, connectorOf } = await connectGroup();
  const grace = addMember(GRACE);
  entra.roles = ['GroupMember.Read.All', 'User.Read.All'];
  await refresh();
  const { readMail, writeCalendar, directory, rooms, todo } = await connectorOf(grace);
  expect([readMail, writeCalendar, directory, rooms, todo].map(Boolean)).toEqual([true, true, true, false, false]);
});
