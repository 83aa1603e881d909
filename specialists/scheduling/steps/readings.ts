import { z } from 'zod';
import type { Expectation } from '../../../core/expectation.ts';
import { participantsOf } from '../../../core/mail.ts';
import { folded, nameWords } from '../../../core/names.ts';
import { nicknamesOf } from '../../../core/nicknames.ts';
import { isMe, nameOf, type Person } from '../../../core/person.ts';
import type { Room } from '../../../core/reading.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { choose, type Decision, guestsOf, LEAVE_IT, type Meeting, type Step, type Turn, without } from '../meeting.ts';

// A first name and a room are guesses. When the user rejects one, the next likely is tried, and the mistake is remembered.

const MISTAKEN_FOR = 'mistaken-for';
const TURNED_DOWN = 'turned-down';
const [NAME, ROOM] = ['reading:name:', 'reading:room'];
const MOST_OPTIONS = 4;

const mistakeSchema = z.object({
  said: z.string(),
  meant: z.object({ email: z.string(), name: z.string().optional() }),
});

type Guess = Person & { said: string };

/** The guests who are not on the mail, and whom it calls by a first name alone. */
function guessedGuests({ attendees }: Meeting, { source }: Turn): Guess[] {
  if (!source) return [];
  const present = participantsOf(source).map(({ email }) => email);
  const words = source.sentences.flatMap(({ text }) => text.match(/\p{L}+/gu) ?? []);
  return attendees.flatMap(({ email, name }) => {
    if (!email || present.includes(email)) return [];
    const [given = '', ...others] = nameWords({ email, name }).map(folded);
    const said = words.find((word) => [given, ...nicknamesOf(given)].includes(folded(word)));
    return said && !words.some((word) => others.includes(folded(word))) ? [{ email, name, said }] : [];
  });
}

async function suggestedRoom({ suggestions }: Meeting, { context }: Turn): Promise<Room | undefined> {
  const name = suggestions?.[0]?.room;
  return name ? (await context.rooms()).find((room) => room.name === name) : undefined;
}

export async function readingsOf(meeting: Meeting, turn: Turn): Promise<Expectation[]> {
  if (meeting.stage !== 'planning' || meeting.letters > 0 || meeting.question) return [];
  const room = await suggestedRoom(meeting, turn);
  const readings = [
    ...guessedGuests(meeting, turn).map((guess) => ({
      key: NAME + guess.said,
      what: `“${guess.said}” to mean ${nameOf(guess)}`,
      objection: `Not ${nameOf(guess)}`,
    })),
    ...(room ? [{ key: ROOM, what: `${room.name} to be the right room`, objection: `Not in ${room.name}` }] : []),
  ];
  return readings.map((reading) => ({ ...reading, of: 'reading', remedies: ['fix-knowledge', 'ask-user'] }));
}

/** Once the user has let the plan go ahead, its readings were right. */
export const readingsHeld = ({ expecting }: Meeting): Effect[] =>
  expecting.filter((key) => key === ROOM || key.startsWith(NAME)).map((key) => ({ kind: 'met', key }));

async function meantInstead(
  email: string,
  said: string,
  { knowledge }: SpecialistContext,
): Promise<Person | undefined> {
  const mistake = mistakeSchema.safeParse(await knowledge.value(email, MISTAKEN_FOR)).data;
  return mistake?.said === said ? mistake.meant : undefined;
}

/** Whom a name could mean, unless the user has already said which of them it does. */
export async function meaningsOf(said: string, context: SpecialistContext): Promise<Person[][]> {
  const readings = await context.knowledge.find(said);
  for (const { email } of readings.flat()) {
    const meant = await meantInstead(email, said, context);
    if (meant) return [[meant]];
  }
  return readings;
}

export const timesTurnedDown = async (email: string, { knowledge }: SpecialistContext): Promise<number> =>
  z.int().safeParse(await knowledge.value(email, TURNED_DOWN)).data ?? 0;

const replacing = ({ attendees }: Meeting, { email }: Person, others: Person[]): Partial<Meeting> => ({
  attendees: attendees.flatMap((one) =>
    one.email === email ? others.map(({ email, name }) => ({ email, name })) : [one],
  ),
});

async function rejectName(guess: Guess, asks: boolean, meeting: Meeting, { context }: Turn): Promise<Decision> {
  const refusedPeople = [...meeting.refusedPeople, guess.email];
  const taken = [...refusedPeople, ...guestsOf(meeting)];
  const others = (await context.knowledge.find(guess.said))
    .flatMap((people) => (people.length === 1 ? people : []))
    .filter(({ email }) => !taken.includes(email) && !isMe(context.me, email));
  const [next] = others;
  if (asks || !next) {
    const options = others
      .slice(0, MOST_OPTIONS)
      .map((one) => ({ label: `${nameOf(one)} (${one.email})`, change: replacing(meeting, guess, [one]) }));
    const leaveOut = { label: 'Leave them out', change: replacing(meeting, guess, []) };
    const asking = choose(meeting, `Who is “${guess.said}”?`, [...options, leaveOut]);
    return { ...asking, change: { ...asking.change, refusedPeople } };
  }
  return { change: { ...replacing(meeting, guess, [next]), refusedPeople } };
}

async function rejectRoom(room: Room, asks: boolean, meeting: Meeting, { context }: Turn): Promise<Decision> {
  const refusedRooms = [...meeting.refusedRooms, room.email];
  const value = (await timesTurnedDown(room.email, context)) + 1;
  const words = `You have turned it down ${value === 1 ? 'once' : `${value} times`}, so other rooms come first`;
  const fact = { about: room.email, property: TURNED_DOWN, value, words, confidence: value / (value + 1) };
  const options = (await context.rooms())
    .filter(({ email, capacity = Infinity }) => !refusedRooms.includes(email) && capacity > guestsOf(meeting).length)
    .slice(0, MOST_OPTIONS)
    .map(({ email, name }) => ({ label: name, change: { room: { email } } }));
  const noRoom = { label: 'No room', change: { room: undefined } };
  const asking = asks ? choose(meeting, 'Which room should it be?', [...options, noRoom, LEAVE_IT]) : {};
  return {
    ...asking,
    change: { ...asking.change, refusedRooms },
    effects: [...(asking.effects ?? []), { kind: 'learn', fact }],
  };
}

export const takeRejection: Step = async (meeting, turn) => {
  const [key, remedy] = Object.entries(meeting.remedies).find(([key]) => key === ROOM || key.startsWith(NAME)) ?? [];
  if (!key) return undefined;
  const guess = guessedGuests(meeting, turn).find(({ said }) => key === NAME + said);
  const room = key === ROOM ? await suggestedRoom(meeting, turn) : undefined;
  const asks = remedy !== 'fix-knowledge';
  const decision = await (guess
    ? rejectName(guess, asks, meeting, turn)
    : room && rejectRoom(room, asks, meeting, turn));
  return { ...decision, change: { ...decision?.change, remedies: without(meeting.remedies, key) } };
};

/** Notes who was meant in place of those whom the user rejected, and applies what was noted for other meetings. */
export const recallNames: Step = async (meeting, turn) => {
  const { knowledge } = turn.context;
  let { attendees } = meeting;
  const effects: Effect[] = [];
  for (const guess of guessedGuests(meeting, turn)) {
    const other = await meantInstead(guess.email, guess.said, turn.context);
    if (other && meeting.refusedPeople.length === 0 && meeting.letters === 0)
      attendees = replacing({ ...meeting, attendees }, guess, [other]).attendees ?? attendees;
    const namesakes = meeting.refusedPeople.length > 0 ? (await knowledge.find(guess.said)).flat() : [];
    const { said, ...meant } = guess;
    for (const { email } of namesakes.filter(({ email }) => meeting.refusedPeople.includes(email))) {
      effects.push({ kind: 'learn', fact: { about: meant.email, property: MISTAKEN_FOR, value: null, confidence: 1 } });
      const words = `When mail says “${said}”, you mean ${nameOf(meant)} and not them`;
      effects.push({
        kind: 'learn',
        fact: { about: email, property: MISTAKEN_FOR, value: { said, meant }, words, confidence: 0.9 },
      });
    }
  }
  return { change: { attendees }, effects };
};
