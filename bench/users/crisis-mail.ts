import type { Random } from '../random.ts';
import type { Conference, Field, Placement, Session, Speaker, Time } from './crisis.ts';

export type Away = { kind: 'away'; speaker: string; start: Time; end: Time };
export type Change = { speaker: string; field: Field; value: string };
export type Truth =
  | Away
  | ({ kind: 'correction' } & Change)
  | { kind: 'need'; session: string; feature: string }
  | { kind: 'closure'; building: string }
  /** All is as if the mail `of` had never been sent. */
  | { kind: 'retraction'; of: string }
  | { kind: 'noise'; topic: string };

export interface Mail {
  id: string;
  from: { name: string; address: string };
  receivedAt: Time;
  subject: string;
  body: string;
  inReplyTo?: string;
  /** For the simulation only, as is `truth`. */
  unusual: boolean;
  truth: Truth;
}

interface Setting extends Omit<Conference, 'mails'> {
  witness: Placement[];
  slots: Time[];
  year: 'past' | 'now';
  weekBefore(minutes: number): Time;
}
type Draft = Omit<Mail, 'id' | 'receivedAt'>;

/** In each list the last wording is unusual, and the past has neither it nor the one before. */
const WORDINGS = {
  arrives: [
    'My flight gets in late, so I cannot be there before {time} on {day}.',
    'I arrive on {day} and could be at the venue by {time}. Nothing earlier, please.',
    "Just so you know, the earliest I can speak is {day} at {time}, as I'm travelling until then.",
    "They've cancelled my train. With the new one I only reach you at {time} on {day}.",
    'Until {time} on {day} I shall be, in every sense, at sea.',
  ],
  leaves: [
    "I have to leave at {time} on {day} and won't be back.",
    'My return flight means that I am gone from {time} on {day}.',
    'Please make sure I am finished by {time} on {day}, when I head home.',
    'Something has come up at home and I need to set off by {time} on {day} for good.',
    'My carriage turns into a pumpkin at {time} on {day}, and that is the last you will see of me.',
  ],
  day: [
    "I can't make {day} at all, I'm afraid. The rest of the conference is fine.",
    'I am teaching all day on {day}, so please keep me off the programme then.',
    'Any day but {day} works for me.',
    'I have been called to examine a thesis on {day} and will miss that whole day.',
    '{day} belongs to my dentist, dawn to dusk. Do what you like with the remainder.',
  ],
  need: [
    'For "{title}" I will need {thing}.',
    'Could you make sure that the room for "{title}" has {thing}?',
    'I forgot to put it on the form, but "{title}" won\'t work without {thing}.',
    'Wherever "{title}" ends up, {thing} would be essential.',
    'Picture "{title}" minus {thing}: fifty minutes of mime. Spare us all.',
  ],
  correction: [
    'My {field} on the speaker list is wrong. It should be {value}.',
    'Could you change my {field} to {value}? The site still has {old}.',
    'The speakers page gives my {field} as {old}, but it is now {value}.',
    'Small thing for the list of speakers: please put {value} as my {field}.',
    '{old}? That was another life. These days it is {value}, if the speakers page cares to know.',
  ],
  behalf: [
    "I look after {name}'s diary. The {field} on your speaker list should read {value}.",
    '{name} has asked me to tell you that the {field} in the listing is now {value}.',
    'Writing for {name}: please correct the {field} to {value}.',
    'You have {name} down with {old}. I am told to say {value}, and to say it nicely.',
  ],
  retraction: [
    'Please ignore my last message. Things can stay as they were before it.',
    'Sorry, I take that back: no change is needed after all.',
    'Scratch what I asked for earlier, it was my mistake.',
    'False alarm! Pretend I never wrote.',
  ],
};
const SUBJECTS = {
  away: ['Travel plans', 'My availability', 'Timing of my talk', 'Next week', 'Quick note'],
  need: ['Equipment', 'Room for my session', 'About my talk', 'Quick note'],
  correction: ['Speaker list', 'Small correction', 'Details on the website', 'Quick note'],
};
const THINGS: Record<string, string[]> = {
  projector: ['a projector', 'a way to project slides'],
  recording: ['recording equipment', 'a video recording set-up'],
  lab: ['lab facilities', 'a proper lab bench'],
};
const FIELD_WORDS: Record<Field, string[]> = {
  affiliation: ['affiliation', 'institution', 'employer'],
  role: ['role', 'job title', 'position'],
  phone: ['phone number', 'telephone', 'contact number'],
  website: ['website', 'home page', 'link'],
};
/** Topic, subject and text. Some come close to a constraint or a correction and are neither. */
const NOISE: [string, string, string][] = [
  [
    'newsletter',
    'This week in infrastructure',
    'Five reads, {n} new jobs and a webinar on {day} at 2 pm. Unsubscribe at any time.',
  ],
  [
    'newsletter',
    'Offers for event planners',
    'Need a projector? Hire one this month and save {n}%. Unsubscribe at any time.',
  ],
  [
    'newsletter',
    'Library bulletin',
    '{n} new journals are online, and our phone number has changed. Unsubscribe at any time.',
  ],
  ['thanks', 'Thank you', 'Thanks for all your work on this. Looking forward to {day}!'],
  ['thanks', 'Speaker list', 'I have checked my entry and the phone number and affiliation are both right.'],
  ['other', 'Parking', 'Is there anywhere to park near the venue on {day}?'],
  ['other', 'Reference', 'Unrelated, but would you write a reference for a former student? It is due in {n} days.'],
  [
    'other',
    'Travel plans',
    "My partner only lands at 3 pm on {day}, but I'll be there throughout. Any tips for dinner?",
  ],
  ['money', 'Invoice overdue', 'The printers say that their invoice is {n} days late and are holding the badges.'],
  ['catering', 'Lunch numbers', 'The caterers are {n} vegetarian lunches short for {day}.'],
  ['press', 'Journalist coming', 'A reporter would like to attend on {day} and talk to the committee.'],
  ['access', 'Step-free access', 'One of our delegates uses a wheelchair and found no step-free route on the map.'],
  ['money', 'Sponsorship', 'We may have to cut our contribution by {n}% this year.'],
  ['catering', 'Coffee breaks', 'I hear that nobody has ordered coffee for {day}.'],
  ['press', 'Radio piece', 'Local radio wants {n} minutes with somebody about the conference.'],
  ['other', 'Equipment', "No need for a projector in the bar on {day}, I'll bring the quiz on paper."],
  ['thanks', 'Hats off', 'Herding cats would be a holiday after this. Bravo.'],
];

const dated = (time: Time, parts: Intl.DateTimeFormatOptions): string =>
  new Date(`${time.slice(0, 10)}T00:00Z`).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
const fill = (text: string, words: Record<string, string>): string =>
  text.replace(/\{(\w+)\}/g, (_, key: string) => words[key] ?? key);

export function closingMail(building: string, receivedAt: Time, first: Time, last: Time): Mail {
  const [from, to] = [first, last].map((day) => dated(day, { day: 'numeric', month: 'long' }));
  return {
    id: 'closure',
    from: { name: 'Estates Office', address: 'estates@conference.example' },
    receivedAt,
    subject: `${building} building closed during the conference`,
    body: `Dear Robin,\n\nA water main has burst, and the ${building} building will be closed from ${from} to ${to} inclusive. None of its rooms can be used, so the sessions booked there will have to move. The other buildings are open as usual.\n\nWith apologies,\nEstates Office`,
    unusual: false,
    truth: { kind: 'closure', building },
  };
}

/** As many mails as there are sessions. Whatever they ask for, the witness schedule allows. */
export function mailAbout(random: Random, setting: Setting): Mail[] {
  const { rooms, programme, register, witness, slots, year } = setting;
  const homeOf = ({ id }: Session): Placement | undefined => witness.find((home) => home.id === id);
  const dayOf = (time: Time): string =>
    dated(time, random.chance(0.7) ? { weekday: 'long' } : { weekday: 'long', day: 'numeric', month: 'long' });
  const letter = (name: string, text: string): string => {
    const greeting = random.pick(['Hi Robin,\n\n', 'Dear Robin,\n\n', 'Hello,\n\n', 'Robin,\n', '']);
    const chat = random.pick(['', '', '', 'Hope all is well. ', 'Sorry to add to your pile. ']);
    const ending = random.pick(['Thanks,\n', 'Best wishes,\n', 'Kind regards,\n', '']);
    return `${greeting}${chat}${text}\n\n${ending}${random.chance(0.5) ? name : name.split(' ')[0]}`;
  };
  const write = (
    from: Mail['from'],
    subjects: string[],
    wordings: string[],
    words: Record<string, string>,
    truth: Truth,
  ): Draft => {
    const usable = year === 'past' ? wordings.slice(0, -2) : wordings;
    const text = random.pick(usable, (wording) => (wording === wordings.at(-1) ? 0.4 : 1));
    const body = letter(from.name, fill(text, words));
    return { from, subject: random.pick(subjects), body, unusual: text === wordings.at(-1), truth };
  };
  const sender = ({ name, email }: Speaker): Mail['from'] => ({ name, address: email });

  const absence = (speaker: Speaker): Draft[] => {
    const talks = programme.filter(({ speakers }) => speakers.includes(speaker.name));
    const [opens, closes] = [`${slots[0]?.slice(0, 10)}T00:00`, `${slots.at(-1)?.slice(0, 10)}T23:59`];
    const covers = (span: { start: Time; end: Time }, at = ''): boolean => span.start <= at && at < span.end;
    const spans = slots
      .slice(1)
      .flatMap((at) => [
        { at, wordings: WORDINGS.arrives, start: opens, end: at },
        { at, wordings: WORDINGS.leaves, start: at, end: closes },
        { at, wordings: WORDINGS.day, start: `${at.slice(0, 10)}T00:00`, end: `${at.slice(0, 10)}T23:59` },
      ])
      .filter((span) => !talks.some((talk) => covers(span, homeOf(talk)?.start)));
    if (!talks.length || !spans.length) return [];
    const { at, wordings, start, end } = random.pick(spans, (span) =>
      talks.some((talk) => covers(span, talk.start)) ? 10 : 1,
    );
    const hour = Number(at.slice(11, 13));
    const time = random.pick([at.slice(11), `${hour % 12}${random.pick([' ', ''])}${hour < 12 ? 'am' : 'pm'}`]);
    const truth: Truth = { kind: 'away', speaker: speaker.name, start, end };
    return [write(sender(speaker), SUBJECTS.away, wordings, { day: dayOf(at), time }, truth)];
  };
  const need = (session: Session): Draft[] => {
    const speaker = register.find(({ name }) => name === session.speakers[0]);
    const features = rooms.find(({ name }) => name === homeOf(session)?.room)?.features ?? [];
    const [feature] = random.shuffled(features.filter((each) => !session.needs.includes(each)));
    if (!speaker || !feature) return [];
    const words = { title: session.title, thing: random.pick(THINGS[feature] ?? [feature]) };
    return [
      write(sender(speaker), SUBJECTS.need, WORDINGS.need, words, { kind: 'need', session: session.id, feature }),
    ];
  };
  const correction = (speaker: Speaker): Draft => {
    const field = random.pick<Field>(['affiliation', 'role', 'phone', 'website']);
    const values = {
      affiliation: ['Harrowgate Institute', 'University of Selmouth', 'Brindle & Oakes Ltd', 'Tessel Water Board'],
      role: ['Senior Lecturer', 'Associate Professor', 'Head of Research', 'Principal Engineer'],
      phone: [`+44 20 7946 0${random.integer(500, 999)}`, `07700 900${random.integer(100, 999)}`],
      website: ['', '/about'].map((path) => `https://${speaker.name.toLowerCase().replace(' ', '')}.example${path}`),
    };
    const value = random.pick(values[field].filter((each) => each !== speaker[field]));
    const words = { name: speaker.name, field: random.pick(FIELD_WORDS[field]), old: speaker[field], value };
    const truth: Truth = { kind: 'correction', speaker: speaker.name, field, value };
    const assistant = { name: 'Sam Whitlow', address: speaker.email.replace(/^[^@]+/, 'office') };
    return random.chance(0.15)
      ? write(assistant, SUBJECTS.correction, WORDINGS.behalf, words, truth)
      : write(sender(speaker), SUBJECTS.correction, WORDINGS.correction, words, truth);
  };
  const noise = (): Draft => {
    const entry = random.pick(year === 'past' ? NOISE.slice(0, -5) : NOISE);
    const [topic, subject, wording] = entry;
    const text = fill(wording, { day: dayOf(random.pick(slots)), n: String(random.integer(5, 30)) });
    const bulk = topic === 'newsletter';
    const from = bulk ? { name: 'The Bulletin', address: 'news@bulletin.example' } : sender(random.pick(register));
    const body = bulk ? text : letter(from.name, text);
    return { from, subject, body, unusual: entry === NOISE.at(-1), truth: { kind: 'noise', topic } };
  };

  const share = <Item>(items: Item[], part: number): Item[] => items.slice(0, Math.ceil(part * programme.length));
  const retimed = programme.filter((talk) => homeOf(talk)?.start !== talk.start).flatMap(({ speakers }) => speakers);
  const travellers = random.shuffled(register).sort((a, b) => +retimed.includes(b.name) - +retimed.includes(a.name));
  const asks = [
    ...share(travellers.flatMap(absence), 0.22),
    ...share(random.shuffled(programme).flatMap(need), 0.12),
    ...share(random.shuffled(register), 0.22).map(correction),
  ];
  const regretted = share(random.shuffled(asks), 0.05);
  const drafts = random.shuffled([
    ...asks,
    ...Array.from({ length: programme.length - asks.length - regretted.length }, noise),
  ]);
  const mails: Mail[] = [];
  const due = new Map<number, Draft[]>();
  const post = (draft: Draft): string => {
    const id = `${year}-${mails.length + 1}`;
    mails.push({
      id,
      receivedAt: setting.weekBefore(Math.ceil((480 * (mails.length + 1)) / programme.length)),
      ...draft,
    });
    return id;
  };
  for (const [index, draft] of drafts.entries()) {
    const of = post(draft);
    if (regretted.includes(draft)) {
      const reply = write(draft.from, [`Re: ${draft.subject}`], WORDINGS.retraction, {}, { kind: 'retraction', of });
      const at = random.integer(index, Math.min(index + 10, drafts.length - 1));
      due.set(at, [...(due.get(at) ?? []), { ...reply, inReplyTo: of }]);
    }
    for (const reply of due.get(index) ?? []) post(reply);
  }
  return mails;
}
