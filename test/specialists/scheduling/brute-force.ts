// A second search that shares no code with the real one: it walks through time in five-minute ticks,
// and reads each wall clock from Intl.

const MINUTE = 60_000;
const TICK = 5 * MINUTE;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const formats = new Map();
const offsets = new Map();

/** Clocks change on the half hour at the finest. */
function offsetAt(time, timeZone) {
  const halfHour = Math.floor(time / (HOUR / 2));
  if (!formats.has(timeZone)) {
    formats.set(timeZone, new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' }));
    offsets.set(timeZone, new Map());
  }
  const known = offsets.get(timeZone);
  if (!known.has(halfHour))
    known.set(halfHour, Date.parse(`${formats.get(timeZone).format(time).replace(' ', 'T')}Z`) - time);
  return known.get(halfHour);
}

/** The wall clock, as if it were UTC. */
const wall = (time, zone) => time + offsetAt(time, zone);
const sinceMidnight = (clock) => Number(clock.slice(0, 2)) * HOUR + Number(clock.slice(3)) * MINUTE;

function isInPattern(time, { weekdays, from = '00:00', until = '24:00', zone }) {
  const local = wall(time, zone);
  const [clock, opens, closes] = [local % DAY, sinceMidnight(from), sinceMidnight(until)];
  const works = (day) => !weekdays || weekdays.includes(new Date(day).getUTCDay() || 7);
  if (opens < closes) return works(local) && opens <= clock && clock < closes;
  return (clock >= opens && works(local)) || (clock < closes && works(local - DAY));
}

function ticksOf(start, end) {
  return Array.from({ length: (end - start) / TICK }, (_, index) => start + index * TICK);
}

const ticksIn = (spans) => new Set(spans.flatMap(({ start, end }) => ticksOf(Date.parse(start), Date.parse(end))));

/** The same wall clock a week on: the earlier of two that read so, and as far past a gap as it fell into it. */
function weekAfter(time, zone) {
  const wanted = wall(time, zone) + 7 * DAY;
  const [before, after] = [-DAY, DAY].map((side) => wanted - offsetAt(wanted + side, zone));
  return [before, after].find((candidate) => wall(candidate, zone) === wanted) ?? before;
}

function availabilityOf({ hours, stretch = 0, holidays, zone, busy }) {
  const taken = ticksIn(busy);
  const near = (tick) => ticksOf(tick - stretch * MINUTE, tick + stretch * MINUTE + TICK);
  return (tick) =>
    !taken.has(tick) &&
    holidays.every((date) => Date.parse(date) / DAY !== Math.floor(wall(tick, zone) / DAY)) &&
    (!hours || near(tick).some((other) => isInPattern(other, hours)));
}

export function bruteForce({ minutes, zone, notBefore, windows, only, never, excluded, weeks, parties, rooms }) {
  const [ruledOut, available] = [ticksIn(excluded), parties.map(availabilityOf)];
  const isOpen = (tick) =>
    !ruledOut.has(tick) &&
    available.every((isAvailable) => isAvailable(tick)) &&
    (only.length === 0 || only.some((pattern) => isInPattern(tick, pattern))) &&
    !never.some((pattern) => isInPattern(tick, pattern));
  const stated = windows.filter(({ exact }) => exact).map(({ start }) => Date.parse(start));
  const loose = ticksIn(windows.filter(({ exact }) => !exact));
  const suiting = parties.flatMap(({ suits }) => (suits ? [ticksIn(suits)] : []));
  const tentative = parties.map((party) => ticksIn(party.tentative));
  const roomTaken = rooms?.map(({ busy }) => ticksIn(busy));

  function slotAt(start) {
    const first = ticksOf(start, start + minutes * MINUTE);
    if (start < Date.parse(notBefore) || !(stated.includes(start) || first.every((tick) => loose.has(tick)))) return [];
    const second = weeks > 1 && weekAfter(start, zone);
    const ticks = second ? [...first, ...ticksOf(second, second + minutes * MINUTE)] : first;
    if (!ticks.every(isOpen) || !suiting.every((suits) => first.every((tick) => suits.has(tick)))) return [];
    const room = rooms?.find((_, index) => !ticks.some((tick) => roomTaken[index].has(tick)));
    if (rooms && !room) return [];
    return {
      start: new Date(start).toISOString(),
      end: new Date(start + minutes * MINUTE).toISOString(),
      room: room?.email,
      tentativeFor: parties
        .filter((_, index) => ticks.some((tick) => tentative[index].has(tick)))
        .map(({ email }) => email),
    };
  }

  const starts = [...new Set([...stated, ...loose])].sort((a, b) => a - b);
  const onGrid = (grid) =>
    starts.filter((start) => stated.includes(start) || wall(start, zone) % (grid * MINUTE) === 0).flatMap(slotAt);
  const tried = [];
  for (const grid of [30, 15, 5]) {
    tried.push(onGrid(grid));
    if (tried.at(-1).some(({ tentativeFor }) => tentativeFor.length === 0)) return tried.at(-1);
  }
  return tried.find((slots) => slots.length > 0) ?? [];
}
