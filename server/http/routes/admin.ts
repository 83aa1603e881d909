import type { adminRoutes } from '../../../core/api/admin.ts';
import { Refusal } from '../../../core/errors.ts';
import { auditPage, auditText } from '../../admin/audit-log.ts';
import { eraseUser } from '../../admin/erase.ts';
import { serverHealth } from '../../admin/health.ts';
import { setDisabled, setHold, userCalled } from '../../admin/users.ts';
import { applyPolicy, setPaused } from '../../policy/apply.ts';
import { previewPolicy } from '../../policy/preview.ts';
import { policyState } from '../../policy/text.ts';
import { done, type Handlers } from '../handler.ts';

export const adminHandlers: Handlers<typeof adminRoutes> = {
  'GET /admin/me': async () => done(),
  'GET /admin/health': (_, { radar }) => serverHealth(radar),
  'GET /admin/policy': (_, { radar }) => policyState(radar),
  'POST /admin/policy/preview': ({ body }, { radar }) => previewPolicy(radar, body.policy),
  'PUT /admin/policy': async ({ body }, admin) => ({ version: await applyPolicy(admin, body.policy, body.basedOn) }),
  'PUT /admin/pause': async ({ body }, admin) => ({ version: await setPaused(admin, body.paused) }),
  'GET /admin/audit': async ({ query }, { radar }) => ({ entries: await auditPage(radar, query, query) }),
  'GET /admin/audit/export': async ({ query }, { radar }) => {
    let text = '';
    for await (const part of auditText(radar, query, query.format)) text += part;
    return { text };
  },
  'PUT /admin/users/:id/disabled': async ({ id, body }, admin) =>
    setDisabled(admin, (await userCalled(admin.radar, id)).id, body.disabled).then(done),
  'PUT /admin/users/:id/hold': async ({ id, body }, admin) =>
    setHold(admin, (await userCalled(admin.radar, id)).id, body.reason).then(done),
  'POST /admin/users/:id/erase': async ({ id, body }, admin) => {
    const user = await userCalled(admin.radar, id);
    if (user.email !== body.email) throw new Refusal('invalid', "That is not this user's address.");
    return eraseUser(admin, user);
  },
};
