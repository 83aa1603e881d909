import { Random } from '../random.ts';
import { type Away, closingMail, type Mail, mailAbout, type Truth } from './crisis-mail.ts';

/** Local time, such as 2027-06-14T09:00, so that times compare as text. */
export type Time = string;
export type Room = { name: string; address: string; building: string; capacity: number; features: string[] };
export type Field = 'affiliation' | 'role' | 'phone' | 'website';
export type Speaker = Record<'name' | 'email' | Field, string>;
export type Placement = { id: string; room: string; start: Time };
export type Session = Placement & { title: string; speakers: string[]; end: Time; attendance: number; needs: string[] };

export interface Conference {
  rooms: Room[];
  programme: Session[];
  register: Speaker[];
  /** In order of arrival. */
  mails: Mail[];
}

export interface Crisis extends Conference {
  seed: number;
  organiser: Mail['from'];
  closedBuilding: string;
  /** Comes before all of `mails`, and is not among them. */
  closure: Mail;
  /** Last year's conference, and what the organiser made of each mail, slips included. */
  past: Conference & { handled: { mail: string; took: Truth; briefed: boolean }[] };
  /** For the simulation only: the mails that the committee should hear of, and a schedule that breaks nothing. */
  hidden: { newsworthy: string[]; witness: Placement[] };
}

export type Facts = Pick<Conference, 'programme' | 'register'> & { away: Away[]; withdrawn: Set<string> };

const FIRST = 'Ama Bruno Chiara Dmitri Elif Farid Greta Hiro Ines Jonas Kavya Leon Maren Nuno Orla Pavel'.split(' ');
const LAST = 'Aldervik Brannoch Corvane Dessaly Eskola Fenmore Galdini Hollin Ibarro Jessop Kestrin Lumley'.split(' ');
const PLACES = 'Norwick Tarnby Eastmere Calder Ravensholt Wexcombe Orlund Pellam'.split(' ');
const ANGLES = 'Rethinking,Measuring,Lessons from,Paying for,The limits of,Ten years of,Mapping,Repairing'.split(',');
const FIELDS = 'coastal,urban,rural,upland,island,shared,ageing'.split(',');
const THINGS = 'bridges,wetlands,railways,archives,harbours,orchards,reservoirs'.split(',');
const ROLES = ['Lecturer', 'Research Fellow', 'Engineer', 'Analyst', 'Doctoral Student'];
const FEATURES = ['projector', 'recording', 'lab'];
const CLOSED = 'East';

export const after = (time: Time, minutes: number): Time =>
  new Date(Date.parse(`${time}Z`) + minutes * 60_000).toISOString().slice(0, 16);
export const SESSION_MINUTES = 50;
export const suits = (room: Room, session: Pick<Session, 'attendance' | 'needs'>): boolean =>
  room.capacity >= session.attendance && session.needs.every((need) => room.features.includes(need));

/** What so many mails, in order of arrival, add up to. */
export function factsOf({ programme, register }: Conference, mails: Pick<Mail, 'id' | 'truth'>[]): Facts {
  const withdrawn = new Set(mails.flatMap(({ truth }) => (truth.kind === 'retraction' ? [truth.of] : [])));
  const sessions = structuredClone(programme);
  const speakers = structuredClone(register);
  const away: Away[] = [];
  for (const { id, truth } of mails) {
    if (withdrawn.has(id)) continue;
    if (truth.kind === 'away') away.push(truth);
    if (truth.kind === 'need') sessions.find((session) => session.id === truth.session)?.needs.push(truth.feature);
    if (truth.kind === 'correction')
      for (const row of speakers) if (row.name === truth.speaker) row[truth.field] = truth.value;
  }
  return { programme: sessions, register: speakers, away, withdrawn };
}

function speakersOf(random: Random, count: number): Speaker[] {
  const surnames =
    count <= FIRST.length * LAST.length ? LAST : LAST.flatMap((a) => LAST.map((b) => (a === b ? a : `${a}-${b}`)));
  const names = random.shuffled(FIRST.flatMap((first) => surnames.map((last) => `${first} ${last}`)));
  return names.slice(0, count).map((name) => {
    const place = random.pick(PLACES);
    const handle = name.toLowerCase().replace(' ', '.');
    return {
      name,
      email: `${handle}@${place.toLowerCase()}.example`,
      affiliation: `${place} University`,
      role: random.pick(ROLES),
      phone: `+44 20 7946 0${random.integer(100, 499)}`,
      website: `https://${place.toLowerCase()}.example/people/${handle}`,
    };
  });
}

/** The building that closes has the best rooms. The others can just hold the whole programme. */
function roomsOf(random: Random, open: number): Room[] {
  return Array.from({ length: open + Math.ceil(open / 2) }, (_, index) => {
    const building = index >= open ? CLOSED : index % 2 ? 'South' : 'North';
    const name = `${building[0]}${101 + index}`;
    const best = building === CLOSED;
    return {
      name,
      address: `${name.toLowerCase()}@conference.example`,
      building,
      capacity: best || index === 0 ? 160 : random.pick([40, 60, 90, 120]),
      features: FEATURES.filter(
        (feature) => best || index === 0 || random.chance(feature === 'projector' ? 0.75 : 0.4),
      ),
    };
  });
}

/** Made backwards from a schedule without the closed building, so that the crisis can always be solved. */
function programmeOf(
  random: Random,
  rooms: Room[],
  register: Speaker[],
  slots: Time[],
  size: number,
): { programme: Session[]; witness: Placement[] } {
  const cells = random.shuffled(rooms.flatMap((room) => slots.map((start) => ({ room, start }))));
  const homes = cells.filter(({ room }) => room.building !== CLOSED).slice(0, size);
  const movers = Math.ceil(0.4 * size);
  const taken = new Set(homes.slice(movers));
  const titles = random.shuffled(ANGLES.flatMap((a) => FIELDS.flatMap((f) => THINGS.map((t) => `${a} ${f} ${t}`))));
  const busy = new Set<string>();
  const made = homes.map((home, index) => {
    const wants = {
      attendance: Math.round(home.room.capacity * random.between(0.3, 0.95)),
      needs: home.room.features.filter(() => random.chance(0.35)),
    };
    const free = cells.filter((cell) => !taken.has(cell) && suits(cell.room, wants));
    const odds = ({ room, start }: typeof home): number =>
      (room.building === CLOSED ? 6 : 1) * (start === home.start ? 2 * slots.length : 1);
    const cell = index < movers ? random.pick(free, odds) : home;
    taken.add(cell);
    const speakers = Array.from({ length: random.chance(0.15) ? 2 : 1 }, () => {
      const idle = register.filter(({ name }) => !busy.has(name + home.start) && !busy.has(name + cell.start));
      const { name } = random.pick(idle, (speaker) => (busy.has(speaker.name) ? 0.05 : 1));
      for (const start of ['', home.start, cell.start]) busy.add(name + start);
      return name;
    });
    const when = { start: cell.start, end: after(cell.start, SESSION_MINUTES) };
    return { home, session: { title: titles[index] ?? '', speakers, ...when, room: cell.room.name, ...wants } };
  });
  // A session may move only to a time at which another starts, so draw again if the solution needs an empty one.
  if (!homes.every(({ start }) => made.some(({ session }) => session.start === start)))
    return programmeOf(random, rooms, register, slots, size);
  made.sort(({ session: a }, { session: b }) => (a.start + a.room < b.start + b.room ? -1 : 1));
  return {
    programme: made.map(({ session }, index): Session => ({ id: `S${index + 1}`, ...session })),
    witness: made.map(
      ({ home }, index): Placement => ({ id: `S${index + 1}`, room: home.room.name, start: home.start }),
    ),
  };
}

/** What this organiser tells the committee: it turns on old friendships, a sponsor and pet subjects. */
function newsworthy(seed: number, conference: Conference): string[] {
  const taste = new Random(`crisis/${seed}/taste`);
  const sponsor = `@${taste.pick(PLACES).toLowerCase()}.example`;
  const pet = taste.pick(THINGS);
  const worry = taste.pick(['money', 'catering', 'press']);
  const friend = (name: string): boolean => new Random(`crisis/${seed}/friend/${name}`).chance(0.12);
  const { withdrawn } = factsOf(conference, conference.mails);
  const matters = ({ id, from, truth }: Mail): boolean => {
    if (withdrawn.has(id) || truth.kind === 'retraction' || truth.kind === 'closure') return false;
    if (truth.kind === 'noise') return truth.topic === worry || truth.topic === 'access';
    if (truth.kind === 'correction') return truth.field === 'affiliation' && friend(truth.speaker);
    const talks = conference.programme.filter(({ speakers }) => speakers.includes(from.name));
    const noted = talks.some(({ title, attendance }) => title.endsWith(pet) || attendance > 110);
    return friend(from.name) || from.address.endsWith(sponsor) || (truth.kind === 'away' && noted);
  };
  return conference.mails.filter(matters).map(({ id }) => id);
}

/** A made-up conference that loses a building a week before it starts. The figures are assumptions, fitted to no data. */
export function crisis(seed: number, size = 100, firstDay = '2027-06-14'): Crisis {
  if (!Number.isInteger(size) || size < 8 || size > 300)
    throw new RangeError(`A crisis has 8 to 300 sessions, not ${size}.`);
  if (Number.isNaN(Date.parse(`${firstDay}T00:00Z`)))
    throw new RangeError(`${firstDay} is not a date like 2027-06-14.`);
  const random = new Random(`crisis/${seed}/${size}`);
  const hours = size < 30 ? [9, 11, 14] : [9, 10, 11, 13, 14, 15];
  const days = size < 60 ? [0, 1] : [0, 1, 2];
  const rooms = roomsOf(random, Math.ceil((1.2 * size) / (hours.length * days.length)));
  const edition = (register: Speaker[], midnight: Time, year: 'past' | 'now') => {
    const slots = days.flatMap((day) => hours.map((hour) => after(midnight, (24 * day + hour) * 60)));
    const { programme, witness } = programmeOf(random, rooms, register, slots, size);
    const weekBefore = (minutes: number): Time => after(midnight, (9 - 7 * 24) * 60 + minutes);
    const mails = mailAbout(random, { rooms, programme, register, witness, slots, year, weekBefore });
    return { conference: { rooms, programme, register, mails }, witness, closedAt: weekBefore(0) };
  };

  const midnight = `${firstDay}T00:00`;
  const past = edition(speakersOf(random, Math.ceil(0.9 * size)), after(midnight, -364 * 24 * 60), 'past').conference;
  const now = edition(factsOf(past, past.mails).register, midnight, 'now');
  const briefed = newsworthy(seed, past);
  const handled = past.mails.map(({ id, truth }) => ({
    mail: id,
    took: random.chance(0.04) ? ({ kind: 'noise', topic: 'other' } as const) : truth,
    briefed: briefed.includes(id) !== random.chance(0.04),
  }));
  const closure = closingMail(CLOSED, now.closedAt, firstDay, after(midnight, (days.length - 1) * 24 * 60));
  return {
    ...now.conference,
    seed,
    organiser: { name: 'Robin Thackray', address: 'robin.thackray@conference.example' },
    closedBuilding: CLOSED,
    closure,
    past: { ...past, handled },
    hidden: { newsworthy: [closure.id, ...newsworthy(seed, now.conference)], witness: now.witness },
  };
}
