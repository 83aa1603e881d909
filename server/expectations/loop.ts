import type { Awaited, Expectation, Source } from '../../core/expectation.ts';
import { earliest, type Instant, latest } from '../../core/time/instant.ts';
import type { Zone } from '../../core/time/local-time.ts';
import { assess, type Beliefs, chanceOf, type Failure, likeliest, type Response, ranked, usualOdds } from './net.ts';
import type { Pace, Wait } from './pace.ts';
import { efficacyOf, type TrackRecord } from './record.ts';
import { everyHour, type Ruler, workingHours } from './rulers.ts';

// Note, assess, guide: the metacognitive loop of Anderson, Perlis and others, as functions of the facts.

export interface Attempt {
  response: Response;
  at: Instant;
  /** The likeliest failure then, and the chance that the net gave this response. */
  failure: Failure;
  chance: number;
  /** When a wait ends. */
  until?: Instant;
}

/** How an expectation stands with one person, or as a whole where it is of nobody. */
export interface Watch extends Omit<Awaited, 'email'> {
  email?: string;
  firstRemindedAt?: Instant;
  tried: Attempt[];
  /** The last remedy is in its owner's hands, and the clock stands still. */
  inHand?: boolean;
  /** The user has been told that the reminder in hand did not go. */
  heldUp?: boolean;
}

export interface Circumstances {
  zone: Zone;
  pace?: Pace;
  record: TrackRecord;
}

/** In working days: the pause allowed to someone unknown, and the limits of a learned one. */
const [USUAL_PAUSE, SHORTEST_PAUSE, LONGEST_PAUSE] = [3, 2, 10];
/** A wait lasts at most this many pauses. */
const MOST_PAUSES = 5;
const MOST_TRIES = 3;

const isHuman = (of: Source): boolean => of === 'person' || of === 'user';

const rulerFor = ({ of }: Expectation, zone: Zone): Ruler => (isHuman(of) ? workingHours(zone) : everyHour);

/** The stretch of time that is being allowed, on the source's own ruler. */
function allowance(expectation: Expectation, watch: Watch, { zone, pace }: Circumstances) {
  const ruler = rulerFor(expectation, zone);
  const from = [watch.remindedAt ?? '', watch.away ?? ''].reduce(latest, watch.since);
  const by = expectation.by && (expectation.by > from || !isHuman(expectation.of)) ? expectation.by : undefined;
  const usual = pace ? Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, pace.usual)) : USUAL_PAUSE;
  const start = ruler.at(from);
  return { ruler, start, isDated: by !== undefined, pause: by ? Math.max(ruler.at(by) - start, 1e-3) : usual };
}

/** Note: when it next counts as failed, or null if only news can fail it. */
export function dueAt(expectation: Expectation, watch: Watch, circumstances: Circumstances): Instant | null {
  if (watch.inHand) return null;
  if (expectation.saw) return watch.since;
  if (!expectation.by && !isHuman(expectation.of)) return null;
  const { ruler, start, pause } = allowance(expectation, watch, circumstances);
  const due = latest(ruler.instant(start + pause), watch.tried.at(-1)?.until ?? '');
  // No deadline makes it worth writing to someone who is away.
  return expectation.latest && expectation.latest > (watch.away ?? '') ? earliest(due, expectation.latest) : due;
}

/** Assess the failure, and guide: the response to try now. */
export function guide(expectation: Expectation, watch: Watch, circumstances: Circumstances, now: Instant): Attempt {
  const { of, saw } = expectation;
  const { ruler, start, pause, isDated } = allowance(expectation, watch, circumstances);
  const pace = isDated ? undefined : circumstances.pace;
  const failed = watch.tried.map(({ response }) => response).filter((response) => response !== 'wait');
  const remedies = expectation.remedies.filter((one) => failed.filter((tried) => tried === one).length < MOST_TRIES);
  const indication = saw ?? (isDated && isHuman(of) ? 'past-its-date' : 'silence');
  // Where no pace is known, the odds halve with each further pause.
  const beliefsAfter = (days: number): Beliefs =>
    assess({ of, indication, failed, odds: pace?.odds(days) ?? usualOdds(of) / 2 ** Math.max(0, days / pause - 1) });
  const order = (options: Response[], days: number): Response[] =>
    ranked(options, beliefsAfter(days), (response) => efficacyOf(circumstances.record, of, response));

  const silent = ruler.at(now) - start;
  const last = watch.tried.at(-1)?.response;
  const mayWait = !saw && last !== 'wait' && !(expectation.latest && expectation.latest <= now);
  const [best, next] = order(mayWait ? ['wait', ...remedies] : remedies, silent);
  // What has just failed is never repeated. Time changes things, so after a pause it may be worth trying again.
  const response = (best !== last ? best : mayWait ? 'wait' : next) ?? 'give-up';
  const beliefs = beliefsAfter(silent);
  const attempt = { response, at: now, failure: likeliest(beliefs), chance: chanceOf(response, beliefs) };
  if (response !== 'wait') return attempt;

  const step = isHuman(of) ? 0.5 : pause / 2;
  const limit = isHuman(of) ? Math.max(LONGEST_PAUSE, silent) : silent + MOST_PAUSES * pause;
  let end = silent + 2 * step;
  while (end < limit && order(['wait', ...remedies], end)[0] === 'wait') end += step;
  return { ...attempt, until: ruler.instant(start + end) };
}

/** What a wait that ends now says of the person's pace. */
export function waitOf({ since, away = '', firstRemindedAt }: Omit<Watch, 'tried'>, at: Instant, zone: Zone): Wait {
  const ruler = workingHours(zone);
  const from = ruler.at(away < at ? latest(since, away) : since);
  const daysTo = (instant: Instant): number => Math.max(0, Math.round(100 * (ruler.at(instant) - from)) / 100);
  return { at, days: daysTo(at), remindedAfter: firstRemindedAt ? daysTo(firstRemindedAt) : undefined };
}

/** The remedy that takes the credit or the blame for what happens next. */
export function onTrial({ tried, inHand }: Watch): Attempt | undefined {
  const last = tried.at(-1);
  // A reminder that never went cannot have worked.
  const isIdle = last?.response === 'wait' || last?.response === 'give-up' || (last?.response === 'remind' && inHand);
  return isIdle ? undefined : last;
}

/** The watch once its owner has declared it again. Word from the person starts it afresh. */
export function redeclared(watch: Watch | undefined, party: Omit<Watch, 'tried'>, hasChanged: boolean): Watch {
  if (watch?.since !== party.since) return { ...party, firstRemindedAt: party.remindedAt, tried: [] };
  const [isReminded, isAway] = [party.remindedAt !== watch.remindedAt, party.away !== watch.away];
  if (!isReminded && !isAway && !hasChanged) return watch;
  const neverWent = watch.inHand && !isReminded && watch.tried.at(-1)?.response === 'remind';
  const tried = watch.tried.slice(0, neverWent ? -1 : undefined).map((attempt) => ({ ...attempt, until: undefined }));
  return { ...party, firstRemindedAt: watch.firstRemindedAt ?? party.remindedAt, tried };
}
