import type { Connector } from '../../core/ports/connector.ts';
import type { GraphOptions } from './client.ts';

export type { GraphOptions } from './client.ts';
export { allows, FEATURES, type Feature, type FeatureName } from './permissions.ts';

/** One Microsoft 365 mailbox. A port is offered only when its permission is held. */
export function graphConnector(_options: GraphOptions): Connector {
  return {};
}
