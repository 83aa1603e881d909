import { DAY, MINUTE } from '../../core/time/instant.ts';
import { alerter } from '../admin/alerts.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
import { Duty } from '../work/duty.ts';
import type { Connection } from './connection.ts';
import type { KeyPair } from './credentials.ts';
import { certificateExpiry, credentialExpiry } from './expiry.ts';
import { EntraFailure } from './failures.ts';
import { readRegistration } from './registration.ts';
import type { Tenant } from './tenant.ts';

const READ_GROUP_EVERY = 15 * MINUTE;
const TAKE_OVER_WITHIN = 5000;
const ALERT_EVERY = 15 * MINUTE;

async function post({ network }: Tenant, url: string, text: string): Promise<void> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ text }) };
  const { status } = await network.json(url, request);
  if (status >= 300) throw new EntraFailure('outage', `RADAR_ALERT_URL answered an alert with ${status}.`);
}

/** Follows the groups, and warns admins and the log each day from a month before a secret or a certificate ends. */
export function startUpkeep(radar: Radar, tenant: Tenant, { access, groups }: Connection, tls?: KeyPair): void {
  const { log, clock } = radar;
  const report = (error: unknown): void =>
    error instanceof EntraFailure
      ? log.warn(`${error.message} "radar doctor" says more.`)
      : log.error(loggable(error), 'Upkeep failed');
  const every = (interval: number, job: () => Promise<void>): void => {
    job().catch(report);
    setInterval(() => job().catch(report), interval).unref();
  };
  const duty = new Duty(radar.store.cluster, 'upkeep');
  /** One server does it for all. When that one stops, the next does it at once. */
  const onDutyEvery = (interval: number, job: () => Promise<void>): void => {
    let next = 0;
    every(TAKE_OVER_WITHIN, async () => {
      if (!(await duty.isMine().catch(() => false)) || performance.now() < next) return;
      next = performance.now() + interval;
      await job();
    });
  };

  onDutyEvery(READ_GROUP_EVERY, async () => {
    const failure = await access.refresh?.().catch((error) => error);
    radar.warnings.set('group', failure instanceof EntraFailure ? [failure.message] : []);
    if (failure) report(failure);
    await groups.refresh();
  });
  every(DAY, async () => {
    const registration = await readRegistration(tenant).catch((error) => void report(error));
    const findings = [credentialExpiry(tenant, clock(), registration)];
    if (tls) findings.push(certificateExpiry("The server's certificate", tls.certificate, clock()));
    const warnings = findings.filter(({ level }) => level !== 'ok').map(({ text }) => text);
    radar.warnings.set('expiry', warnings);
    for (const text of warnings) log.warn(text);
  });
  const alertUrl = tenant.settings.variables.RADAR_ALERT_URL;
  if (alertUrl)
    onDutyEvery(
      ALERT_EVERY,
      alerter(radar, (text) => post(tenant, alertUrl, text)),
    );
}
