import type { Expectation } from '../core/expectation.ts';
import { elapsed, HOUR, type Instant, later } from '../core/time/instant.ts';
import { dueAt, guide, onTrial, redeclared, type Watch, waitOf } from '../server/expectations/loop.ts';
import { type Pace, paceOf, type Wait, withWait } from '../server/expectations/pace.ts';
import { type TrackRecord, withResult } from '../server/expectations/record.ts';
import { workingHours } from '../server/expectations/rulers.ts';
import type { Benchmark } from './benchmark.ts';
import { type Correspondent, correspondents, HORIZON, type Hour, type Request } from './users/correspondent.ts';

const MONDAY = '2027-01-04T00:00:00.000Z';
const ZONE = 'UTC';
/** Both policies stop at three unanswered mails, as the follow-up specialist does. */
const MOST_REMINDERS = 2;
const FIXED_PAUSE = 3;

const instantAt = (hour: Hour): Instant => later(MONDAY, Math.round(hour * HOUR));
const hourOf = (instant: Instant): Hour => elapsed(MONDAY, instant) / HOUR;

/** The reminders sent for each request. */
type Policy = (people: Correspondent[]) => Map<Request, Hour[]>;

const fixedTimer: Policy = (people) => {
  const ruler = workingHours(ZONE);
  const remindersFor = (request: Request): Hour[] => {
    const sent: Hour[] = [];
    while (sent.length < MOST_REMINDERS) {
      const at = hourOf(ruler.instant(ruler.at(instantAt(sent.at(-1) ?? request.askedAt)) + FIXED_PAUSE));
      if ((request.answerAt(sent) ?? Infinity) <= at) break;
      sent.push(at);
    }
    return sent;
  };
  return new Map(people.flatMap(({ requests }) => requests.map((request) => [request, remindersFor(request)])));
};

interface Open {
  request: Request;
  person: { waits: Wait[]; pace?: Pace };
  sent: Hour[];
  watch?: Watch;
  at: Hour;
}

/** Plays all requests in order of time, so that the loop knows only the answers that have come. */
const loop: Policy = (people) => {
  let record: TrackRecord = {};
  const all = people.flatMap(({ requests }): Open[] => {
    const person = { waits: [] };
    return requests.map((request) => ({ request, person, sent: [], at: request.askedAt }));
  });
  const expectationOf = ({ sent }: Open): Expectation => ({
    key: 'answer',
    of: 'person',
    what: 'an answer',
    remedies: sent.length < MOST_REMINDERS ? ['remind', 'ask-user'] : ['ask-user'],
  });

  function learn({ person }: Open, wait: Wait): void {
    person.waits = withWait(person.waits, wait).waits;
    person.pace = paceOf(person.waits);
  }

  function judge(watch: Watch, success: boolean): void {
    const attempt = onTrial(watch);
    if (attempt && attempt.response !== 'wait')
      record = withResult(record, 'person', attempt.response, attempt.chance, success);
  }

  function respond(open: Open, watch: Watch, now: Instant): Watch {
    const attempt = guide(expectationOf(open), watch, { zone: ZONE, pace: open.person.pace, record }, now);
    judge(watch, false);
    const next = { ...watch, tried: [...watch.tried, attempt], inHand: attempt.response !== 'wait' };
    if (attempt.response === 'wait') return next;
    if (attempt.response !== 'remind') {
      learn(open, { ...waitOf(watch, now, ZONE), unanswered: true });
      return next;
    }
    open.sent.push(open.at);
    return redeclared(next, { since: watch.since, away: watch.away, remindedAt: now }, false);
  }

  function advance(open: Open): void {
    const { request, person, sent, watch } = open;
    const now = instantAt(open.at);
    if (watch && open.at === request.answerAt(sent)) {
      judge(watch, true);
      learn(open, waitOf(watch, now, ZONE));
      open.at = Infinity;
      return;
    }
    const away = request.autoReply && instantAt(request.autoReply.backAt);
    const nextLook = (one: Watch): Instant | null =>
      dueAt(expectationOf(open), one, { zone: ZONE, pace: person.pace, record });
    const isDue = watch && (nextLook(watch) ?? now) <= now;
    open.watch = isDue ? respond(open, watch, now) : (watch ?? { since: now, away, tried: [] });
    const due = nextLook(open.watch);
    open.at = Math.min(request.answerAt(sent) ?? Infinity, due ? Math.max(open.at, hourOf(due)) : Infinity);
  }

  const soonest = (): Open => all.reduce((a, b) => (b.at < a.at ? b : a));
  for (let open = soonest(); open.at < Infinity; open = soonest()) advance(open);
  return new Map(all.map(({ request, sent }) => [request, sent]));
};

function score(policy: Policy, offices: Correspondent[][]) {
  const rows = offices.flatMap((people) => [...policy(people)]);
  const waits = rows
    .map(([request, sent]) => (request.answerAt(sent) ?? Infinity) - request.askedAt)
    .filter((wait) => wait <= HORIZON);
  return {
    requests: rows.length,
    sent: rows.flatMap(([, sent]) => sent).length,
    needless: rows.flatMap(([request, sent]) => sent.filter((_, index) => request.isNeedless(sent, index))).length,
    settled: waits.length,
    days: waits.reduce((a, b) => a + b, 0) / waits.length / 24,
  };
}

export const benchmark: Benchmark = {
  about: 'reminders to simulated correspondents: the expectation loop beside a timer of three working days',
  async *run({ firstSeed, seeds }) {
    const offices = Array.from({ length: seeds }, (_, index) => correspondents(firstSeed + index));
    const [fixed, ours] = [score(fixedTimer, offices), score(loop, offices)];
    const both = (field: keyof typeof fixed, digits = 0): string =>
      `${ours[field].toFixed(digits)} against ${fixed[field].toFixed(digits)}`;
    yield { name: 'Requests', value: String(fixed.requests) };
    yield { name: 'Reminders sent', value: both('sent') };
    const halved = { text: 'at most half', met: ours.needless <= fixed.needless / 2 };
    yield { name: 'Needless reminders', value: both('needless'), target: halved };
    const asMany = { text: 'as many', met: ours.settled >= fixed.settled };
    yield { name: 'Settled within six weeks', value: both('settled'), target: asMany };
    yield { name: 'Mean days to an answer', value: both('days', 1) };
  },
};
