import { setTimeout as sleep } from 'node:timers/promises';
import type { Request, Response } from 'express';
import { type Caller, permits } from './access.ts';
import { calendarRoutes } from './calendar-routes.ts';
import type { Fault } from './faults.ts';
import type { GraphStandIn } from './index.ts';
import { mailRoutes } from './mail-routes.ts';
import type { Mailbox } from './mailbox.ts';
import { peopleRoutes } from './people-routes.ts';
import { type Call, found, GraphError, type Route } from './route.ts';
import { breaches, unknownFields } from './schema.ts';
import { todoRoutes } from './todo.ts';

const ROUTES = [...mailRoutes, ...calendarRoutes, ...peopleRoutes, ...todoRoutes].map((route) => {
  const path = route.at.replace(/[$.]/g, '\\$&').replaceAll('*', '([^/]+)').replace('~', '/(?:me|users/[^/]+)');
  return { route, pattern: new RegExp(`^${path}$`) };
});

const AT_ONCE = 4;

const REFUSALS: Partial<Record<Fault & string, Exclude<Fault, string>>> = {
  throttle: { status: 429, code: 'ApplicationThrottled', retryAfter: 0.01 },
  'bare-throttle': { status: 429, code: 'ApplicationThrottled' },
  error: { status: 500, code: 'ErrorInternalServerError' },
  unavailable: { status: 503, code: 'ErrorServerBusy', retryAfter: 0.01 },
  timeout: { status: 504, code: 'UnknownError' },
};

function refuse(response: Response, { status, code, retryAfter }: Exclude<Fault, string>): void {
  if (retryAfter !== undefined) response.set('Retry-After', String(retryAfter));
  response.status(status).json({ error: { code, message: `The stand-in says ${code}.`, innerError: {} } });
}

/** A user reaches only their own mailbox, and the app alone has no `/me`. */
function mailboxFor(graph: GraphStandIn, caller: Caller, path: string): Mailbox {
  const named = /^\/users\/([^/]+)/.exec(path)?.[1];
  const own = 'userId' in caller ? caller.userId : undefined;
  if (!named && !own) throw new GraphError(400, 'BadRequest');
  const mailbox = found(
    graph.mailboxOf(named ? decodeURIComponent(named) : (own ?? '')),
    'MailboxNotEnabledForRESTAPI',
  );
  if (own && mailbox.id !== own) throw new GraphError(403, 'ErrorAccessDenied');
  return mailbox;
}

function checkShapes(graph: GraphStandIn, at: string, problems: string[]): void {
  graph.breaches.push(...problems.map((problem) => `${at}: ${problem}`));
  if (problems.length > 0) throw new GraphError(400, 'BreachOfSchema');
}

function perform({ at, takes, gives, answer }: Route, call: Call): object | string | undefined {
  const fields = call.url.searchParams.get('$select') ?? '';
  checkShapes(call.graph, at, takes ? breaches(call.body, takes) : gives ? unknownFields(fields, gives) : []);
  const reply = answer(call as Call<never>);
  const items = typeof reply === 'object' && 'value' in reply ? reply.value : [reply];
  checkShapes(call.graph, at, gives ? breaches(items, `Collection(${gives})`) : []);
  return reply;
}

async function answer(graph: GraphStandIn, request: Request, response: Response): Promise<void> {
  const line = `${request.method} ${request.path}`;
  graph.requests.push(line);
  const caller = await graph.identify(request.get('authorization')?.replace(/^Bearer /, '') ?? '');
  if (!caller || graph.faults.revoked) throw new GraphError(401, 'InvalidAuthenticationToken');
  const match = ROUTES.find(({ pattern }) => pattern.test(line));
  if (!match) throw new GraphError(400, 'BadRequest');
  const { route, pattern } = match;
  if (!permits(caller, route.needs)) throw new GraphError(403, 'ErrorAccessDenied');

  const mailbox = route.at.includes('~') ? mailboxFor(graph, caller, request.path) : undefined;
  const load = mailbox?.load ?? { now: 0, peak: 0 };
  load.now += 1;
  load.peak = Math.max(load.peak, load.now);
  try {
    if (load.now > AT_ONCE) throw new GraphError(429, 'MailboxConcurrency');
    if (graph.faults.latency) await sleep(graph.faults.latency);
  } finally {
    load.now -= 1;
  }

  const fault = graph.faults.for(line);
  const isDone = !fault || fault === 'timeout' || fault === 'lose-reply';
  const call: Call = {
    graph,
    caller,
    get mailbox() {
      return found(mailbox);
    },
    url: new URL(request.originalUrl, `https://${request.get('host')}`),
    params: (pattern.exec(line) ?? []).slice(1).map(decodeURIComponent),
    body: request.body ?? {},
    prefer: request.get('prefer') ?? '',
    ifMatch: request.get('if-match'),
  };
  const reply = isDone ? perform(route, call) : undefined;
  if (!fault) return void response.status(route.status ?? 200).send(reply);
  const refusal = typeof fault === 'string' ? REFUSALS[fault] : fault;
  if (refusal) refuse(response, refusal);
  else request.socket.destroy();
}

export const dispatch = (graph: GraphStandIn, request: Request, response: Response): Promise<void> =>
  answer(graph, request, response).catch((error) => {
    if (!(error instanceof GraphError)) throw error;
    refuse(response, error);
  });
