import type { Connector, ReadMailPort } from '../../core/ports/connector.ts';
import { booking } from './booking.ts';
import { calendar } from './calendar.ts';
import { Graph, type GraphOptions } from './client.ts';
import { directory } from './directory.ts';
import { drafts } from './drafts.ts';
import { freeBusy } from './free-busy.ts';
import { labels } from './labels.ts';
import { latestMail } from './latest-mail.ts';
import { mailChanges } from './mail-changes.ts';
import { fetchOpenMail } from './open-mail.ts';
import { rooms } from './rooms.ts';
import { todo } from './todo.ts';

export type { GraphOptions } from './client.ts';
export { FEATURES, type Feature, type FeatureName } from './permissions.ts';

const POLL_EVERY = 30_000;

const readMail = (graph: Graph): ReadMailPort => ({
  changes: (cursor, since, held) => mailChanges(graph, cursor, since, held),
  latest: (cursor, since, held) => latestMail(graph, cursor, since, held),
  fetch: (open, cursor, held) => fetchOpenMail(graph, open, cursor, held),
});

/** One Microsoft 365 mailbox. A port is offered only when its permission is held. */
export function graphConnector(options: GraphOptions): Connector {
  const graph = new Graph(options);
  return {
    pollEvery: POLL_EVERY,
    ...(graph.may('readMail') && { readMail: readMail(graph) }),
    ...(graph.may('writeMail') && { writeMail: drafts(graph), labels: labels(graph) }),
    ...(graph.may('calendar') && { calendar: calendar(graph), freeBusy: freeBusy(graph) }),
    ...(graph.may('writeCalendar') && { writeCalendar: booking(graph) }),
    ...(graph.may('directory') && { directory: directory(graph) }),
    ...(graph.may('rooms') && { rooms: rooms(graph) }),
    ...(graph.may('todo') && { todo: todo(graph) }),
  };
}
