import type { ErrorRequestHandler, RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { ApiError } from '../../core/api/route.ts';
import { Refusal } from '../../core/errors.ts';
import { loggable } from '../log.ts';
import { Challenge } from './challenge.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/** Stops other sites from reaching the server through the user's browser, by DNS rebinding or by a cross-site request. */
export function checkHostAndOrigin(publicUrl?: URL): RequestHandler {
  return (request, _, next) => {
    const host = parseUrl(`http://${request.get('host')}`);
    if (!host || ![...LOOPBACK, publicUrl?.hostname].includes(host.hostname)) {
      throw new Refusal('forbidden', 'Radar does not answer under this host name. Start it with --public-url.');
    }
    const origin = request.get('origin');
    if (origin !== undefined && origin !== publicUrl?.origin && parseUrl(origin)?.host !== host.host) {
      throw new Refusal('forbidden', 'Requests from other sites are refused.');
    }
    next();
  };
}

const STATUS: Record<Refusal['code'], number> = {
  invalid: 400,
  unauthorised: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-many': 429,
  unavailable: 503,
};

/** Express marks a request that it could not parse with a 4xx status. */
const parseFailure = (error: unknown): number | undefined =>
  error instanceof Error && 'status' in error && Number(error.status) < 500 ? Number(error.status) : undefined;

export function replyWithError(log: Logger): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const send = (status: number, code: string, message: string): void => {
      response.status(status).json({ error: { code, message } } satisfies ApiError);
    };
    if (error instanceof Challenge) response.set('WWW-Authenticate', error.header);
    if (error instanceof Refusal) return send(STATUS[error.code], error.code, error.message);
    const status = parseFailure(error);
    if (status)
      return send(
        status,
        'invalid',
        status === 413 ? 'The request is too large.' : 'The address or the JSON body is malformed.',
      );
    log.error(loggable(error), 'A request failed');
    send(500, 'failed', "Radar failed. The server's log says where.");
  };
}
