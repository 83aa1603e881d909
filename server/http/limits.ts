import { hash } from 'node:crypto';
import type { ErrorRequestHandler, Request, RequestHandler, Response } from 'express';
import { ipKeyGenerator, rateLimit } from 'express-rate-limit';
import { Refusal } from '../../core/errors.ts';
import { MINUTE } from '../../core/time/instant.ts';

/** Each process counts for itself. */
export interface LimitOptions {
  /** Requests a minute for each user. A tenth of it goes for each address without a valid token, and 0 lifts both. */
  rateLimit?: number;
  /** Open change streams, of all users together. */
  maxStreams?: number;
}

/** A hundred a second: a page asks several things for each message shown, and again at each change. */
const PER_USER = 6000;
const STREAMS = 5000;
const STREAMS_PER_USER = 20;

function perMinute(limit: number, keyGenerator: (request: Request, response: Response) => string): RequestHandler {
  if (limit === 0) return (_request, _response, next) => next();
  return rateLimit({
    windowMs: MINUTE,
    limit,
    keyGenerator,
    standardHeaders: 'draft-7',
    legacyHeaders: false,
    handler: (_, response, next) =>
      next(new Refusal('too-many', `Too many requests. Try again in ${response.get('Retry-After')} s.`)),
  });
}

/** Some proxies add the caller's port, which is new for each connection. IPv6 counts by network. */
const addressOf = ({ ip = '' }: Request): string => ipKeyGenerator(ip.replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, '$1$2'));

function capStreams(most: number): RequestHandler {
  const ofUser = new Map<string, number>();
  let total = 0;
  const change = (userId: string, by: number): void => {
    const open = (ofUser.get(userId) ?? 0) + by;
    if (open > 0) ofUser.set(userId, open);
    else ofUser.delete(userId);
    total += by;
  };
  return (_, response, next) => {
    // The caller may have left while their token was checked, and then no 'close' would come.
    if (response.closed) return;
    const { userId } = response.locals.space;
    if ((ofUser.get(userId) ?? 0) >= STREAMS_PER_USER)
      throw new Refusal('too-many', `Radar is open in ${STREAMS_PER_USER} of your windows already. Close one.`);
    if (total >= most)
      throw new Refusal('unavailable', 'This server has as many open pages as it can keep up to date.');
    change(userId, 1);
    response.once('close', () => change(userId, -1));
    next();
  };
}

export interface Limits {
  /** For a route that needs no token. */
  byAddress: RequestHandler;
  /** Counts a caller only once their token is refused, so that they cannot shut out a user at the same address. */
  turnedAway: ErrorRequestHandler;
  byCaller: RequestHandler;
  streams: RequestHandler;
}

export function limits({ rateLimit: perUser = PER_USER, maxStreams = STREAMS }: LimitOptions): Limits {
  const byAddress = perMinute(Math.ceil(perUser / 10), addressOf);
  const byRefusal: Partial<Record<Refusal['code'], RequestHandler>> = {
    unauthorised: byAddress,
    // The token is valid, but may stand for no user of Radar.
    forbidden: perMinute(perUser, (request) => hash('sha256', request.get('authorization') ?? '')),
  };
  return {
    byAddress,
    turnedAway: (error, request, response, next) => {
      const limit = error instanceof Refusal ? byRefusal[error.code] : undefined;
      return limit ? limit(request, response, (tooMany) => next(tooMany ?? error)) : next(error);
    },
    byCaller: perMinute(perUser, (_, { locals }) => locals.space?.userId ?? `admin ${locals.admin.actor}`),
    streams: capStreams(maxStreams),
  };
}
