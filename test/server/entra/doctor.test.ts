import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, later, systemClock } from '../../../core/time/instant.ts';
import { readServerCertificate } from '../../../server/entra/credentials.ts';
import { examine } from '../../../server/entra/doctor.ts';
import { readSettings } from '../../../server/entra/settings.ts';
import { Tenant } from '../../../server/entra/tenant.ts';
import { clientCertificate } from './certificates.ts';
import { GRACE, openTenant } from './connect.ts';

/** The report, with the stand-in's own address as the public one, where there is no Radar. */
async function report(cloud, changes = {}) {
  const settings = readSettings({ ...cloud.env, RADAR_PUBLIC_URL: cloud.standIn.url, ...changes });
  const patient = { tenant: new Tenant(settings), tls: readServerCertificate(settings.variables), userTokens: [] };
  const lines = [];
  for await (const { level, text } of examine({ ...patient, now: systemClock() })) lines.push(`${level}: ${text}`);
  return lines.join('\n');
}

test.each([
  [{ RADAR_TENANT_ID: randomUUID() }, /problem: .*does not know the tenant/],
  [{ RADAR_CLIENT_ID: randomUUID() }, /problem: The tenant has no app .*RADAR_CLIENT_ID/],
  [{ RADAR_CLIENT_SECRET: 'the-id' }, /problem: Entra refuses RADAR_CLIENT_SECRET/],
  [{ RADAR_GROUP_ID: randomUUID() }, /problem: The tenant has no group/],
])('it names the wrong setting in %o', async (changes, finding) => {
  expect(await report(await openTenant(), changes)).toMatch(finding);
});

test('it names a wrong address and a wrong registration, and says what it could not check', async () => {
  const cloud = await openTenant();
  cloud.entra.app.tokenVersion = null;
  const text = await report(cloud, { RADAR_TLS_CERTIFICATE: (await clientCertificate()).path, RADAR_TLS_KEY: '' });
  expect(text).toMatch(/problem: .* does not lead to this Radar/);
  expect(text).toMatch(/problem: The certificate in RADAR_TLS_CERTIFICATE is not for 127.0.0.1/);
  expect(text).toContain(`lacks the single-page redirect URI brk-multihub://${new URL(cloud.standIn.url).host},`);
  expect(text).toMatch(/problem: .*requestedAccessTokenVersion/);
  expect(text).toMatch(/warning: Could not check the permissions/);
});

test.each([
  [200, /ok: The client secret is valid until/],
  [12, /warning: The client secret expires on .*, in 12 days/],
  [-1, /problem: The client secret has expired/],
])('a secret with %i days left', async (days, finding) => {
  const cloud = await openTenant();
  cloud.entra.app.secretEnds = later(systemClock(), days * DAY);
  expect(await report(cloud)).toMatch(finding);
});

test('it warns of a certificate that is about to expire', async () => {
  const cloud = await openTenant();
  const { cert, env } = await clientCertificate(20);
  cloud.entra.app.certificates.push(cert);
  expect(await report(cloud, env)).toMatch(/warning: The client certificate expires on .*, in 20 days/);
});

test('for a group it names what Entra and Exchange lack, and a grant that cancels the limit', async () => {
  const cloud = await openTenant();
  const { entra } = cloud;
  entra.group.members.push(cloud.addUser(GRACE).id);
  entra.roles = ['GroupMember.Read.All', 'User.Read.All', 'Mail.Read'];
  entra.exchangeRoles = ['MailboxSettings.Read'];
  const text = await report(cloud, { RADAR_GROUP_ID: entra.group.id });
  expect(text).toContain('problem: The permission Place.Read.All is missing. Radar needs it to list rooms.');
  expect(text).toContain('warning: Mail.Read is granted in Entra, so it covers every mailbox');
  expect(text).toContain(`ok: MailboxSettings.Read works for ${GRACE.email}`);
  expect(text).toContain(`problem: Exchange does not grant Calendars.Read for ${GRACE.email}`);
  expect(text).toMatch(/warning: Could not check .*Mail\.Send/);
});
