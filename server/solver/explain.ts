import type { Session, Timetable } from '../../core/ports/solver.ts';
import { isFree, peopleAt, suits, timesOf } from './choices.ts';

const list = (words: string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(words.length > 4 ? [...words.slice(0, 3), 'others'] : words);

/** The first thing that stands in a session's way, from the most lasting, and what would remove it. */
export function whyUnplaced(session: Session, { rooms, absences }: Timetable): { reason: string; help: string } {
  const { seats, needs, pin } = session;
  const times = timesOf(session);
  const away = absences.filter(({ person }) => session.people.includes(person));
  const possible = times.filter((time) => peopleAt(session, time).length === 0 || isFree(away, time));
  const absent = list([
    ...new Set(away.filter((absence) => !isFree(times, absence)).map(({ name, person }) => name ?? person)),
  ]);
  if (pin) {
    const obstacle = possible.length === 0 ? `${absent} cannot come` : 'the room or one of its people is taken';
    return { reason: `Where it is pinned, ${obstacle}.`, help: 'Unpin it.' };
  }

  const open = rooms.filter(({ busy }) => times.some((time) => isFree(busy, time)));
  const wanted = `A room for ${seats}${needs.length > 0 ? ` with ${list(needs)}` : ''}`;
  const fitting = open.filter((room) => suits(room, session));
  if (open.length === 0)
    return { reason: 'No room is free at any time that it could have.', help: `${wanted} would do.` };
  if (fitting.length === 0) {
    const [largest] = open
      .filter((room) => suits(room, { ...session, seats: 0 }))
      .sort((a, b) => b.capacity - a.capacity);
    const lacking = needs.filter((need) => !open.some(({ features }) => features.includes(need)));
    const equipped = needs.length > 0 ? ` with ${list(needs)}` : '';
    return largest
      ? {
          reason: `It needs ${seats} seats, and the largest available room${equipped}, ${largest.name}, has ${largest.capacity}.`,
          help: `${wanted} would do, or ${largest.name} if no more than ${largest.capacity} come.`,
        }
      : {
          reason: `No available room has ${lacking.length > 0 ? list(lacking, 'disjunction') : `${list(needs)} together`}.`,
          help: `${wanted} would do, or bringing in what is lacking.`,
        };
  }
  if (possible.length === 0)
    return { reason: `Every possible time is ruled out by ${absent}.`, help: `Ask ${absent} for another time.` };

  const names = list(fitting.map(({ name }) => name));
  const whenever = absent ? `whenever ${absent} can come` : 'at every possible time';
  const isBookedUp = fitting.every(({ busy }) => possible.every((time) => !isFree(busy, time)));
  const taken = isBookedUp ? 'booked' : 'taken by other sessions, or its people are busy,';
  return {
    reason: `Every room that suits it (${names}) is ${taken} ${whenever}.`,
    help: `${wanted} would do${absent ? `, or more time from ${absent}` : ', or another day'}.`,
  };
}
