import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { validate } from '../../core/validate.ts';
import { type FeatureName, GRAPH_FEATURES } from '../built-ins.ts';

export type Environment = Record<string, string | undefined>;

const CLOUDS = {
  global: { login: 'https://login.microsoftonline.com', graph: 'https://graph.microsoft.com' },
  'us-gov': { login: 'https://login.microsoftonline.us', graph: 'https://graph.microsoft.us' },
  'us-dod': { login: 'https://login.microsoftonline.us', graph: 'https://dod-graph.microsoft.us' },
  china: { login: 'https://login.chinacloudapi.cn', graph: 'https://microsoftgraph.chinacloudapi.cn' },
};

/** Radar cannot send mail or book meetings until the admin adds those. */
const DEFAULT_FEATURES = 'readMail,writeMail,settings,calendar,directory';

const FEATURE_NAMES = Object.keys(GRAPH_FEATURES) as FeatureName[];

const oneOf = <Name extends string>(names: Name[]) =>
  z.enum(names, { error: ({ input }) => `"${input}" is not one of ${names.join(', ')}` });

const guid = z.guid('Give the GUID that the Entra admin center shows').toLowerCase();

const origin = z
  .url({ protocol: /^https$/, error: 'Give an address that starts with https://', abort: true })
  .refine((text) => new URL(text).href === `${new URL(text).origin}/`, 'Give the host alone, without a path')
  .transform((text) => new URL(text).origin);

const features = z
  .string()
  .default(DEFAULT_FEATURES)
  .transform((text): unknown[] => (text === 'all' ? FEATURE_NAMES : (text.match(/[^\s,]+/g) ?? [])))
  .pipe(z.array(oneOf(FEATURE_NAMES)))
  .transform((chosen) => FEATURE_NAMES.filter((name) => chosen.includes(name) || GRAPH_FEATURES[name].required));

const optional = z.string().optional();

const variables = z.object({
  RADAR_TENANT_ID: guid,
  RADAR_CLIENT_ID: guid,
  RADAR_PUBLIC_URL: origin,
  RADAR_GROUP_ID: guid.optional(),
  RADAR_FEATURES: features,
  RADAR_CLOUD: oneOf(Object.keys(CLOUDS) as (keyof typeof CLOUDS)[]).default('global'),
  RADAR_LOGIN_URL: origin.optional(),
  RADAR_GRAPH_URL: origin.optional(),
  RADAR_CLIENT_SECRET: optional,
  RADAR_CLIENT_SECRET_EXPIRES: z.iso.date('Give a date such as 2028-03-31').optional(),
  RADAR_CLIENT_CERTIFICATE: optional,
  RADAR_CLIENT_KEY: optional,
  RADAR_ENCRYPTION_KEYS: optional,
  RADAR_TLS_CERTIFICATE: optional,
  RADAR_TLS_KEY: optional,
  RADAR_CA_FILE: optional,
  RADAR_POLL_SECONDS: z.coerce.number('Give a number of seconds').min(1).max(86_400).optional(),
  RADAR_ALERT_URL: z.url({ protocol: /^https$/, error: 'Give an address that starts with https://' }).optional(),
  HTTPS_PROXY: z.url({ protocol: /^https?$/, error: 'Give an address such as http://proxy:8080' }).optional(),
  NO_PROXY: optional,
});

export const VARIABLE_NAMES = Object.keys(variables.shape);

/** An empty variable counts as unset, and the proxy's may be in lower case. */
export const givenVariables = (environment: Environment): Environment =>
  Object.fromEntries(
    VARIABLE_NAMES.map((name) => [name, (environment[name] || environment[name.toLowerCase()])?.trim() || undefined]),
  );

function toPlan(values: Omit<z.output<typeof variables>, 'RADAR_TENANT_ID' | 'RADAR_CLIENT_ID'>) {
  const cloud = CLOUDS[values.RADAR_CLOUD];
  return {
    publicUrl: new URL(values.RADAR_PUBLIC_URL),
    /** With a group, Radar acts as itself on the members' mailboxes. Without, on behalf of whoever signs in. */
    groupId: values.RADAR_GROUP_ID,
    features: values.RADAR_FEATURES,
    loginUrl: values.RADAR_LOGIN_URL ?? cloud.login,
    graphUrl: values.RADAR_GRAPH_URL ?? cloud.graph,
  };
}

/** What is known before the app has been registered. */
export type Plan = ReturnType<typeof toPlan> & { tenantId?: string; clientId?: string };

export function readPlan(environment: Environment): Plan {
  const values = validate(
    variables.partial({ RADAR_TENANT_ID: true, RADAR_CLIENT_ID: true }),
    givenVariables(environment),
  );
  return { ...toPlan(values), tenantId: values.RADAR_TENANT_ID, clientId: values.RADAR_CLIENT_ID };
}

export function readSettings(environment: Environment) {
  const set = givenVariables(environment);
  const missing = ['RADAR_TENANT_ID', 'RADAR_CLIENT_ID', 'RADAR_PUBLIC_URL'].filter((name) => !set[name]);
  const { data: values, error } = variables.safeParse(set);
  if (!values) {
    const wrong = error.issues.filter(({ path }) => !missing.includes(String(path[0])));
    const faults = wrong.map(({ path, message }) => `${path.join('.')}: ${message}`);
    if (missing.length > 0)
      faults.unshift(`Set ${missing.join(', ')} to connect to Microsoft 365. "radar setup" shows how.`);
    throw new Refusal('invalid', faults.join('\n'));
  }
  return { ...toPlan(values), tenantId: values.RADAR_TENANT_ID, clientId: values.RADAR_CLIENT_ID, variables: values };
}

export type ConnectedSettings = ReturnType<typeof readSettings>;
