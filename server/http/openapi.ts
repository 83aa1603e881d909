import { z } from 'zod';
import { routes } from '../../core/api/index.ts';
import { pairingRoutes } from '../../core/api/outlook.ts';
import type { Route } from '../../core/api/route.ts';
import { signInRoutes } from '../../core/api/sign-in.ts';

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const asJson = (schema: z.ZodType, io: 'input' | 'output'): object => ({
  content: { 'application/json': { schema: z.toJSONSchema(schema, { io }) } },
});

function operation(path: string, { summary, query, body, reply }: Route): object {
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !schema.safeParse(undefined).success,
    schema: z.toJSONSchema(schema, { io: 'input' }),
  }));
  const inPath = path.includes(':id') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : [];
  return {
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, ...asJson(body, 'input') },
    responses: {
      200: { description: 'Done', ...asJson(reply, 'output') },
      default: { description: 'Refused, with the cause', ...asJson(errorSchema, 'output') },
    },
  };
}

const CHANGES = {
  summary: "Server-sent events: the number of the user's newest event, whenever it has changed",
  responses: { 200: { description: 'An endless stream', content: { 'text/event-stream': {} } } },
};

/** Made from the same schemas that validate the requests. */
export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = { '/changes': { get: CHANGES } };
  for (const [name, route] of Object.entries<Route>({ ...routes, ...signInRoutes, ...pairingRoutes })) {
    const [method = '', path = ''] = name.split(' ');
    const template = path.replace(':id', '{id}');
    const security = name in routes ? undefined : [];
    paths[template] = { ...paths[template], [method.toLowerCase()]: { ...operation(path, route), security } };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Radar', version: '1' },
    servers: [{ url: '/api/v1' }],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{ token: [] }],
    paths,
  };
}
