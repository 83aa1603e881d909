import { DAY, later, latest } from '../../../core/time/instant.ts';
import type { Span } from '../../../core/time/spans.ts';
import { extentOf, findSlots, type Party, type Problem, type Slot } from './slots.ts';

/** One way to loosen a problem that has no answer. */
export type Relaxation =
  | { kind: 'shorter'; by: number }
  | { kind: 'stretch'; party: Party; by: number }
  | { kind: 'later'; window: Span }
  | { kind: 'no-room' }
  | { kind: 'without'; party: Party }
  /** `parties` is how everyone's calendars would stand without the meeting. */
  | { kind: 'move'; id: string; subject: string; parties: Party[] };

export const LATER_BY = 7 * DAY;
const STEPS = [15, 30, 60];
const SHORTEST = 15;

function relaxed(problem: Problem, relaxation: Relaxation): Problem {
  const { parties } = problem;
  switch (relaxation.kind) {
    case 'shorter':
      return { ...problem, minutes: problem.minutes - relaxation.by };
    case 'stretch':
      return {
        ...problem,
        parties: parties.map((party) => (party === relaxation.party ? { ...party, stretch: relaxation.by } : party)),
      };
    case 'later':
      return {
        ...problem,
        windows: [relaxation.window],
        parties: parties.map((party) => ({ ...party, suits: undefined })),
      };
    case 'no-room':
      return { ...problem, rooms: undefined };
    case 'without':
      return { ...problem, parties: parties.filter((party) => party !== relaxation.party) };
    case 'move':
      return { ...problem, parties: relaxation.parties };
  }
}

/**
 * The smallest relaxation of each kind that opens at least one time, from the mildest kind to the harshest.
 * `needed` are the people without whom there is no meeting, and `moves` are in the order that the user would make them.
 */
export function relaxations(
  problem: Problem,
  needed: string[],
  moves: Relaxation[],
): (Relaxation & { opens: Slot[] })[] {
  const { minutes, parties, windows, rooms, notBefore } = problem;
  const { start, end } = extentOf(windows);
  const ladders: Relaxation[][] = [
    STEPS.filter((by) => minutes - by >= Math.max(SHORTEST, minutes / 2)).map((by) => ({ kind: 'shorter', by })),
    ...parties
      .filter(({ hours }) => hours)
      .map((party) => STEPS.map((by): Relaxation => ({ kind: 'stretch', party, by }))),
    [{ kind: 'later', window: { start: latest(start, notBefore), end: later(end, LATER_BY) } }],
    rooms ? [{ kind: 'no-room' }] : [],
    moves,
    ...parties
      .slice(1)
      .map((party): Relaxation[] =>
        parties.length > 2 && !needed.includes(party.email) ? [{ kind: 'without', party }] : [],
      ),
  ];
  return ladders.flatMap((ladder) => {
    for (const relaxation of ladder) {
      const opens = findSlots(relaxed(problem, relaxation));
      if (opens.length > 0) return [{ ...relaxation, opens }];
    }
    return [];
  });
}
