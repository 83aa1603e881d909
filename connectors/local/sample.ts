import type { Connector } from '../../core/ports/connector.ts';
import type { Storage } from '../../core/ports/storage.ts';
import type { Clock, Instant } from '../../core/time/instant.ts';
import { inZone, type Zone } from '../../core/time/local-time.ts';
import { LocalOrganisation } from './organisation.ts';
import { fillCalendars } from './sample-calendars.ts';
import { SAMPLE_CAST, SAMPLE_DOMAIN, SAMPLE_ROOMS, SAMPLE_USER, type SamplePerson } from './sample-cast.ts';
import { newestDay, sampleMail } from './sample-mail.ts';
import type { Cast, LocalState } from './state.ts';

const FILE = 'organisation.json';

interface Saved {
  made: Instant;
  zone: Zone;
  state: LocalState;
}

const BRANCH_ZONES = [
  ...['Anchorage', 'Los_Angeles', 'Denver', 'Chicago', 'New_York', 'Halifax', 'Sao_Paulo'].map((at) => `America/${at}`),
  ...['London', 'Berlin', 'Helsinki', 'Istanbul'].map((at) => `Europe/${at}`),
  ...['Dubai', 'Karachi', 'Dhaka', 'Bangkok', 'Singapore', 'Tokyo'].map((at) => `Asia/${at}`),
  ...['Australia/Brisbane', 'Pacific/Noumea', 'Pacific/Auckland', 'Pacific/Honolulu'],
];

/** A zone that is not the user's, and yet so near that they share most of a working day. */
function zoneNextTo(zone: Zone, now: Instant): Zone {
  const offsetOf = (one: Zone): number => inZone(now, one).offsetNanoseconds;
  const distance = (other: Zone): number => Math.abs(offsetOf(other) - offsetOf(zone));
  return BRANCH_ZONES.filter(distance).reduce((best, other) => (distance(other) <= distance(best) ? other : best));
}

function castIn(zone: Zone, now: Instant): Cast {
  const callum = { ...SAMPLE_CAST.callum, timeZone: zoneNextTo(zone, now) };
  const people = Object.values<SamplePerson>({ ...SAMPLE_CAST, callum });
  return {
    domains: [SAMPLE_DOMAIN],
    people: people.map((person) => ({ timeZone: zone, office: SAMPLE_ROOMS.kiln.building, ...person })),
    rooms: Object.values(SAMPLE_ROOMS),
  };
}

/** An invented organisation, dated from the moment at which it is made. */
export interface Sample {
  cast(zone: Zone, made: Instant): Cast;
  fill(organisation: LocalOrganisation, made: Instant, zone: Zone): void;
  /** The user's registers as CSV, by name. */
  registers?(made: Instant, zone: Zone): Record<string, string>;
}

export const EVERYDAY: Sample = {
  cast: castIn,
  fill({ mail, calendars }, made, zone) {
    for (const { message } of sampleMail(made, zone)) mail.deliver(message);
    fillCalendars(calendars, newestDay(made, zone), zone);
  },
};

function savedIn(storage: Storage): Saved | undefined {
  try {
    return JSON.parse(storage.read(FILE) ?? '');
  } catch {
    return undefined;
  }
}

/** The sample is dated from the day that it was made, in one zone. Any other day or zone needs a new one. */
export function isFreshSample(storage: Storage, now: Instant, zone: Zone): boolean {
  const saved = savedIn(storage);
  return saved?.zone === zone && inZone(saved.made, zone).toPlainDate().equals(inZone(now, zone).toPlainDate());
}

/** The port, with `after` run behind each of its calls. */
function followedBy<Port extends object>(port: Port, after: () => Promise<void>): Port {
  const calls = Object.entries(port).map(([name, call]) => [
    name,
    (...given: unknown[]) => call(...given).finally(after),
  ]);
  return Object.fromEntries(calls);
}

/** The sample user's connector. The organisation is made or picked up from `storage`, and saved at each change. */
export function sampleConnector(
  storage: Storage,
  clock: Clock,
  zone: Zone,
  onChange: () => Promise<void>,
  sample: Sample = EVERYDAY,
): Connector {
  const saved = savedIn(storage);
  const made = saved?.made ?? clock();
  const organisation = new LocalOrganisation(sample.cast(zone, made), clock, saved?.state);
  const { mail, state } = organisation;
  const save = (): void => storage.write(FILE, JSON.stringify({ made, zone, state } satisfies Saved));
  if (!saved) {
    sample.fill(organisation, made, zone);
    save();
  }

  let savedRevision = state.revision;
  async function keep(): Promise<void> {
    if (state.revision === savedRevision) return;
    save();
    savedRevision = state.revision;
    await onChange();
  }

  const { writeMail, writeCalendar, ...reading } = organisation.connectorFor(SAMPLE_USER.email);
  return {
    ...reading,
    writeMail: followedBy(writeMail, keep),
    writeCalendar: followedBy(writeCalendar, keep),
    play: {
      async replyAs(from, messageId, text) {
        mail.replyToAll(from, text, messageId);
        await keep();
      },
    },
  };
}
