import { z } from 'zod';
import type { RouteTable } from './route.ts';

const signIn = z.discriminatedUnion('way', [
  /** The token is in the address that Radar printed. */
  z.object({ way: z.literal('token') }),
  /** A short-lived code is exchanged for a token. */
  z.object({ way: z.literal('pairing') }),
  /** The page gets an access token for `scope` from Microsoft Entra. */
  z.object({ way: z.literal('entra'), clientId: z.string(), authority: z.string(), scope: z.string() }),
]);
export type SignIn = z.infer<typeof signIn>;

/** These need no token. */
export const signInRoutes = {
  'GET /sign-in': { summary: 'How a page gets its token on this server', reply: signIn },
} as const satisfies RouteTable;
