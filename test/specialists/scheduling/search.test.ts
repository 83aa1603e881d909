import fc from 'fast-check';
import { expect, test } from 'vitest';
import { relaxations } from '../../../specialists/scheduling/search/relax.ts';
import { findSlots } from '../../../specialists/scheduling/search/slots.ts';
import { bruteForce } from './brute-force.ts';

const TICK = 5 * 60_000;
const DAY = 288;
/** Each is shortly before a clock change: in America, Europe, on Lord Howe Island (by half an hour), and back. */
const STARTS = ['2027-03-12', '2027-03-26', '2027-04-02', '2027-10-29', '2027-11-05'].map(Date.parse);
const ZONES = ['Europe/London', 'Europe/Berlin', 'America/New_York', 'Asia/Kathmandu', 'Australia/Lord_Howe', 'UTC'];

function problemsFrom(origin) {
  const at = (ticks) => new Date(origin + ticks * TICK).toISOString();
  const between = (min, max) => fc.noBias(fc.integer({ min, max }));
  const some = (item, maxLength, minLength = 0) => fc.array(item, { minLength, maxLength, size: 'max' });
  const seldom = (item, otherwise) => fc.oneof({ arbitrary: fc.constant(otherwise), weight: 3 }, item);
  const span = (days, longest) =>
    fc
      .tuple(between(0, days * DAY), between(1, longest))
      .map(([from, length]) => ({ start: at(from), end: at(from + length) }));
  const zone = fc.constantFrom(...ZONES);
  const pattern = fc.record({
    weekdays: fc.constantFrom(undefined, [1, 2, 3, 4, 5], [7, 1, 2, 3, 4]),
    from: fc.constantFrom(undefined, '06:00', '08:45', '10:10', '22:00'),
    until: fc.constantFrom(undefined, '07:00', '17:00', '19:20', '24:00'),
    zone,
  });
  const party = fc.record({
    zone,
    hours: fc.option(pattern, { nil: undefined }),
    stretch: seldom(fc.constant(15), undefined),
    holidays: seldom(
      some(
        between(0, 4).map((day) => at(day * DAY).slice(0, 10)),
        1,
      ),
      [],
    ),
    busy: some(span(12, 60), 14),
    tentative: some(span(5, 100), 4),
    suits: seldom(some(span(3, 2 * DAY), 3, 1), undefined),
  });
  const window = fc
    .tuple(span(3, 2 * DAY), seldom(fc.constant(true), false))
    .map(([time, exact]) => ({ ...time, exact }));
  return fc.record({
    minutes: fc.constantFrom(20, 30, 45, 60, 120),
    zone,
    notBefore: between(0, DAY).map(at),
    windows: some(window, 3, 1),
    only: seldom(some(pattern, 2), []),
    never: seldom(some(pattern, 1), []),
    excluded: some(span(5, 100), 2),
    weeks: seldom(fc.constant(2), 1),
    parties: some(party, 3, 1).map((all) => all.map((one, index) => ({ ...one, email: `p${index}`, visible: true }))),
    rooms: seldom(
      some(some(span(4, DAY), 4), 2).map((all) => all.map((busy, index) => ({ email: `r${index}`, busy }))),
      undefined,
    ),
  });
}

const problems = fc.constantFrom(...STARTS).chain(problemsFrom);

test('the search finds just what trying every start does', () => {
  let solved = 0;
  const agrees = fc.property(problems, (problem) => {
    const found = findSlots(problem).map(({ start, end, room, tentativeFor }) => ({
      start,
      end,
      room: room?.email,
      tentativeFor: tentativeFor.map(({ email }) => email),
    }));
    expect(found).toEqual(bruteForce(problem));
    solved += Number(found.length > 0);
  });
  fc.assert(agrees, { seed: 5, numRuns: 250, endOnFailure: true });
  expect(solved).toBeGreaterThan(60);
});

const withParty = (problem, party, replacements) => ({
  ...problem,
  parties: problem.parties.flatMap((other) => (other === party ? replacements : other)),
});

const LOOSENED = {
  shorter: (problem, { by }) => ({ ...problem, minutes: problem.minutes - by }),
  stretch: (problem, { party, by }) => withParty(problem, party, [{ ...party, stretch: by }]),
  without: (problem, { party }) => withParty(problem, party, []),
  'no-room': (problem) => ({ ...problem, rooms: undefined }),
  move: (problem, { parties }) => ({ ...problem, parties }),
  later: (problem, { window }) => ({
    ...problem,
    windows: [window],
    parties: problem.parties.map((party) => ({ ...party, suits: undefined })),
  }),
};

test('each relaxation opens the times that it claims, and no smaller one of its kind opens any', () => {
  const kinds = new Set();
  const isTrue = fc.property(problems, (problem) => {
    fc.pre(findSlots(problem).length === 0);
    const move = { kind: 'move', parties: problem.parties.map((party) => ({ ...party, busy: [] })) };
    for (const { opens, ...relaxation } of relaxations(problem, [], [move])) {
      const opened = (change) => bruteForce(LOOSENED[relaxation.kind](problem, { ...relaxation, ...change }));
      expect(opens.length).toBeGreaterThan(0);
      expect(opens.map(({ start }) => start)).toEqual(opened().map(({ start }) => start));
      if (relaxation.by > 15) expect(opened({ by: relaxation.by / 2 })).toEqual([]);
      kinds.add(relaxation.kind);
    }
  });
  fc.assert(isTrue, { seed: 6, numRuns: 150, endOnFailure: true });
  expect([...kinds].sort()).toEqual(Object.keys(LOOSENED).sort());
});
