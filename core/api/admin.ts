import { z } from 'zod';
import type { RouteTable } from './route.ts';

// Every route under `/admin` is for admins alone, and its handler is given no user's space.

export const adminRoutes = {
  'GET /admin/me': { summary: 'Whether the caller is an admin: anyone else is refused', reply: z.object({}) },
} as const satisfies RouteTable;
