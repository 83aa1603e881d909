import { expect, test } from 'vitest';
import { HOUR } from '../../../core/time/instant.ts';
import { clientCertificate } from './certificates.ts';
import { connect, GRACE, skipAhead } from './connect.ts';

const count = ({ requests }, grant) => requests.filter((kind) => kind === grant).length;

test("a page's many requests cost one exchange, and the first starts the sync", async () => {
  const { entra, addUser, status, h } = await connect();
  const token = await entra.apiToken(addUser(GRACE));
  const replies = await Promise.all([1, 2, 3, 4].map(() => status(token)));
  expect(replies.map((reply) => reply.status)).toEqual([200, 200, 200, 200]);
  await h.radar.runner.settle();
  expect((await status(token)).lastReadAt).not.toBeNull();
  expect(entra.requests).toEqual(['keys', 'on_behalf_of']);
});

test("a new user's calendar is watched from their first sign-in", async () => {
  const { entra, addUser, status, userOf, h } = await connect();
  const grace = addUser(GRACE);
  await status(await entra.apiToken(grace));
  await h.radar.runner.settle();
  const { memory } = h.radar.store.read((await userOf(grace)).id);
  expect(await memory.get({ key: 'calendar.seen', initial: null })).toMatchObject({ entries: {} });
});

test('mail is read through restarts, with each refresh token used once', async () => {
  const { entra, addUser, signIn, readMail, forget } = await connect();
  const grace = addUser(GRACE);
  await signIn(grace);
  forget();
  await Promise.all([readMail(grace), readMail(grace)]);
  skipAhead(HOUR);
  await readMail(grace);
  forget();
  await readMail(grace);
  expect(count(entra, 'refresh_token')).toBe(3);
});

test('revoked consent asks for a sign-in, leaves the tasks in view, and heals', async () => {
  const { entra, addUser, signIn, readMail, forget } = await connect();
  const grace = addUser(GRACE);
  const { consent } = entra;
  await signIn(grace);
  entra.revoke();
  forget();
  await expect(readMail(grace)).rejects.toMatchObject({ kind: 'sign-in' });
  expect(await signIn(grace)).toMatchObject({ status: 200 });
  await expect(readMail(grace)).rejects.toMatchObject({ kind: 'sign-in' });

  entra.consent = consent;
  await signIn(grace);
  await expect(readMail(grace)).resolves.toHaveProperty('cursor');
});

test('the status says that a sign-in is needed, and after one the mail of the gap is read', async () => {
  const { entra, addUser, signIn, userOf, h } = await connect();
  const grace = addUser(GRACE);
  const { consent } = entra;
  entra.lifetime = 60;
  await signIn(grace);
  await h.wait(1000);
  entra.revoke();
  grace.mailbox.receive({ from: 'bo@corp.example', subject: 'Meanwhile', text: 'Hello.', at: h.space.now });
  await h.wait(1000);
  expect((await signIn(grace)).problem).toMatchObject({ signInNeeded: true });

  entra.consent = consent;
  await signIn(grace);
  await h.radar.runner.settle();
  expect((await signIn(grace)).problem).toBeNull();
  expect(await h.radar.store.read((await userOf(grace)).id).mail.count({})).toBe(1);
});

test('a permission that is taken away and given back needs no sign-in', async () => {
  const { entra, addUser, signIn, readMail } = await connect();
  const grace = addUser(GRACE);
  entra.lifetime = 60;
  await signIn(grace);
  entra.consent = ['User.Read'];
  await expect(readMail(grace)).rejects.toThrow(/Mail\.Read/);
  entra.consent.push('Mail.Read');
  await expect(readMail(grace)).resolves.toHaveProperty('cursor');
});

test('a lost refresh token heals at the next request, even with the same token', async () => {
  const { entra, addUser, status, readMail } = await connect();
  const grace = addUser(GRACE);
  const token = await entra.apiToken(grace);
  entra.lifetime = 60;
  await status(token);
  entra.refreshTokens.clear();
  await expect(readMail(grace)).rejects.toMatchObject({ kind: 'sign-in' });
  await status(token);
  await expect(readMail(grace)).resolves.toHaveProperty('cursor');
});

test.each([
  ['no consent', [], /consent/],
  ['no leave to read mail', ['User.Read'], /Mail\.Read/],
])('with %s nobody is enrolled, and the reply says why', async (_, consent, cause) => {
  const { entra, addUser, signIn, userOf } = await connect();
  const grace = addUser(GRACE);
  entra.consent = consent;
  expect(await signIn(grace)).toMatchObject({ status: 403, error: { message: expect.stringMatching(cause) } });
  expect(await userOf(grace)).toBeUndefined();
});

test('a Conditional Access challenge reaches the page, which can meet it', async () => {
  const { entra, addUser, signIn } = await connect();
  const grace = addUser(GRACE);
  await signIn(grace);
  entra.requiredContext = 'c1';
  const { status, challenge } = await signIn(grace);
  expect(status).toBe(401);
  const [, claims] = /^Bearer error="insufficient_claims", claims="(.+)"$/.exec(challenge);
  expect(JSON.parse(atob(claims))).toEqual({ access_token: { acrs: { essential: true, value: 'c1' } } });
  expect(await signIn(grace, { acrs: 'c1' })).toMatchObject({ status: 200 });
});

test('an outage of Entra is no reason to sign in again', async () => {
  const { entra, addUser, signIn, readMail } = await connect();
  const grace = addUser(GRACE);
  entra.lifetime = 60;
  await signIn(grace);
  entra.down = true;
  expect(await signIn(grace)).toMatchObject({ status: 200 });
  expect(await signIn(addUser({ email: 'new@corp.example', name: 'New' }))).toMatchObject({ status: 503 });
  await expect(readMail(grace)).rejects.toMatchObject({ kind: 'unavailable' });
  entra.down = false;
  await expect(readMail(grace)).resolves.toHaveProperty('cursor');
});

test('a feature needs both to be chosen and to have its permission', async () => {
  const { entra, addUser, signIn, connectorOf } = await connect({ env: { RADAR_FEATURES: 'writeMail,rooms,todo' } });
  const grace = addUser(GRACE);
  entra.consent = ['User.Read', 'Mail.ReadWrite', 'Mail.Send', 'Calendars.ReadWrite', 'Tasks.ReadWrite'];
  await signIn(grace);
  const connector = await connectorOf(grace);
  expect(Object.keys(connector)).toEqual(expect.arrayContaining(['readMail', 'writeMail', 'todo']));
  expect([connector.writeMail.send, connector.calendar, connector.rooms]).toEqual([undefined, undefined, undefined]);
});

test('a certificate can stand in place of the secret', async () => {
  const { cert, env } = await clientCertificate();
  const { entra, addUser, signIn, readMail, forget } = await connect({ env });
  const grace = addUser(GRACE);
  expect((await signIn(grace)).error.message).toMatch(/Upload it to the app registration/);
  entra.app.certificates.push(cert);
  expect(await signIn(grace)).toMatchObject({ status: 200 });
  forget();
  await expect(readMail(grace)).resolves.toHaveProperty('cursor');
});
