import { json, Router } from 'express';
import { type PairingRequest, pairingRoutes } from '../../core/api/outlook.ts';
import { Refusal } from '../../core/errors.ts';
import { validate } from '../../core/validate.ts';

export type Pair = (request: PairingRequest) => Promise<{ token: string }>;

export const pairingRoute = (pair?: Pair): Router =>
  Router().post('/pair', json({ limit: '4kb' }), async ({ body }, response) => {
    if (!pair) throw new Refusal('not-found', 'This Radar does not pair by code. "radar outlook" does.');
    response.set('Cache-Control', 'no-store').json(await pair(validate(pairingRoutes['POST /pair'].body, body)));
  });
