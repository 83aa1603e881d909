import { DAY, later, MINUTE } from '../core/time/instant.ts';
import type { Span } from '../core/time/spans.ts';
import { rank, shortList } from '../specialists/scheduling/search/rank.ts';
import { findSlots, type Party, type Problem } from '../specialists/scheduling/search/slots.ts';
import type { Taste } from '../specialists/scheduling/search/taste.ts';
import type { Benchmark } from './benchmark.ts';
import { tasteAfterChoices } from './meeting-taste.ts';
import { Random } from './random.ts';
import { median, quantile } from './statistics.ts';
import { MeetingChooser } from './users/meeting-chooser.ts';

const ATTENDEES = 20;
const DAYS = 28;
const SEARCHES = 100;
const TARGET = 20;
/** Both New York's clocks and Europe's change in these four weeks. */
const START = '2027-03-08T00:00:00.000Z';
const ZONES = ['Europe/London', 'Europe/Berlin', 'Europe/Lisbon', 'Europe/Helsinki', 'America/New_York'];

/** Four entries a day, most of them at hours when everyone has meetings, so that some times are left. */
function entries(random: Random): Span[] {
  return Array.from({ length: 4 * DAYS }, (_, index) => {
    const halfHour = random.chance(0.97) ? random.integer(14, 24) : random.integer(25, 31);
    const start = later(START, Math.floor(index / 4) * DAY + halfHour * 30 * MINUTE);
    return { start, end: later(start, random.pick([30, 60]) * MINUTE) };
  });
}

function problemOf(random: Random): Problem {
  const parties = Array.from({ length: ATTENDEES }, (_, index): Party => {
    const zone = ZONES[index % ZONES.length] ?? 'UTC';
    const all = entries(random);
    return {
      email: `person${index}@firm.example`,
      name: `Person ${index}`,
      zone,
      visible: true,
      hours: { weekdays: [1, 2, 3, 4, 5], from: '08:00', until: '18:00', zone },
      holidays: index % 10 === 0 ? ['2027-03-26'] : [],
      busy: all.filter((_entry, at) => at % 10 > 0),
      tentative: all.filter((_entry, at) => at % 10 === 0),
    };
  });
  const windows = [{ start: START, end: later(START, DAYS * DAY) }];
  const limits = { only: [], never: [], excluded: [] };
  return { minutes: 30, zone: 'Europe/London', notBefore: START, windows, weeks: 1, parties, ...limits };
}

interface Timing {
  elapsed: number;
  /** Of all threads, the compiler's and the collector's too. It says more than `elapsed` on a busy machine. */
  cpu: number;
  found: number;
}

function timed(problem: Problem, taste: Taste): Timing {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const slots = findSlots(problem);
  shortList(rank(slots, problem, taste), 5, problem.zone);
  const { user, system } = process.cpuUsage(used);
  return { elapsed: performance.now() - began, cpu: (user + system) / 1000, found: slots.length };
}

function inWords(timings: Timing[], share: number): string {
  const of = (kind: keyof Timing): string =>
    quantile(
      timings.map((one) => one[kind]),
      share,
    ).toFixed(1);
  return `${of('elapsed')} ms (${of('cpu')} ms of CPU time)`;
}

export const benchmark: Benchmark = {
  about: `finding and ranking times for ${ATTENDEES} attendees in ${ZONES.length} zones over four weeks`,
  async *run() {
    const taste = tasteAfterChoices(new MeetingChooser(1), 10);
    const random = new Random('meeting-search');
    const timings = Array.from({ length: SEARCHES + 1 }, () => timed(problemOf(random), taste));
    const warm = timings.slice(1);
    yield { name: 'times found, median', value: String(median(warm.map(({ found }) => found))) };
    yield { name: 'cold: the first search in these zones', value: inWords(timings.slice(0, 1), 0.5) };
    yield {
      name: `warm: median of ${SEARCHES} other calendars`,
      value: inWords(warm, 0.5),
      target: { text: `under ${TARGET} ms`, met: median(warm.map(({ elapsed }) => elapsed)) < TARGET },
    };
    yield { name: 'warm: 95th percentile', value: inWords(warm, 0.95) };
  },
};
