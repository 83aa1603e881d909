import { digest } from '../../../core/digest.ts';
import { domainOf, type Identity } from '../../../core/person.ts';
import type { Connector } from '../../../core/ports/connector.ts';
import type { Clock } from '../../../core/time/instant.ts';
import type { OutgoingInvitation } from '../../formats/write-invitation.ts';
import { LocalOrganisation, type LocalPorts } from '../organisation.ts';
import { type LocalEvent, type LocalState, seriesOf, uidOf } from '../state.ts';
import type { Saved } from './saved.ts';

/** How the others hear of a change. */
export interface Messenger {
  post(invitation: OutgoingInvitation): Promise<void>;
  /** Their answers come back to Radar, so a room is not had until it accepts. */
  hearsBack?: boolean;
}

type News = Pick<OutgoingInvitation, 'method'> & Partial<OutgoingInvitation>;

const roomAskedFor = ({ room, roomResponse }: LocalEvent): string | null =>
  room ?? (roomResponse?.response === 'pending' ? roomResponse.room : null);

function invitationTo(event: LocalEvent, news: News): OutgoingInvitation {
  const { start, end, subject, organizer, attendees, sequence = 0, rrule, zone } = event;
  const identity = { uid: uidOf(event), due: seriesOf(event.id).due, sequence };
  const times = { start, end, zone, rrule: rrule || undefined };
  return { ...identity, ...times, subject, organizer, attendees, room: roomAskedFor(event), ...news };
}

/** One user's calendar, which Radar keeps itself. */
export class OwnCalendar {
  constructor(
    private readonly store: { read(): Saved; write(saved: Saved): void },
    private readonly me: Identity,
    private readonly clock: Clock,
  ) {}

  private portsOn({ state }: Saved): LocalPorts {
    const { email, name, timeZone } = this.me;
    const domains = [domainOf(email)];
    const cast = { domains, people: [{ email, name, timeZone }], rooms: [] };
    return new LocalOrganisation(cast, this.clock, state).connectorFor(email);
  }

  readonly look = (): LocalPorts => this.portsOn(this.store.read());

  /** Makes a change on a copy, which is kept only once its mail is on its way too. */
  readonly change = async <Result>(
    make: (ports: LocalPorts, state: LocalState) => Promise<Result>,
  ): Promise<Result> => {
    const saved = structuredClone(this.store.read());
    const result = await make(this.portsOn(saved), saved.state);
    this.store.write(saved);
    return result;
  };

  ports({ post, hearsBack }: Messenger): Required<Pick<Connector, 'calendar' | 'freeBusy' | 'writeCalendar'>> {
    const { look, change, me } = this;

    // The UID comes from the key, so a second try is about the same meeting, and so is one heard back from Sent.
    const uidFor = (key: string): string => digest(`${me.email} ${key}`);
    const bookedBy = (key: string, { events }: LocalState): string | null =>
      events.find((event) => event.key === key || uidOf(event) === uidFor(key))?.id ?? null;

    /** Tells of the event as it now stands. A hold concerns nobody else. */
    async function announce(id: string, { events }: LocalState, news: News, isRevision = false): Promise<void> {
      const event = events.find((one) => one.id === id);
      if (!event || event.status === 'hold') return;
      const isRequest = news.method === 'REQUEST';
      event.sequence = (event.sequence ?? 0) + Number(isRevision);
      if (hearsBack && isRequest && event.room)
        Object.assign(event, { room: null, roomResponse: { room: event.room, response: 'pending' } });
      await post(invitationTo(event, { ...(isRequest && event.wording), ...news }));
    }

    return {
      calendar: { entries: (span) => look().calendar.entries(span), get: (id) => look().calendar.get(id) },
      freeBusy: { of: (emails, span) => look().freeBusy.of(emails, span) },
      writeCalendar: {
        find: async (key) => bookedBy(key, this.store.read().state),
        create: (event, status, key) =>
          change(async ({ writeCalendar }, state) => {
            const known = bookedBy(key, state);
            if (known) return known;
            const id = uidFor(key);
            const made = await writeCalendar.create(event, status, key);
            const wording = { location: event.location, note: event.note };
            state.events = state.events.map((one) => (one.id === made ? { ...one, id, wording } : one));
            await announce(id, state, { method: 'REQUEST' });
            return id;
          }),
        move: (id, to) =>
          change(async ({ calendar, writeCalendar }, state) => {
            const before = await calendar.get(id);
            const room = before?.room ?? (before?.roomResponse?.response === 'pending' && before.roomResponse.room);
            await writeCalendar.move(id, to);
            await announce(id, state, { method: 'REQUEST' }, true);
            const dropped = before?.attendees.filter((email) => to.attendees && !to.attendees.includes(email)) ?? [];
            if (dropped.length > 0) await announce(id, state, { method: 'CANCEL', attendees: dropped, room: null });
            if (hearsBack && room && room !== to.room)
              await announce(id, state, { method: 'CANCEL', attendees: [], room });
          }),
        cancel: (id, note) =>
          change(async ({ calendar, writeCalendar }, state) => {
            const stood = (await calendar.get(id))?.status === 'confirmed';
            await writeCalendar.cancel(id, note);
            if (stood) await announce(id, state, { method: 'CANCEL', note }, true);
          }),
        hasResponded: async (id, response) => Boolean(await look().writeCalendar.hasResponded?.(id, response)),
        respond: (id, response, proposed) =>
          change(async ({ writeCalendar }, state) => {
            await writeCalendar.respond(id, response, proposed);
            const method = proposed ? 'COUNTER' : 'REPLY';
            await announce(id, state, { method, response, attendees: [me.email], room: null, ...proposed });
          }),
      },
    };
  }
}
