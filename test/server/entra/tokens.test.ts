import { randomUUID } from 'node:crypto';
import { decodeJwt, decodeProtectedHeader, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../core/time/instant.ts';
import { connect, GRACE, skipAhead } from './connect.ts';

const seconds = (offset) => Math.floor(Date.now() / 1000) + offset;
const fetchesOfKeys = ({ requests }) => requests.filter((kind) => kind === 'keys').length;

test.each([
  ['another audience', () => ({ aud: randomUUID() }), /another app/],
  ["Graph's audience", ({ url }) => ({ aud: url }), /another app/],
  ['another tenant', () => ({ tid: randomUUID() }), /another tenant/],
  ['another issuer', ({ url }) => ({ iss: `${url}/${randomUUID()}/v2.0` }), /issuer/],
  ['version 1', () => ({ ver: '1.0' }), /requestedAccessTokenVersion/],
  [
    'the issuer and audience of version 1',
    ({ tenantId, clientId }) => ({ ver: '1.0', iss: `https://sts.windows.net/${tenantId}/`, aud: `api://${clientId}` }),
    /requestedAccessTokenVersion/,
  ],
  ['another scope', () => ({ scp: 'User.Read access_as_user_too' }), /lacks the scope/],
  ['no scope, as an ID token', () => ({ scp: undefined }), /lacks the scope/],
  ['a role in place of the scope', () => ({ scp: undefined, roles: ['access_as_user'] }), /lacks the scope/],
  ['an expiry that has passed', () => ({ exp: seconds(-120) }), /expired/],
  ['no expiry', () => ({ exp: undefined }), /token/],
  ['a start in the future', () => ({ nbf: seconds(600) }), /not valid yet/],
  ['no user', () => ({ oid: undefined }), /names no user/],
])('a token with %s is refused', async (_, claimsFor, cause) => {
  const { entra, addUser, signIn } = await connect();
  const reply = await signIn(addUser(GRACE), claimsFor(entra));
  expect(reply).toMatchObject({ status: 401, challenge: 'Bearer error="invalid_token"' });
  expect(reply.error.message).toMatch(cause);
  expect(entra.requests).toEqual(['keys']);
});

test('only RS256 with a key of the tenant is accepted', async () => {
  const { entra, addUser, status } = await connect();
  const good = await entra.apiToken(addUser(GRACE));
  const claims = decodeJwt(good);
  const signed = (alg, key) =>
    new SignJWT(claims).setProtectedHeader({ ...decodeProtectedHeader(good), alg }).sign(key);
  const [header, , signature] = good.split('.');
  const bad = [
    new UnsecuredJWT(claims).encode(),
    await signed('HS256', new TextEncoder().encode(entra.app.secret)),
    await signed('RS256', (await generateKeyPair('RS256')).privateKey),
    await entra.sign(claims, 'PS256'),
    [header, Buffer.from(JSON.stringify({ ...claims, uti: 'changed' })).toString('base64url'), signature].join('.'),
    'not-a-token',
  ];
  for (const token of bad) expect(await status(token)).toMatchObject({ status: 401 });
  expect(await status(good)).toMatchObject({ status: 200 });
});

test('a token that was accepted is refused once it expires', async () => {
  const { entra, addUser, status } = await connect();
  const token = await entra.apiToken(addUser(GRACE), { exp: seconds(60) });
  expect(await status(token)).toMatchObject({ status: 200 });
  skipAhead(3 * MINUTE);
  expect(await status(token)).toMatchObject({ status: 401 });
});

test('keys are fetched again for a new key, at a limited rate, and daily', async () => {
  const { entra, addUser, signIn } = await connect();
  const grace = addUser(GRACE);
  await signIn(grace);
  entra.rotateKey();
  for (const _ of [1, 2, 3]) expect(await signIn(grace)).toMatchObject({ status: 401 });
  expect(fetchesOfKeys(entra)).toBe(1);

  skipAhead(MINUTE);
  expect(await signIn(grace)).toMatchObject({ status: 200 });
  expect(fetchesOfKeys(entra)).toBe(2);
  skipAhead(DAY);
  await signIn(grace);
  expect(fetchesOfKeys(entra)).toBe(3);
});

test('a token that cannot be checked is not called wrong', async () => {
  const { entra, addUser, signIn } = await connect();
  const grace = addUser(GRACE);
  entra.down = true;
  expect(await signIn(grace)).toMatchObject({ status: 503, challenge: null });
  entra.down = false;
  expect(await signIn(grace)).toMatchObject({ status: 200 });
});
