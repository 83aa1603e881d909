import { parseInvitation } from '../../../connectors/formats/invitation.ts';
import { parseCalendarPart } from '../../../connectors/formats/mime.ts';
import { writeInvitation } from '../../../connectors/formats/write-invitation.ts';
import { LocalOrganisation } from '../../../connectors/local/organisation.ts';
import type { Connector } from '../../../core/ports/connector.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { DOVECOT, DRAFTS, openPostOffice } from '../../imap/servers.ts';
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
  deliver(subject: string, text?: string): unknown;
  roomsAnswer(): unknown;
  /** Ada's drafts, by subject. */
  drafts(): string[] | Promise<string[]>;
  editDraft(id: string): unknown;
}

/** The same, for a connector that can label mail. */
export interface LabelWorld extends World {
  /** How it spells the type `record-update`. */
  recordUpdate: string;
  categoriesOf(source: string): string[] | Promise<string[]>;
  addCategory(source: string, name: string): unknown;
}

/** And for one that can mirror tasks too. */
export interface MirrorWorld extends LabelWorld {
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
    recordUpdate: 'Radar: Record update',
    addCategory: (source, name) => ada.messages.get(source).message.categories.push(name),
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

/** An invitation reaches the calendar when its mail is read, which the server does by itself. */
function readingFirst(connector: Connector): Connector {
  const read = follower(connector);
  const { entries, get } = connector.calendar;
  return {
    ...connector,
    calendar: { entries: (span) => read().then(() => entries(span)), get: (id) => read().then(() => get(id)) },
  };
}

async function imapWorld(): Promise<LabelWorld> {
  const { ada, addPerson, taken } = await openPostOffice();
  const bo = await addPerson({ email: BO, name: 'Bo Tran', timeZone: 'America/New_York' });
  const bookings = new Map();
  async function answerAs(room: string, ics: string) {
    const asked = parseInvitation(ics);
    bookings.delete(`${room} ${asked.uid}`);
    if (asked.method !== 'request') return;
    const isTaken = [...bookings].some(([key, span]) => key.startsWith(room) && overlaps(span, asked));
    if (!isTaken) bookings.set(`${room} ${asked.uid}`, asked);
    const [sequence, response] = [Number(/SEQUENCE:(\d+)/.exec(ics)[1]), isTaken ? 'declined' : 'accepted'];
    const content = writeInvitation({ ...asked, method: 'REPLY', attendees: [room], sequence, response }, NOW);
    await (asked.organizer === ADA ? ada : bo).receive({ from: room, icalEvent: { method: 'REPLY', content } });
  }
  return {
    ada: readingFirst(ada.connect()),
    bo: readingFirst(bo.connect()),
    deliver: (subject, text) => ada.receive({ subject, text }),
    async roomsAnswer() {
      for (const { to, mime } of taken.splice(0))
        for (const room of to.filter((address) => [OAK, ELM].includes(address)))
          await answerAs(room, await parseCalendarPart(Buffer.from(mime)));
    },
    drafts: () => ada.subjectsIn(DRAFTS),
    async editDraft(messageId) {
      await ada.client.mailboxOpen(DRAFTS);
      const [{ uid, source }] = await ada.client.fetchAll({ header: { 'message-id': messageId } }, { source: true });
      await ada.put(`${source}My own words\r\n`, DRAFTS);
      await ada.client.messageDelete([uid], { uid: true });
    },
    recordUpdate: 'radar-record-update',
    categoriesOf: async () => (await ada.list('INBOX'))[0].flags.sort(),
    addCategory: (_, name) => ada.list('INBOX').then(() => ada.client.messageFlagsAdd('1', [name])),
  };
}

type Named<Kind> = [string, () => Promise<Kind>][];

const IMAP: Named<LabelWorld> = DOVECOT ? [['IMAP', imapWorld]] : [];
export const MIRROR_WORLDS: Named<MirrorWorld> = [['Graph', graphWorld]];
export const LABEL_WORLDS: Named<LabelWorld> = [...MIRROR_WORLDS, ...IMAP];
/** Those that know of colleagues and rooms. */
export const ORGANISATIONS: Named<World> = [...MIRROR_WORLDS, ['local', localWorld]];
export const WORLDS: Named<World> = [...ORGANISATIONS, ...IMAP];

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
