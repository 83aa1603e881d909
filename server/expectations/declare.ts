import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../core/errors.ts';
import type { Expectation, Fulfilment } from '../../core/expectation.ts';
import { latest } from '../../core/time/instant.ts';
import { BY_USER, type Transaction, type Why } from '../space.ts';
import type { Owner, Watched } from '../store/expectations.ts';
import { circumstancesOf, learnPace, learnResult } from './learning.ts';
import { dueAt, redeclared, waitOf } from './loop.ts';

const reviewKey = ({ id }: Watched): string => `review:${id}`;

/** As it would be stored, without the fields that are undefined. */
const stored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

export async function drop(tx: Transaction, watched: Watched): Promise<void> {
  await tx.expectations.remove(watched.id);
  await tx.work.drop(reviewKey(watched));
}

/** Stores it, and sets the time at which to look at it again. */
export async function keep(tx: Transaction, watched: Watched, why: Why): Promise<void> {
  if (watched.watches.length === 0) return drop(tx, watched);
  const times = [];
  for (const watch of watched.watches) times.push(dueAt(watched.expectation, watch, await circumstancesOf(tx, watch)));
  const [nextAt = null] = times.filter((at) => at !== null).sort();
  await tx.expectations.save({ ...watched, nextAt });
  if (!nextAt) return tx.work.drop(reviewKey(watched));
  await tx.work.add({
    key: reviewKey(watched),
    job: { kind: 'review', expectationId: watched.id, cause: why.cause.event },
    taskId: watched.taskId ?? undefined,
    runAt: latest(nextAt, tx.now),
  });
}

export async function expect(tx: Transaction, owner: Owner, expectation: Expectation, why: Why): Promise<void> {
  const before = await tx.expectations.find(owner, expectation.key);
  if (isDeepStrictEqual(stored(before?.expectation), stored(expectation))) return;
  const hasChanged = (['by', 'saw', 'objection'] as const).some(
    (field) => before?.expectation[field] !== expectation[field],
  );
  const parties = expectation.who ?? [{ email: undefined, since: before?.watches[0]?.since ?? tx.now }];
  const watches = parties.map((party) =>
    redeclared(
      before?.watches.find(({ email }) => email === party.email),
      party,
      hasChanged,
    ),
  );
  await keep(tx, { ...owner, id: before?.id ?? randomUUID(), expectation, watches, nextAt: null }, why);
}

export async function stopExpecting(tx: Transaction, owner: Owner, key: string): Promise<void> {
  const watched = await tx.expectations.find(owner, key);
  if (watched) await drop(tx, watched);
}

export async function meet(tx: Transaction, owner: Owner, news: Fulfilment, why: Why): Promise<void> {
  const { key, who, since, at = tx.now } = news;
  const watched = await tx.expectations.find(owner, key);
  if (!watched) return who && since ? learnPace(tx, who, waitOf({ since }, at, tx.user.timeZone), why) : undefined;
  const { expectation, watches } = watched;
  const ended = watches.filter(({ email }) => who === undefined || email === who);
  for (const watch of ended) {
    await learnResult(tx, expectation.of, watch, true);
    // People work to a date if they are given one, which says nothing of their pace.
    if (watch.email && !expectation.by) await learnPace(tx, watch.email, waitOf(watch, at, tx.user.timeZone), why);
  }
  const left = watches.filter((watch) => !ended.includes(watch));
  const stillAwaited = expectation.who?.filter(({ email }) => email !== who);
  await keep(tx, { ...watched, expectation: { ...expectation, who: stillAwaited }, watches: left }, why);
}

export async function reject(tx: Transaction, id: string): Promise<void> {
  const watched = await tx.expectations.get(id);
  if (!watched?.expectation.objection) throw new Refusal('not-found', 'Radar no longer reads it that way.');
  const { taskId, specialist, expectation } = watched;
  const event = await tx.record('reading.rejected', BY_USER, taskId);
  await tx.snapshots.add(event.number, { text: expectation.objection });
  const why = { ...BY_USER, cause: { event: event.number } };
  await expect(tx, { taskId, specialist }, { ...expectation, saw: 'rejection' }, why);
}
