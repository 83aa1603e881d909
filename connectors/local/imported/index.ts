import type { Identity } from '../../../core/person.ts';
import type { Connector, WriteCalendarPort, WriteMailPort } from '../../../core/ports/connector.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import type { Storage } from '../../../core/ports/storage.ts';
import type { Clock } from '../../../core/time/instant.ts';
import type { OutgoingInvitation } from '../../formats/write-invitation.ts';
import { LocalOrganisation, type LocalPorts } from '../organisation.ts';
import { type LocalState, seriesOf, uidOf } from '../state.ts';
import { OUTBOX, Outbox } from './outbox.ts';
import { knownTime, type Saved, SavedCalendar } from './saved.ts';

export { findCalendars } from '../../files/calendars.ts';
export { loadCalendars } from './load.ts';

/** Makes a change on a copy, which is kept only once its files are in the outbox too. */
type Change = <Result>(make: (ports: LocalPorts, state: LocalState) => Promise<Result>) => Promise<Result>;

function mailPort(look: () => LocalPorts, change: Change, outbox: Outbox, clock: Clock): WriteMailPort {
  return {
    findDraft: (key) => look().writeMail.findDraft(key),
    wasSent: (id) => look().writeMail.wasSent(id),
    saveDraft: (mail, key, parent) =>
      change(async ({ writeMail }) => {
        const draft = await writeMail.saveDraft(mail, key, parent);
        const { to, cc, subject, text, html } = mail;
        const ids = { messageId: draft.messageId, inReplyTo: parent?.messageId };
        await outbox.saveMail({ to, cc, subject, text, html, ...ids }, key, clock());
        return draft;
      }),
    discardDraft: (id) =>
      change(async ({ writeMail }, { written }) => {
        const draft = written.find((one) => one.id === id && !one.sent);
        if (draft) outbox.removeMail(draft.mail.subject, draft.key, draft.at);
        await writeMail.discardDraft(id);
      }),
    send: (id) => change(({ writeMail }) => writeMail.send(id)),
  };
}

function calendarPort(
  look: () => LocalPorts,
  change: Change,
  outbox: Outbox,
  clock: Clock,
  me: string,
): WriteCalendarPort {
  /** Writes out the event as it now stands. A hold concerns nobody else. */
  async function announce(
    id: string,
    { events }: LocalState,
    news: Pick<OutgoingInvitation, 'method'> & Partial<OutgoingInvitation>,
    isRevision = false,
  ): Promise<void> {
    const event = events.find((one) => one.id === id);
    if (!event || event.status === 'hold') return;
    event.sequence = (event.sequence ?? 0) + Number(isRevision);
    const { start, end, subject, organizer, attendees, room, sequence, rrule, zone } = event;
    const identity = {
      uid: uidOf(event),
      due: seriesOf(id).due,
      sequence,
      series: rrule ? { rrule, zone } : undefined,
    };
    await outbox.saveInvitation({ ...identity, start, end, subject, organizer, attendees, room, ...news }, clock());
  }

  return {
    find: (key) => look().writeCalendar.find(key),
    create: (event, status, key) =>
      change(async ({ writeCalendar }, state) => {
        const id = await writeCalendar.create(event, status, key);
        await announce(id, state, { method: 'REQUEST', location: event.location, note: event.note });
        return id;
      }),
    move: (id, to) =>
      change(async ({ writeCalendar }, state) => {
        await writeCalendar.move(id, to);
        await announce(id, state, { method: 'REQUEST' }, true);
      }),
    cancel: (id, note) =>
      change(async ({ calendar, writeCalendar }, state) => {
        const stood = (await calendar.get(id))?.status === 'confirmed';
        await writeCalendar.cancel(id, note);
        if (stood) await announce(id, state, { method: 'CANCEL', note }, true);
      }),
    respond: (id, response, proposed) =>
      change(async ({ writeCalendar }, state) => {
        await writeCalendar.respond(id, response, proposed);
        const method = proposed ? 'COUNTER' : 'REPLY';
        await announce(id, state, { method, response, attendees: [me], room: null, ...proposed });
      }),
  };
}

function connectorOn(store: SavedCalendar, storage: Storage, me: Identity, clock: Clock): Connector {
  const { email, name, timeZone } = me;
  const cast = { domains: [email.slice(email.lastIndexOf('@') + 1)], people: [{ email, name, timeZone }], rooms: [] };
  const portsOn = ({ state }: Saved): LocalPorts => new LocalOrganisation(cast, clock, state).connectorFor(email);
  function current(): Saved {
    const saved = store.read();
    if (!saved) throw new PortFailure('rejected', 'Your calendar is no longer loaded.');
    return saved;
  }
  const look = (): LocalPorts => portsOn(current());
  const change: Change = async (make) => {
    const saved = structuredClone(current());
    const result = await make(portsOn(saved), saved.state);
    store.write(saved);
    return result;
  };
  const outbox = new Outbox(storage, me);
  return {
    outbox: storage.pathOf(OUTBOX),
    calendar: { entries: (span) => look().calendar.entries(span), get: (id) => look().calendar.get(id) },
    freeBusy: { of: (emails, span) => look().freeBusy.of(emails, span) },
    writeMail: mailPort(look, change, outbox, clock),
    writeCalendar: calendarPort(look, change, outbox, clock, email),
  };
}

/** Connects each user to the calendar that they loaded from files. Without one that reaches today, there are no ports. */
export function importedConnectors(storage: Storage, clock: Clock): (user: Identity & { id: string }) => Connector {
  const stores = new Map<string, SavedCalendar>();
  return (user) => {
    const store = stores.get(user.id) ?? new SavedCalendar(storage, user.id);
    stores.set(user.id, store);
    const saved = store.read();
    const known = saved && knownTime(saved).some(({ end }) => end > clock());
    return known ? connectorOn(store, storage, user, clock) : {};
  };
}
