import type { Remedy } from '../../core/expectation.ts';
import { tell } from '../dialog/dialog.ts';
import { byRadar, type Transaction, type Why } from '../space.ts';
import type { Watched } from '../store/expectations.ts';
import { queueTurn } from '../tasks/dispatch.ts';
import type { JobOf } from '../work/job.ts';
import { keep } from './declare.ts';
import { circumstancesOf, learnPace, learnResult } from './learning.ts';
import { type Attempt, dueAt, guide, type Watch, waitOf } from './loop.ts';
import { respondItself } from './own.ts';
import { violationInWords } from './wording.ts';

/** The watch with its new attempt, or the same watch if its time has not come. */
async function look(tx: Transaction, { expectation }: Watched, watch: Watch, why: Why): Promise<Watch> {
  const circumstances = await circumstancesOf(tx, watch);
  const due = dueAt(expectation, watch, circumstances);
  if (!due || due > tx.now) return watch;
  const attempt = guide(expectation, watch, circumstances, tx.now);
  await learnResult(tx, expectation.of, watch, false);
  const isLost = attempt.response === 'ask-user' || attempt.response === 'give-up';
  if (isLost && watch.email && !expectation.by)
    await learnPace(tx, watch.email, { ...waitOf(watch, tx.now, tx.user.timeZone), unanswered: true }, why);
  return { ...watch, tried: [...watch.tried, attempt], inHand: attempt.response !== 'wait' };
}

async function note(tx: Transaction, { taskId, expectation }: Watched, attempt: Attempt, why: Why): Promise<Why> {
  const { response, failure, chance } = attempt;
  const details = { of: expectation.of, sign: expectation.saw ?? 'silence', failure, response, chance };
  const event = await tx.record('expectation.violated', why, taskId, details);
  await tx.snapshots.add(event.number, { text: violationInWords(expectation, attempt) });
  return byRadar({ event: event.number });
}

async function handOver(tx: Transaction, watched: Watched, remedy: Remedy, who: string[], why: Why): Promise<void> {
  const { taskId, specialist, expectation } = watched;
  if (remedy === 'give-up') await tell(tx, `Radar has stopped waiting for ${expectation.what}.`, taskId, why);
  if (specialist === null) return remedy === 'give-up' ? undefined : respondItself(tx, watched, why);
  await queueTurn(tx, { taskId, specialist }, { kind: 'overdue', key: expectation.key, remedy, who }, why);
}

/** Looks at an expectation whose time has come. People who call for the same response get it together. */
export async function review(tx: Transaction, { expectationId, cause }: JobOf<'review'>): Promise<void> {
  const watched = await tx.expectations.get(expectationId);
  if (!watched) return;
  const why = byRadar({ event: cause });
  const watches: Watch[] = [];
  for (const watch of watched.watches) watches.push(await look(tx, watched, watch, why));
  const fresh = watches.flatMap((watch) =>
    watched.watches.includes(watch) ? [] : watch.tried.slice(-1).map((attempt) => ({ ...attempt, email: watch.email })),
  );
  // What is given up is kept too, or its owner's next declaration would start it all again.
  await keep(tx, { ...watched, watches }, why);

  for (const attempt of new Map(fresh.map((one) => [one.response, one])).values()) {
    const because = await note(tx, watched, attempt, why);
    const who = fresh.flatMap(({ response, email }) => (response === attempt.response && email) || []);
    if (attempt.response !== 'wait') await handOver(tx, watched, attempt.response, who, because);
  }
}
