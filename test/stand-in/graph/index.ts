import { Router } from 'express';
import type { Identify } from './access.ts';

export class GraphStandIn {
  readonly router = Router();
  identify: Identify = () => null;

  constructor(readonly clock: () => string) {}
}
