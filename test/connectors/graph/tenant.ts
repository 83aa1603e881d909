import { expect, onTestFinished } from 'vitest';
import { graphConnector } from '../../../connectors/graph/index.ts';
import { ALL_PERMISSIONS } from '../../../testing/stand-in/graph/access.ts';
import { startStandIn } from '../../../testing/stand-in/server.ts';

export const NOW = '2027-03-04T14:00:00.000Z';
export const SINCE = '2027-02-18T14:00:00.000Z';

export const ADA = { email: 'ada@corp.example', name: 'Ada Quill', timeZone: 'GMT Standard Time' };
export const BO = { email: 'bo@corp.example', name: 'Bo Tran', timeZone: 'Eastern Standard Time', manager: ADA.email };

/** The stand-in with two colleagues, and Ada's connector. A breach of Graph's schema fails the test. */
export async function openTenant(clock = () => NOW) {
  const standIn = await startStandIn({ clock });
  const { graph } = standIn;
  onTestFinished(async () => {
    await standIn.close();
    expect(graph.breaches).toEqual([]);
  });
  const connect = (mailbox, { granted = ALL_PERMISSIONS, ...options } = {}) => {
    const token = graph.tokenFor(mailbox, granted);
    return graphConnector({ baseUrl: standIn.url, mailbox: 'me', getToken: async () => token, granted, ...options });
  };
  const [ada, bo] = [graph.addUser({ ...ADA }), graph.addUser({ ...BO })];
  const requests = (pattern) => graph.requests.filter((request) => pattern.test(request));
  return { url: standIn.url, graph, ada, bo, connect, requests, connector: connect(ada) };
}
