import { json, type Request, Router } from 'express';
import { type RouteName, routes } from '../../core/api/index.ts';
import type { Route } from '../../core/api/route.ts';
import type { SignIn } from '../../core/api/sign-in.ts';
import { Refusal } from '../../core/errors.ts';
import { validate } from '../../core/validate.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import { streamChanges } from './changes.ts';
import type { Handlers } from './handler.ts';
import { openApiDocument } from './openapi.ts';
import { accountHandlers } from './routes/account.ts';
import { actionHandlers } from './routes/actions.ts';
import { briefingHandlers } from './routes/briefings.ts';
import { dialogHandlers } from './routes/dialog.ts';
import { healthHandlers } from './routes/health.ts';
import { historyHandlers } from './routes/history.ts';
import { knowledgeHandlers } from './routes/knowledge.ts';
import { localHandlers } from './routes/local.ts';
import { mailHandlers } from './routes/mail.ts';
import { outlookHandlers } from './routes/outlook.ts';
import { priorityHandlers } from './routes/priorities.ts';
import { taskHandlers } from './routes/tasks.ts';

/** Gives the id of the user whom a bearer token stands for, or refuses. */
export type Authenticate = (token: string) => Promise<string>;

const HANDLERS: Handlers<typeof routes> = {
  ...accountHandlers,
  ...actionHandlers,
  ...healthHandlers,
  ...historyHandlers,
  ...briefingHandlers,
  ...dialogHandlers,
  ...knowledgeHandlers,
  ...localHandlers,
  ...mailHandlers,
  ...outlookHandlers,
  ...priorityHandlers,
  ...taskHandlers,
};

const BODY_LIMIT = '1mb';

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

function bearerToken(request: Request): string {
  const token = /^Bearer (\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (!token) throw new Refusal('unauthorised', 'Send a token as "Authorization: Bearer …".');
  return token;
}

/** Everything under `/api/v1`. */
export function api(radar: Radar, authenticate: Authenticate, signIn: SignIn = { way: 'token' }): Router {
  const router = Router();
  router.get('/openapi.json', (_, response) => response.json(openApiDocument()));
  router.get('/sign-in', (_, response) => response.set('Cache-Control', 'no-store').json(signIn));
  router.use(async (request, response, next) => {
    response.set('Cache-Control', 'no-store');
    response.locals.space = radar.space(await authenticate(bearerToken(request)));
    next();
  });
  router.get('/changes', (_, response) => streamChanges(response.locals.space, response));

  for (const [name, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = name.split(' ');
    // `HANDLERS` has checked each handler against its route. Here they are all alike.
    const handle = HANDLERS[name as RouteName] as (request: unknown, space: Space) => Promise<unknown>;
    const parseBody = json({ limit: route.bodyLimit ?? BODY_LIMIT });
    router[method.toLowerCase() as Method](path, parseBody, async ({ params, query, body }, response) => {
      if (params.id?.includes('\0')) throw new Refusal('not-found', 'There is no such thing.');
      const request = {
        id: params.id,
        query: route.query && validate(route.query, query),
        body: route.body && validate(route.body, body),
      };
      // Parsing strips whatever the schema does not name, so nothing stored leaves by accident.
      response.json(route.reply.parse(await handle(request, response.locals.space)));
    });
  }
  router.use(() => {
    throw new Refusal('not-found', 'There is no such route. See /api/v1/openapi.json.');
  });
  return router;
}
