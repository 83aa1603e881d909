import { resolve } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { instructionsFor, instructionsInWords } from '../../entra/instructions.ts';
import { readPlan } from '../../entra/settings.ts';
import { show, warn } from '../output.ts';
import { saveSettings, settingsFileIn } from '../settings-file.ts';

interface SetupOptions {
  data: string;
  publicUrl?: URL;
  tenantId?: string;
  clientId?: string;
  groupId?: string;
  features?: string;
  cloud?: string;
  certificate?: string;
  write?: boolean;
  json?: boolean;
}

/** A secret has no flag, since other users of the computer can see a command line. */
function variablesIn(options: SetupOptions): Record<string, string> {
  const variables = {
    RADAR_PUBLIC_URL: options.publicUrl?.href.replace(/\/$/, ''),
    RADAR_TENANT_ID: options.tenantId,
    RADAR_CLIENT_ID: options.clientId,
    RADAR_GROUP_ID: options.groupId,
    RADAR_FEATURES: options.features,
    RADAR_CLOUD: options.cloud,
    RADAR_CLIENT_CERTIFICATE: options.certificate && resolve(options.certificate),
  };
  return Object.fromEntries(Object.entries(variables).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export async function setup(options: SetupOptions): Promise<void> {
  if (!options.publicUrl) {
    throw new Refusal('invalid', 'Say where users will reach Radar, as in --public-url https://radar.corp.example.');
  }
  const chosen = variablesIn(options);
  const environment = { ...process.env, ...chosen };
  await show(options.json, instructionsFor(readPlan(environment)), instructionsInWords);
  if (!options.write) {
    return warn('\nThen run this again with --tenant-id, --client-id and --write, to save the settings.');
  }
  const credential = environment.RADAR_CLIENT_CERTIFICATE ? [] : ['RADAR_CLIENT_SECRET'];
  const blank = ['RADAR_TENANT_ID', 'RADAR_CLIENT_ID', ...credential].filter((name) => !environment[name]);
  saveSettings(options.data, { ...chosen, ...Object.fromEntries(blank.map((name) => [name, ''])) });
  const fillIn = blank.length > 0 ? `Fill in ${blank.join(', ')} there. ` : '';
  warn(`\nSaved in ${settingsFileIn(options.data)}. ${fillIn}Next: "radar serve", then "radar doctor".`);
}
