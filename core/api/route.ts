import type { z } from 'zod';

/** One route of the API. The server validates with it, the pages take their types from it, and OpenAPI is made of it. */
export interface Route {
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** For a body that may be larger than 1 MB, such as `8mb`. */
  bodyLimit?: string;
  reply: z.ZodType;
}

/** Keyed by method and path under `/api/v1`, as in `GET /tasks/:id`. */
export type RouteTable = Record<`${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`, Route>;

/** The body of every reply with a status of 400 or more. */
export interface ApiError {
  error: { code: string; message: string };
}
