import type { ErrorRequestHandler, RequestHandler } from 'express';
import type { ApiError } from '../../core/api/route.ts';
import { Refusal } from '../../core/errors.ts';
import { loggable } from '../log.ts';
import type { Radar } from '../radar.ts';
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

/** Seconds, for a refusal that knows no better. */
const RETRY_AFTER = '5';

/** Express marks a request that it could not parse with a 4xx status. */
function parseFailure(error: unknown): { status: number; message: string } | undefined {
  if (!(error instanceof Error && 'status' in error && Number(error.status) < 500)) return undefined;
  const message =
    'limit' in error
      ? `The request is too large. The limit is ${Number(error.limit).toLocaleString('en')} bytes.`
      : 'The address or the JSON body is malformed.';
  return { status: Number(error.status), message };
}

export function replyWithError({ log, store }: Radar): ErrorRequestHandler {
  return async (error, _request, response, _next) => {
    const send = (status: number, code: string, message: string): void => {
      if (response.headersSent) return void response.destroy();
      if ((status === 429 || status === 503) && !response.get('Retry-After')) response.set('Retry-After', RETRY_AFTER);
      response.status(status).json({ error: { code, message } } satisfies ApiError);
    };
    if (error instanceof Challenge) response.set('WWW-Authenticate', error.header);
    if (error instanceof Refusal) return send(STATUS[error.code], error.code, error.message);
    const malformed = parseFailure(error);
    if (malformed) return send(malformed.status, 'invalid', malformed.message);
    const outage = await store.vitals.outageBehind(error);
    log.error(loggable(error), outage ?? 'A request failed');
    if (outage) return send(503, 'unavailable', `${outage} Try again shortly.`);
    send(500, 'failed', "Radar failed. The server's log says where.");
  };
}
