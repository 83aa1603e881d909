import type { Colleague, Connector, DirectoryPort } from '../../core/ports/connector.ts';
import type { Clock } from '../../core/time/instant.ts';
import { Calendars } from './calendars.ts';
import { Faults } from './faults.ts';
import { PostOffice } from './post-office.ts';
import { type Cast, emptyState, isInside, type LocalState } from './state.ts';

export type LocalPorts = Required<Pick<Connector, 'domains' | 'directory' | 'rooms'>> &
  ReturnType<PostOffice['portsFor']> &
  ReturnType<Calendars['portsFor']>;

function directoryOf(cast: Cast): DirectoryPort {
  const colleagues = cast.people
    .filter(({ email }) => isInside(cast, email))
    .map(({ email, name, timeZone, manager, office }): Colleague => ({ email, name, timeZone, manager, office }));
  return {
    person: async (wanted) => colleagues.find(({ email }) => email === wanted) ?? null,
    reportsOf: async (email) => colleagues.filter(({ manager }) => manager === email),
    search: async (start) =>
      colleagues.filter(({ name }) => ` ${name?.toLowerCase()}`.includes(` ${start.toLowerCase()}`)),
  };
}

/** An organisation's mail, calendars and rooms in memory, and the people outside it. */
export class LocalOrganisation {
  readonly faults = new Faults();
  readonly mail: PostOffice;
  readonly calendars: Calendars;

  constructor(
    readonly cast: Cast,
    clock: Clock,
    readonly state: LocalState = emptyState(),
  ) {
    this.mail = new PostOffice(cast, state, clock);
    this.calendars = new Calendars(cast, state);
  }

  connectorFor(owner: string): LocalPorts {
    return {
      domains: this.cast.domains,
      directory: directoryOf(this.cast),
      rooms: { list: async () => this.cast.rooms },
      ...this.mail.portsFor(owner, this.faults),
      ...this.calendars.portsFor(owner, this.faults),
    };
  }
}
