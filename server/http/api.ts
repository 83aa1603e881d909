import { json, type Request, type RequestHandler, Router } from 'express';
import { type RouteName, routes } from '../../core/api/index.ts';
import type { Route } from '../../core/api/route.ts';
import type { SignIn } from '../../core/api/sign-in.ts';
import { Refusal } from '../../core/errors.ts';
import { validate } from '../../core/validate.ts';
import type { Admin } from '../admin/admin.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import { streamChanges } from './changes.ts';
import type { Handlers } from './handler.ts';
import { type LimitOptions, limits } from './limits.ts';
import { openApiDocument } from './openapi.ts';
import { type Pair, pairingRoute } from './pair.ts';
import { accessHandlers } from './routes/access.ts';
import { accountHandlers } from './routes/account.ts';
import { actionHandlers } from './routes/actions.ts';
import { adminHandlers } from './routes/admin.ts';
import { briefingHandlers } from './routes/briefings.ts';
import { dialogHandlers } from './routes/dialog.ts';
import { healthHandlers } from './routes/health.ts';
import { historyHandlers } from './routes/history.ts';
import { knowledgeHandlers } from './routes/knowledge.ts';
import { letterHandlers } from './routes/letters.ts';
import { localHandlers } from './routes/local.ts';
import { mailHandlers } from './routes/mail.ts';
import { outlookHandlers } from './routes/outlook.ts';
import { plugInHandlers, specialistHandlers } from './routes/plug-ins.ts';
import { priorityHandlers } from './routes/priorities.ts';
import { registerHandlers } from './routes/registers.ts';
import { replanHandlers } from './routes/replans.ts';
import { ruleHandlers } from './routes/rules.ts';
import { taskHandlers } from './routes/tasks.ts';

/** Gives the id of the user whom a bearer token stands for, or refuses. */
export type Authenticate = (token: string) => Promise<string>;

export interface Doors {
  authenticate: Authenticate;
  /** Gives the audit log's name for the admin whom a token stands for, or null if it is someone else's. */
  identifyAdmin?(token: string): Promise<string | null>;
  signIn?: SignIn;
}

export interface ApiOptions extends Doors, LimitOptions {
  pair?: Pair;
}

const HANDLERS: Handlers<typeof routes> = {
  ...accessHandlers,
  ...accountHandlers,
  ...actionHandlers,
  ...adminHandlers,
  ...healthHandlers,
  ...historyHandlers,
  ...briefingHandlers,
  ...dialogHandlers,
  ...knowledgeHandlers,
  ...letterHandlers,
  ...replanHandlers,
  ...localHandlers,
  ...mailHandlers,
  ...outlookHandlers,
  ...plugInHandlers,
  ...specialistHandlers,
  ...priorityHandlers,
  ...ruleHandlers,
  ...registerHandlers,
  ...taskHandlers,
};

const BODY_LIMIT = '1mb';

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

const isForAdmins = (path: string): boolean => path.startsWith('/admin/');

function bearerToken(request: Request): string {
  const token = /^Bearer (\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (!token) throw new Refusal('unauthorised', 'Send a token as "Authorization: Bearer …".');
  return token;
}

async function spaceOf(radar: Radar, { authenticate }: Doors, token: string): Promise<Space> {
  const space = radar.space(await authenticate(token));
  if ((await space.read.account.policy()).enrolled) return space;
  throw new Refusal('forbidden', 'Your organisation has not turned Radar on for you. Ask your admin.');
}

async function adminOf(radar: Radar, { identifyAdmin }: Doors, token: string): Promise<Admin> {
  const actor = await identifyAdmin?.(token);
  if (actor) return { radar, actor };
  throw new Refusal('forbidden', "Only Radar's admins may do this.");
}

/** Everything under `/api/v1`. Change streams end at `finishing`. */
export function api(radar: Radar, doors: ApiOptions, finishing: AbortSignal): Router {
  const { signIn = { way: 'token' } } = doors;
  const router = Router({ caseSensitive: true });
  const limit = limits(doors);
  router.use(['/pair', '/openapi.json'], limit.byAddress);
  router.use(pairingRoute(doors.pair));
  router.get('/openapi.json', (_, response) => response.json(openApiDocument()));
  router.get('/sign-in', (_, response) => response.set('Cache-Control', 'no-store').json(signIn));
  const letIn: RequestHandler = async (request, response, next) => {
    response.set('Cache-Control', 'no-store');
    // Each handler is given only what its own door has let in.
    const token = bearerToken(request);
    if (isForAdmins(request.path)) response.locals.admin = await adminOf(radar, doors, token);
    else response.locals.space = await spaceOf(radar, doors, token);
    next();
  };
  router.use(Router().use(letIn, limit.turnedAway), limit.byCaller);
  router.get('/changes', limit.streams, (_, response) => streamChanges(response.locals.space, response, finishing));

  for (const [name, route] of Object.entries<Route>(routes)) {
    const [method = '', path = ''] = name.split(' ');
    // `HANDLERS` has checked each handler against its route. Here they are all alike.
    const handle = HANDLERS[name as RouteName] as (request: unknown, caller: Space | Admin) => Promise<unknown>;
    const parseBody = json({ limit: route.bodyLimit ?? BODY_LIMIT });
    router[method.toLowerCase() as Method](path, parseBody, async (incoming, response) => {
      const { params, query, body } = incoming;
      if (params.id?.includes('\0')) throw new Refusal('not-found', 'There is no such thing.');
      const request = {
        id: params.id,
        query: route.query && validate(route.query, query),
        body: route.body && validate(route.body, body),
        isAdmin: async () => Boolean(await doors.identifyAdmin?.(bearerToken(incoming))),
      };
      // Parsing strips whatever the schema does not name, so nothing stored leaves by accident.
      response.json(route.reply.parse(await handle(request, response.locals[isForAdmins(path) ? 'admin' : 'space'])));
    });
  }
  router.use(() => {
    throw new Refusal('not-found', 'There is no such route. See /api/v1/openapi.json.');
  });
  return router;
}
