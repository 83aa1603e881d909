import { DAY, HOUR, type Instant, later } from '../../core/time/instant.ts';
import type { Commit, Space, Transaction } from '../space.ts';
import type { Lane } from '../work/job.ts';
import { aboutPeople, aboutPerson, CONSULTED, consult, isFresh, ROOMS, reportsOf } from './directory.ts';
import { World } from './world.ts';

/** Anyone further off is looked up when they are next met. */
const KEPT_FRESH = 200;
/** A user's jobs run one at a time, so mail gets its turn between slices. */
const SLICE = 20;

export async function requestRefresh(tx: Transaction, at: Instant = tx.now, lane: Lane = 'mail'): Promise<void> {
  await tx.work.add({ key: 'directory', job: { kind: 'directory' }, lane, runAt: at });
}

/** The user, their manager, reports and teammates. Each answer says whom to ask about next. */
export async function consultOnTeam(space: Space): Promise<string | null> {
  const { email } = await space.read.account.get();
  const failure = await consult(space, [aboutPerson(email), reportsOf(email)]);
  const [manager] = (await World.of(space, [])).managers;
  return failure ?? (manager ? consult(space, [aboutPerson(manager), reportsOf(manager)]) : null);
}

/** Keeps the user's surroundings no more than a day behind the directory. */
export async function refreshDirectory(space: Space): Promise<Commit> {
  const { directory, rooms } = await space.connector();
  if (!directory && !rooms) return async () => {};
  const failure = (await consultOnTeam(space)) ?? (await consult(space, [ROOMS]));
  const world = await World.of(space);
  const { asked } = await space.read.memory.get(CONSULTED);
  const colleagues = directory ? await aboutPeople(space, [...world.managers, ...world.contacts]) : [];
  const stale = colleagues.slice(0, KEPT_FRESH).filter(({ key }) => !isFresh(asked[key], space.now));
  if (failure ?? (await consult(space, stale.slice(0, SLICE)))) return (tx) => requestRefresh(tx, later(tx.now, HOUR));
  if (stale.length > 0) return (tx) => requestRefresh(tx, tx.now, 'backlog');
  const begun = asked[(directory ? aboutPerson(world.me.email) : ROOMS).key] ?? space.now;
  return (tx) => requestRefresh(tx, later(begun, DAY));
}
