import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../../../core/time/spans.ts';
import { solveHere } from '../../../server/solver/solve.ts';

const at = (hour) => new Date(Date.UTC(2027, 5, 14, hour)).toISOString();
const span = (hour, length = 1) => ({ start: at(hour), end: at(hour + length) });
const STARTS = [9, 10, 11].map(at);
const session = (id, hour, rest = {}) => ({
  id,
  ...span(hour),
  room: 'gone',
  people: [],
  seats: 10,
  needs: [],
  starts: STARTS,
  ...rest,
});
const room = (id, capacity, rest = {}) => ({ id, name: id, capacity, features: [], busy: [], ...rest });

const hour = fc.integer({ min: 9, max: 11 });
const some = (...values) => fc.subarray(values);
const timetables = fc.record({
  sessions: fc
    .array(
      fc.tuple(
        hour,
        fc.integer({ min: 1, max: 2 }),
        fc.constantFrom('a', 'b', 'gone'),
        some('x', 'y'),
        fc.constantFrom(5, 15),
        some('lab'),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((all) =>
      all.map(([from, length, room, people, seats, needs], index) =>
        session(`s${index}`, from, { ...span(from, length), room, people, seats, needs }),
      ),
    ),
  rooms: fc
    .tuple(some(9, 11), some('lab'))
    .map(([busy, features]) => [
      room('a', 10, { features }),
      room('b', 20, { features: ['lab'], busy: busy.map((one) => span(one)) }),
    ]),
  absences: fc.array(
    hour.map((from) => ({ person: 'x', ...span(from) })),
    { maxLength: 2 },
  ),
});

function placing({ rooms, absences }, one, place, others) {
  const time = {
    start: place.start,
    end: new Date(Date.parse(place.start) + Date.parse(one.end) - Date.parse(one.start)).toISOString(),
  };
  const { capacity, features, busy } = rooms.find(({ id }) => id === place.room);
  const inTheWay = [
    ...busy,
    ...absences.filter(({ person }) => one.people.includes(person)),
    ...others.filter(
      (other) => other.room === place.room || other.people.some((person) => one.people.includes(person)),
    ),
  ];
  const fits = capacity >= one.seats && one.needs.every((need) => features.includes(need));
  return fits && !inTheWay.some((other) => overlaps(other, time)) && { ...one, ...time, room: place.room };
}

const costOf = (one, place) => (place ? (place.start !== one.start ? 11 : Number(place.room !== one.room)) : 100);

function cheapest(timetable, placed = [], [one, ...rest] = timetable.sessions) {
  if (!one) return 0;
  const places = timetable.rooms.flatMap(({ id }) => STARTS.map((start) => ({ room: id, start })));
  const costs = places.flatMap((place) => {
    const put = placing(timetable, one, place, placed);
    return put ? costOf(one, place) + cheapest(timetable, [...placed, put], rest) : [];
  });
  return Math.min(costOf(one) + cheapest(timetable, placed, rest), ...costs);
}

test('every plan breaks nothing, and is as good as the best found by trying all', async () => {
  const holds = fc.asyncProperty(timetables, async (timetable) => {
    const { placed, unplaced, optimal } = await solveHere(timetable);
    const [put, costs] = [[], unplaced.map(() => 100)];
    for (const place of placed) {
      const one = timetable.sessions.find(({ id }) => id === place.id);
      put.push(placing(timetable, one, place, put));
      expect(put.at(-1)).toBeTruthy();
      costs.push(costOf(one, place));
    }
    expect([optimal, costs.length, costs.reduce((a, b) => a + b)]).toEqual([
      true,
      timetable.sessions.length,
      cheapest(timetable),
    ]);
  });
  await fc.assert(holds, { seed: 10, numRuns: 120 });
});

test('ties go to the most welcome time and room, and a pin beats a cheaper plan', async () => {
  const rooms = [room('small', 10, { busy: [span(9)] }), room('large', 50, { busy: [span(9)] })];
  const late = session('late', 9, { starts: [at(11), at(10)] });
  expect((await solveHere({ sessions: [late], rooms, absences: [] })).placed).toEqual([
    { id: 'late', room: 'small', start: at(11) },
  ]);
  const sessions = [session('settled', 10, { room: 'small' }), { ...late, pin: { room: 'small', start: at(10) } }];
  expect((await solveHere({ sessions, rooms, absences: [] })).placed).toEqual([
    { id: 'settled', room: 'large', start: at(10) },
    { id: 'late', room: 'small', start: at(10) },
  ]);
});

test.each([
  [{ seats: 30 }, 'It needs 30 seats, and the largest available room, a, has 10.', 'or a if no more than 10 come'],
  [{ needs: ['lab'] }, 'No available room has lab.', 'A room for 10 with lab'],
  [{ people: ['x'] }, 'Every possible time is ruled out by Xan.', 'Ask Xan'],
  [{ people: ['y'] }, 'Every room that suits it (a) is booked whenever Yael can come.', 'more time from Yael'],
])('a session without a place has a reason and a remedy: %j', async (wants, reason, help) => {
  const absences = [
    { person: 'x', name: 'Xan', ...span(0, 23) },
    { person: 'y', name: 'Yael', ...span(10, 9) },
  ];
  const { unplaced } = await solveHere({
    sessions: [session('s', 9, wants)],
    rooms: [room('a', 10, { busy: [span(9)] })],
    absences,
  });
  expect(unplaced).toEqual([{ id: 's', reason, help: expect.stringContaining(help) }]);
});

test('with no time left it still gives a sound plan, and does not call it the best', async () => {
  const timetable = { sessions: [session('s', 9), session('t', 9)], rooms: [room('a', 10)], absences: [] };
  const { placed, optimal } = await solveHere(timetable, { seconds: 0 });
  expect([placed.map(({ start }) => start), optimal]).toEqual([[at(9), at(10)], false]);
});

test('too large a programme is refused', async () => {
  const sessions = Array.from({ length: 2001 }, (_, index) => session(`s${index}`, 9));
  await expect(solveHere({ sessions, rooms: [], absences: [] })).rejects.toThrow('2,001 sessions');
});
