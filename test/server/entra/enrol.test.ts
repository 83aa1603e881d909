import { describe, expect, test } from 'vitest';
import { DATABASES, ME, proposal } from '../harness.ts';
import { connect, GRACE } from './connect.ts';

describe.each(DATABASES)('on %s', (database) => {
  test('the first sign-in takes name, aliases and zone from the directory, not from the token', async () => {
    const { addUser, signIn } = await connect({ database });
    const grace = addUser({ ...GRACE, aliases: ['G.Okafor@corp.example'], timeZone: 'Tokyo Standard Time' });
    const { me } = await signIn(grace, { preferred_username: ME.email, email: ME.email, name: ME.name });
    expect(me).toEqual({ ...GRACE, aliases: ['g.okafor@corp.example'], timeZone: 'Asia/Tokyo' });
  });

  test('a new person with an old address inherits nothing', async () => {
    const { addUser, signIn, userOf, h } = await connect({ database });
    await h.receive({ proposals: [proposal()] });
    const first = addUser({ email: ME.email, name: 'Ada First' });
    expect((await signIn(first)).counts.activeTasks).toBe(0);
    const second = addUser({ email: ME.email, name: 'Ada Second' });
    expect((await signIn(second)).me).toMatchObject({ email: ME.email, name: 'Ada Second' });

    const ids = [h.space.userId, (await userOf(first)).id, (await userOf(second)).id];
    expect(new Set(ids).size).toBe(3);
    expect(await h.tasks()).toHaveLength(1);
  });

  test("a renamed person is the same user, and their own edits beat the directory's", async () => {
    const { addUser, signIn, userOf, h } = await connect({ database });
    const grace = addUser({ ...GRACE, aliases: ['old@corp.example', 'unwanted@corp.example'] });
    await signIn(grace);
    const { id } = await userOf(grace);
    const edits = { timeZone: 'Africa/Lagos', aliases: ['old@corp.example', 'grace@home.example'] };
    await h.radar.space(id).write((tx) => tx.account.save({ ...tx.user, ...edits }));

    const renamed = { email: 'grace.lind@corp.example', name: 'Grace Lind' };
    Object.assign(grace, renamed, { aliases: [GRACE.email, 'unwanted@corp.example'] });
    const { me } = await signIn(grace);
    expect(me).toEqual({ ...renamed, timeZone: 'Africa/Lagos', aliases: ['grace@home.example', GRACE.email] });
    expect((await userOf(grace)).id).toBe(id);
  });
});

test.each([{ guest: true }, { noMailbox: true }])(
  'an account with %o is refused, and takes no address',
  async (kind) => {
    const { addUser, signIn, userOf } = await connect();
    const grace = addUser(GRACE);
    await signIn(grace);
    expect(await signIn(addUser({ ...GRACE, ...kind }))).toMatchObject({ status: 403 });
    expect((await userOf(grace)).email).toBe(GRACE.email);
  },
);
