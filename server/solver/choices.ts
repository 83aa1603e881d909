import { Refusal } from '../../core/errors.ts';
import { type OpenRoom, type Place, type Session, SOLVER_LIMITS, type Timetable } from '../../core/ports/solver.ts';
import { elapsed, type Instant, later } from '../../core/time/instant.ts';
import { overlaps, type Span } from '../../core/time/spans.ts';

/** One thing that can become of a session: a place, or none. */
export interface Choice {
  session: number;
  place?: Place;
  cost: number;
  /** Settles ties. Lower is more welcome. */
  dislike: number;
  /** What it uses up, by number: a room or a person at a moment. Each serves one session. */
  uses: number[];
}

export const suits = (room: OpenRoom, { seats, needs }: Session): boolean =>
  room.capacity >= seats && needs.every((need) => room.features.includes(need));

export const isFree = (busy: Span[], time: Span): boolean => !busy.some((span) => overlaps(span, time));

const startsOf = ({ pin, start, starts }: Session): Instant[] => (pin ? [pin.start] : [...new Set([start, ...starts])]);

export const timesOf = (session: Session): Span[] =>
  startsOf(session).map((start) => ({ start, end: later(start, elapsed(session.start, session.end)) }));

export const peopleAt = (session: Session, { start }: Span): string[] =>
  session.agreed && start === session.start ? [] : [...new Set(session.people)];

export function checkSize({ sessions, rooms }: Timetable): void {
  const choices = sessions.reduce(
    (sum, session) => sum + (session.starts.length + 1) * rooms.filter((room) => suits(room, session)).length,
    0,
  );
  const sizes = [
    [sessions.length, SOLVER_LIMITS.sessions, 'sessions'],
    [rooms.length, SOLVER_LIMITS.rooms, 'rooms'],
    [choices, SOLVER_LIMITS.choices, 'ways to place a session'],
  ] as const;
  for (const [size, most, what] of sizes) {
    if (size > most)
      throw new Refusal(
        'too-many',
        `There are ${size.toLocaleString('en')} ${what}, and the planner takes ${most.toLocaleString('en')} at most.`,
      );
  }
}

/** Each weight is more than all the lesser costs can add up to, so that one sum ranks plans in the order of the goals. */
function weightsFor({ length }: Session[]): Record<'retimed' | 'unplaced' | 'pinned' | 'firm', number> {
  const base = length + 1;
  return { retimed: base, unplaced: base ** 2, pinned: base ** 3, firm: 2 * base ** 3 };
}

/** Every choice of every session, by session. The last of each is to leave it out. */
export function choicesIn({ sessions, rooms, absences }: Timetable): Choice[][] {
  const weights = weightsFor(sessions);
  // Two spans overlap exactly when one holds the other's start, so only the starts need watching.
  const moments = [...new Set(sessions.flatMap(startsOf))].sort();
  const momentAt = new Map(moments.map((moment, index) => [moment, index]));
  const holders = new Map<string, number>();
  const usesOf = (holder: string, during: number[]): number[] => {
    const number = holders.get(holder) ?? holders.size;
    holders.set(holder, number);
    return during.map((moment) => number * moments.length + moment);
  };

  return sessions.map((session, index) => {
    const away = absences.filter(({ person }) => session.people.includes(person));
    const fitting = rooms.filter((room) => (session.pin ? room.id === session.pin.room : suits(room, session)));
    const places = timesOf(session).flatMap((time, timeRank) => {
      const people = peopleAt(session, time);
      if (people.length > 0 && !isFree(away, time)) return [];
      const during: number[] = [];
      for (let at = momentAt.get(time.start) ?? 0; (moments[at] ?? time.end) < time.end; at += 1) during.push(at);
      const ofPeople = people.flatMap((person) => usesOf(`person ${person}`, during));
      const isRetimed = time.start !== session.start;
      return fitting.flatMap((room, roomRank): Choice[] => {
        if (!isFree(room.busy, time)) return [];
        const cost = (isRetimed ? weights.retimed : 0) + Number(isRetimed || room.id !== session.room);
        const [place, uses] = [{ room: room.id, start: time.start }, usesOf(`room ${room.id}`, during)];
        return [
          { session: index, place, cost, dislike: timeRank * rooms.length + roomRank, uses: [...uses, ...ofPeople] },
        ];
      });
    });
    const cost = weights[session.firm ? 'firm' : session.pin ? 'pinned' : 'unplaced'];
    return [...places, { session: index, cost, dislike: 0, uses: [] }];
  });
}
