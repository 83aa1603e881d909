import type { Connector } from '../core/ports/connector.ts';
import type { Storage } from '../core/ports/storage.ts';
import { ImapMailboxes } from './imap/mailboxes.ts';
import type { Radar, RadarOptions } from './radar.ts';
import type { User } from './store/users.ts';

/** Gives a user no connector, or one with no ports, unless they have set this way up. */
type Way = (user: User) => Connector | undefined | Promise<Connector | undefined>;

/** The ways to a mailbox that need no Microsoft 365 tenant, best first. To add a connector, list it here. */
const waysFor = async (radar: Radar, storage: Storage): Promise<Way[]> => [
  (user) => new ImapMailboxes(radar, storage).connectorFor(user),
  (await import('../connectors/local/imported/index.ts')).importedConnectors(storage, radar.clock),
];

/** Connects each user by the first way that offers them anything. */
export function chooseConnectors(radar: Radar, storage: Storage): RadarOptions['connect'] {
  let ways: Promise<Way[]> | undefined;
  return async (user) => {
    // Loaded when first needed, which keeps the start quick.
    ways ??= waysFor(radar, storage);
    for (const way of await ways) {
      const connector = await way(user);
      if (connector && Object.keys(connector).length > 0) return connector;
    }
    return {};
  };
}
