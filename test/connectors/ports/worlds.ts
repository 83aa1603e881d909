import { LocalOrganisation } from '../../../connectors/local/organisation.ts';
import type { Connector } from '../../../core/ports/connector.ts';
import { NOW, openTenant, SINCE } from '../graph/tenant.ts';

export { NOW } from '../graph/tenant.ts';

export const [ADA, BO, OAK, ELM] = ['ada', 'bo', 'oak', 'elm'].map((name) => `${name}@corp.example`);

/**
 * What the suites need of a connector's surroundings. Ada Quill works 09:00 to 17:00 in London, and manages Bo Tran,
 * who does so in New York. Oak, for 8 in the North building, and Elm are rooms. It is 4 March 2027.
 */
export interface World {
  ada: Connector;
  bo: Connector;
  /** A mail from Bo comes into Ada's inbox. */
  deliver(subject: string, text?: string): void;
  roomsAnswer(): void;
  /** Ada's drafts, by subject. */
  drafts(): string[];
  editDraft(id: string): void;
}

/** The same, for a connector that can mirror tasks. */
export interface MirrorWorld extends World {
  /** The list itself, which the test may add to as Ada would. */
  categoriesOf(source: string): string[];
  todoTitles(): string[];
  tick(title: string, done: boolean): void;
}

async function graphWorld(): Promise<MirrorWorld> {
  const { graph, ada, bo, connect } = await openTenant();
  graph.addRoom({ emailAddress: OAK, displayName: 'Oak', building: 'North', capacity: 8 });
  graph.addRoom({ emailAddress: ELM, displayName: 'Elm' });
  return {
    ada: connect(ada),
    bo: connect(bo),
    deliver: (subject, text) => ada.receive({ from: bo.address, subject, text }),
    roomsAnswer: () => graph.roomsAnswer(),
    drafts: () => ada.in('drafts').map(({ message }) => message.subject),
    editDraft: (id) => ada.edit(ada.messages.get(id), { body: { contentType: 'text', content: 'My own words' } }),
    categoriesOf: (source) => ada.messages.get(source).message.categories,
    todoTitles: () => ada.todo.items.map(({ title }) => title),
    tick: (title, done) =>
      ada.todo.tick(
        ada.todo.items.find((item) => item.title === title),
        done,
      ),
  };
}

async function localWorld(): Promise<World> {
  const people = [
    { email: ADA, name: 'Ada Quill', timeZone: 'Europe/London' },
    { email: BO, name: 'Bo Tran', timeZone: 'America/New_York', manager: ADA },
  ];
  const rooms = [
    { email: OAK, name: 'Oak', building: 'North', capacity: 8 },
    { email: ELM, name: 'Elm' },
  ];
  const organisation = new LocalOrganisation({ domains: ['corp.example'], people, rooms }, () => NOW);
  const { mail, state } = organisation;
  return {
    ada: organisation.connectorFor(ADA),
    bo: organisation.connectorFor(BO),
    deliver: (subject, text = '') => mail.post({ from: BO, to: [ADA], subject, text }),
    // Its rooms have answered already.
    roomsAnswer: () => {},
    drafts: () => state.written.filter(({ owner, sent }) => owner === ADA && !sent).map((draft) => draft.mail.subject),
    editDraft: (id) => {
      state.written.find((draft) => draft.id === id).message.text = 'My own words';
    },
  };
}

export const MIRROR_WORLDS: [string, () => Promise<MirrorWorld>][] = [['Graph', graphWorld]];
export const WORLDS: [string, () => Promise<World>][] = [...MIRROR_WORLDS, ['local', localWorld]];

/** Reads a mailbox as the server does: each call gives all that is new since the last. */
export function follower({ readMail }: Connector) {
  const places = new Map();
  const held = {
    has: async (source) => places.has(source),
    sourcesIn: async (place) => [...places.keys()].filter((source) => places.get(source) === place),
  };
  let cursor = null;
  return async () => {
    const news = { arrived: [], states: [] };
    for (let more = true; more; ) {
      const page = await readMail.changes(cursor, SINCE, held);
      ({ cursor, more } = page);
      news.arrived.push(...page.arrived);
      news.states.push(...(page.states ?? []));
      for (const { source, at } of page.states ?? []) places.set(source, at?.place);
    }
    return news;
  };
}

/** Hours of a day of March 2027, in UTC. */
export const march = (day: number, from: number, until = from + 1) => ({
  start: new Date(Date.UTC(2027, 2, day, 0, from * 60)).toISOString(),
  end: new Date(Date.UTC(2027, 2, day, 0, until * 60)).toISOString(),
});

export const meeting = (span, fields = {}) => ({
  ...span,
  subject: 'Review',
  zone: 'Europe/London',
  attendees: [],
  ...fields,
});
