import type { z } from 'zod';
import { EntraFailure } from './failures.ts';
import type { Tenant } from './tenant.ts';

/** Graph understood, and said no. */
export class GraphRefusal extends EntraFailure {
  constructor(
    readonly status: number,
    path: string,
  ) {
    super('setup', `Microsoft Graph refuses GET ${path.split('?')[0]} (HTTP ${status}).`);
  }
}

/** One read of the directory. `path` is under `/v1.0`, or is a link that Graph gave. Mail is the connector's job. */
export async function readGraph<Schema extends z.ZodType>(
  { settings, network }: Tenant,
  token: string,
  path: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const base = `${settings.graphUrl}/v1.0`;
  const relative = path.startsWith(base) ? path.slice(base.length) : path;
  const { status, body } = await network.json(base + relative, { headers: { authorization: `Bearer ${token}` } });
  if (status >= 400 && status < 500 && status !== 429) throw new GraphRefusal(status, relative);
  const reply = schema.safeParse(body);
  if (status === 200 && reply.success) return reply.data;
  throw new EntraFailure('outage', `Microsoft Graph gave no usable answer (HTTP ${status}).`);
}
