import { Router } from 'express';
import type { Radar } from '../radar.ts';

/** For a supervisor and a load balancer. Only readiness asks the database, since a restart would not bring it back. */
export const probes = ({ store }: Radar, stopping: AbortSignal): Router =>
  Router()
    .get('/healthz', (_, response) => response.set('Cache-Control', 'no-store').json({ ok: true }))
    .get('/readyz', async (_, response) => {
      const cause = stopping.aborted ? 'stopping' : (await store.vitals.answers()) ? undefined : 'database';
      response
        .status(cause ? 503 : 200)
        .set('Cache-Control', 'no-store')
        .json({ ok: !cause, cause });
    });
