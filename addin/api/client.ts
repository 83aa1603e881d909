import type { BodyOf, QueryOf, ReplyOf, RouteName } from '../../core/api/index.ts';
import type { ApiError } from '../../core/api/route.ts';

/** Exactly the parts that this route takes. */
export type Call<Name extends RouteName> = (Name extends `${string}:id${string}` ? { id: string } : { id?: never }) &
  (BodyOf<Name> extends object ? { body: BodyOf<Name> } : { body?: never }) & { query?: QueryOf<Name> };

export type Api = <Name extends RouteName>(
  name: Name,
  call: Call<Name>,
  signal?: AbortSignal,
) => Promise<ReplyOf<Name>>;

/** Fetches a path under `/api/v1` as the user. Anything but success throws `RequestFailed`. */
export type Send = (path: string, init?: RequestInit) => Promise<Response>;

export class RequestFailed extends Error {
  /** 0 when the server did not answer. */
  readonly status: number;
  /** `WWW-Authenticate`, when the server objects to the token that it was sent. */
  readonly challenge: string | null;

  constructor(status: number, message: string, challenge: string | null = null) {
    super(message);
    this.status = status;
    this.challenge = challenge;
  }

  /** What Conditional Access wants of the next token. */
  get claims(): string | undefined {
    const encoded = /claims="([\w+/=]+)"/.exec(this.challenge ?? '')?.[1];
    return encoded && atob(encoded);
  }
}

export const failedWith = (error: unknown, status: number): error is RequestFailed =>
  error instanceof RequestFailed && error.status === status;

export function sender(origin: string, token: () => Promise<string | null>): Send {
  return async (path, init) => {
    const headers = { ...init?.headers, authorization: `Bearer ${(await token()) ?? ''}` };
    const response = await fetch(`${origin}/api/v1${path}`, { ...init, headers }).catch(() => {
      throw new RequestFailed(0, 'Radar is not answering. Check that it is running, then try again.');
    });
    if (response.ok) return response;
    // A proxy in between may answer with something other than our JSON.
    const refusal: Partial<ApiError> | null = await response.json().catch(() => null);
    throw new RequestFailed(
      response.status,
      refusal?.error?.message ?? `Radar answered with error ${response.status}.`,
      response.headers.get('www-authenticate'),
    );
  };
}

export function createApi(send: Send): Api {
  return async (name, { id = '', query, body }, signal) => {
    const [method, pattern = ''] = name.split(' ');
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(query ?? {})) {
      if (value !== undefined && value !== '') search.set(key, String(value));
    }
    const path = pattern.replace(':id', encodeURIComponent(id)) + (search.size > 0 ? `?${search}` : '');
    const content = body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
    return (await send(path, { method, signal, ...content })).json();
  };
}
