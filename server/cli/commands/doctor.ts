import { systemClock } from '../../../core/time/instant.ts';
import { readServerCertificate } from '../../entra/credentials.ts';
import { examine, type Patient } from '../../entra/doctor.ts';
import { OnBehalf } from '../../entra/on-behalf.ts';
import { readSettings } from '../../entra/settings.ts';
import { Tenant } from '../../entra/tenant.ts';
import type { Radar } from '../../radar.ts';
import { Vault } from '../../secrets/vault.ts';
import { hasData, openDataFolder } from '../data-folder.ts';
import { EXIT } from '../options.ts';
import { show } from '../output.ts';
import { environmentWith } from '../settings-file.ts';

async function userTokensIn(radar: Radar, tenant: Tenant, folder: string): Promise<Patient['userTokens']> {
  const vault = new Vault(radar.store, folder, tenant.settings.variables.RADAR_ENCRYPTION_KEYS);
  const access = new OnBehalf(radar, tenant, vault);
  return (await radar.store.users.all())
    .filter(({ account }) => account)
    .map(
      ({ id }) =>
        () =>
          access.renew(id),
    );
}

export async function doctor(options: { data: string; publicUrl?: URL; json?: boolean }): Promise<void> {
  const tenant = new Tenant(readSettings(environmentWith(options)));
  const tls = readServerCertificate(tenant.settings.variables);
  const radar = hasData(options.data) && !tenant.settings.groupId ? await openDataFolder(options.data) : undefined;
  try {
    const userTokens = radar ? await userTokensIn(radar, tenant, options.data) : [];
    for await (const finding of examine({ tenant, tls, now: systemClock(), userTokens })) {
      await show(options.json, finding, ({ level, text }) => `${level.padEnd(8)} ${text}`);
      if (finding.level === 'problem') process.exitCode = EXIT.failed;
    }
  } finally {
    await radar?.close();
  }
}
