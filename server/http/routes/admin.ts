import type { adminRoutes } from '../../../core/api/admin.ts';
import { done, type Handlers } from '../handler.ts';

export const adminHandlers: Handlers<typeof adminRoutes> = {
  'GET /admin/me': async () => done(),
};
