import { stringify } from 'csv-stringify/sync';
import type { Temporal } from 'temporal-polyfill';
import { type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { instantOf, inZone, type Zone } from '../../core/time/local-time.ts';
import { compose } from './compose.ts';
import type { Sample } from './sample.ts';
import { SAMPLE_CAST, SAMPLE_DOMAIN, SAMPLE_USER, type SamplePerson } from './sample-cast.ts';
import { personIn } from './state.ts';

// The second sample: Tidewell's two days for installers lose a building about a week ahead. All of it is invented.

const at = (mailbox: string): string => `${mailbox.toLowerCase()}@${SAMPLE_DOMAIN}`;
const ESTATES = { name: 'Tidewell Estates', email: at('estates') };

const ROOMS = [
  { name: 'Beacon', building: 'Harbour', capacity: 200, features: ['projector', 'recording'] },
  { name: 'Anchor', building: 'Harbour', capacity: 60, features: ['projector'] },
  { name: 'Gallery', building: 'Mill', capacity: 120, features: ['projector', 'recording'] },
  { name: 'Loom', building: 'Mill', capacity: 60, features: ['projector'] },
  { name: 'Spindle', building: 'Mill', capacity: 40, features: [] },
].map((room) => ({ ...room, email: at(room.name) }));

const SPEAKERS = [
  ['Aoife Marlowe', 'Marlowe Heating'],
  ['Bastian Okoro', 'Northfold Homes'],
  ['Carys Devlin', 'Fenwater College'],
  ['Dario Lindqvist', 'Gridline Networks'],
  ['Esme Takeda', 'Quietwell Acoustics'],
  ['Florin Achterberg', 'Coldharbour Plumbing'],
  ['Gita Ravensworth', 'Warm Street Trust'],
  ['Hamish Oyelaran', 'Brightmoor Council'],
].map(([name = '', affiliation = ''], index) => ({
  name,
  email: `${name.split(' ')[0]}@${affiliation.split(' ')[0]}.example`.toLowerCase(),
  affiliation,
  phone: `+44 20 7946 01${10 + index}`,
}));
const speaker = (first: string): (typeof SPEAKERS)[number] | undefined =>
  SPEAKERS.find(({ name }) => name.startsWith(first));

const SESSIONS: [
  title: string,
  speaker: string,
  day: number,
  hour: number,
  room: string,
  attendance: number,
  needs?: string,
][] = [
  ['The year in heat pumps', 'Aoife', 0, 9, 'Beacon', 110, 'projector'],
  ['Sizing radiators', 'Florin', 0, 9, 'Loom', 35],
  ['Retrofitting a terrace', 'Bastian', 0, 11, 'Beacon', 95, 'projector'],
  ['Training apprentices', 'Carys', 0, 11, 'Gallery', 30],
  ['Grants, step by step', 'Gita', 0, 11, 'Anchor', 50, 'projector'],
  ['What the grid can take', 'Dario', 0, 14, 'Gallery', 100, 'projector'],
  ['Keeping the neighbours happy', 'Esme', 0, 14, 'Anchor', 35],
  ['Planning permission', 'Hamish', 1, 9, 'Anchor', 45],
  ['Commissioning faults', 'Florin', 1, 9, 'Gallery', 55, 'projector'],
  ['Tariffs that pay', 'Dario', 1, 11, 'Gallery', 90],
  ['Flats and shared loops', 'Bastian', 1, 11, 'Beacon', 100, 'projector'],
  ['Measuring noise', 'Esme', 1, 14, 'Spindle', 25],
  ['Closing panel', 'Aoife', 1, 14, 'Beacon', 150],
];

type Day = (day: number) => string;

const MAIL: [from: string | undefined, subject: string, text: (day: Day) => string][] = [
  [
    speaker('Hamish')?.email,
    'My travel',
    (day) =>
      `Hi Noor,\n\nJust so you know, my train only gets in at 1pm on ${day(1)}. Sorry for the short notice.\n\nHamish`,
  ],
  [
    speaker('Esme')?.email,
    'Keeping the neighbours happy',
    () => 'Hello Noor,\n\nI have added some charts, so I will need a projector for this one.\n\nEsme',
  ],
  [
    speaker('Carys')?.email,
    'Looking forward to it',
    () => 'Noor,\n\nThe programme looks splendid. See you there!\n\nCarys',
  ],
  [
    speaker('Gita')?.email,
    'Speaker list',
    () => 'Hi Noor,\n\nMy phone number on the speaker list is wrong, it should be +44 20 7946 0321.\n\nThanks,\nGita',
  ],
  [
    speaker('Dario')?.email,
    'Second day',
    (day) => `Noor,\n\nI have to leave by 1pm on ${day(1)} for a board meeting.\n\nDario`,
  ],
  [
    ESTATES.email,
    'Harbour building closed',
    (day) =>
      `Dear Noor,\n\nA water main has burst. The Harbour building will be closed from ${day(0)} to ${day(4)} while the floors dry out. The Mill is unaffected.\n\nEstates`,
  ],
];

function mondayAfter(made: Instant, zone: Zone): Temporal.ZonedDateTime {
  const soonest = inZone(made, zone).startOfDay().add({ days: 5 });
  return soonest.add({ days: (8 - soonest.dayOfWeek) % 7 });
}

export const CRISIS: Sample = {
  cast: (zone) => ({
    domains: [SAMPLE_DOMAIN],
    people: [...[SAMPLE_CAST.noor, SAMPLE_CAST.ingrid, SAMPLE_CAST.oskar], ESTATES, ...SPEAKERS].map(
      ({ name, email, manager }: SamplePerson) => ({ name, email, manager, timeZone: zone }),
    ),
    rooms: ROOMS,
  }),

  fill({ mail, calendars, cast }, made, zone) {
    const monday = mondayAfter(made, zone);
    const day: Day = (days) =>
      monday
        .add({ days })
        .toPlainDate()
        .toLocaleString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' })
        .replace(',', '');
    for (const [index, [from = '', subject, text]] of MAIL.entries()) {
      const sentAt = later(made, (index - MAIL.length) * 20 * MINUTE);
      mail.deliver(
        compose({ from, to: [SAMPLE_USER.email], subject, text: text(day) }, undefined, sentAt, (email) =>
          personIn(cast, email),
        ),
      );
    }
    const start = instantOf(monday.add({ days: 2 }).with({ hour: 10 }));
    const attendees = [SAMPLE_CAST.ingrid.email, SAMPLE_CAST.oskar.email];
    calendars.add(SAMPLE_USER.email, {
      subject: 'Installer Days debrief',
      start,
      end: later(start, 60 * MINUTE),
      attendees,
      room: at('anchor'),
    });
  },

  registers(made, zone) {
    const monday = mondayAfter(made, zone).toPlainDateTime();
    const programme = SESSIONS.map(([title, first, days, hour, room, attendance, needs = ''], index) => {
      const [start, end] = [0, 50].map((minute) =>
        monday.add({ days }).with({ hour, minute }).toString({ smallestUnit: 'minute' }),
      );
      return { id: `S${index + 1}`, title, speakers: speaker(first)?.name, start, end, room, attendance, needs };
    });
    return { Programme: stringify(programme, { header: true }), 'Speaker list': stringify(SPEAKERS, { header: true }) };
  },
};
