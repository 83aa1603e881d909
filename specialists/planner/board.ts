import type { Solution, Timetable } from '../../core/ports/solver.ts';
import type { Board, BoardItem } from '../../core/replan.ts';
import { overlaps } from '../../core/time/spans.ts';
import { absentFrom, featuresOf } from './facts.ts';
import { type Item, listedInShort, type Turn } from './item.ts';

function noteOn(item: Item, to: BoardItem['to'], timetable: Timetable): string | undefined {
  if (to && to.start !== item.start) return item.caveat;
  const absent = to && item.displaced ? absentFrom(timetable, item.people, item) : [];
  return absent.length > 0 ? `${listedInShort(absent)} may not be able to come.` : undefined;
}

export function boardOf(items: Item[], timetable: Timetable, solution: Solution, { rooms, replan }: Turn): Board {
  const places = new Map(solution.placed.map(({ id, ...place }) => [id, place]));
  const problems = new Map(solution.unplaced.map(({ id, ...problem }) => [id, problem]));
  const isClosed = (id: string): boolean =>
    replan.refusals.some(({ room }) => room === id) ||
    replan.closures.some(
      ({ rooms: closed, span }) => closed.includes(id) && items.some((item) => overlaps(item, span)),
    );
  return {
    optimal: solution.optimal,
    rooms: rooms
      .filter(({ email }) => timetable.rooms.some(({ id }) => id === email))
      .map((room) => {
        const { email: id, name, capacity } = room;
        return { id, name, capacity, features: featuresOf(room), closed: isClosed(id) };
      }),
    people: Object.fromEntries(items.flatMap(({ participants }) => participants).map(({ key, name }) => [key, name])),
    items: items.map((item) => {
      const { id, title, start, end, room, seats, participants, entry } = item;
      const [to, people] = [places.get(id), participants.map(({ key }) => key)];
      const rest = { problem: problems.get(id), note: noteOn(item, to, timetable), starts: entry && item.starts };
      return { id, title, start, end, room, seats, people, to, ...rest };
    }),
  };
}
