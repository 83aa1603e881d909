import type { Health, WatchedView } from '../../core/api/health.ts';
import { Refusal } from '../../core/errors.ts';
import { DAY, later } from '../../core/time/instant.ts';
import { BY_USER, type Space, type Transaction } from '../space.ts';
import type { Watched } from '../store/expectations.ts';
import type { UserTables } from '../store/store.ts';
import { TRACK_RECORD } from './record.ts';
import { causeOf, DOING, remedyInWords } from './wording.ts';

const RECENT = 14 * DAY;
const MOST_NOTICED = 30;

const aboutTask = async ({ tasks }: UserTables, taskId: string | null) => ({
  taskId,
  task: (taskId && (await tasks.get(taskId))?.description) || null,
});

async function viewOf(read: UserTables, { id, taskId, expectation, watches, nextAt }: Watched): Promise<WatchedView> {
  const attempts = watches.flatMap(({ tried }) => tried).sort((a, b) => a.at.localeCompare(b.at));
  const distinct = new Map(attempts.map(({ at, response }) => [`${at} ${response}`, { at, text: DOING[response] }]));
  const last = attempts.at(-1);
  return {
    ...(await aboutTask(read, taskId)),
    id,
    what: expectation.what,
    cause: last ? causeOf(last) : null,
    tried: [...distinct.values()],
    nextAt,
  };
}

/** Readings stand on their tasks, and questions in the review queue until they are late. */
function isShown({ expectation: { of }, watches }: Watched): boolean {
  const responses = watches.map(({ tried }) => tried.at(-1)?.response);
  if (of === 'reading' || responses.every((response) => response === 'give-up')) return false;
  return of !== 'user' || responses.some(Boolean);
}

export async function healthOf({ read, now }: Space): Promise<Health> {
  const watched = (await read.expectations.all()).filter(isShown);
  const views = await Promise.all(watched.map((one) => viewOf(read, one)));
  views.sort((a, b) => (a.nextAt ?? '').localeCompare(b.nextAt ?? ''));
  const violations = await read.events.newest('expectation.violated', MOST_NOTICED);
  const noticed = violations
    .filter(({ at }) => at >= later(now, -RECENT))
    .map(async ({ number, at, taskId }) => ({
      ...(await aboutTask(read, taskId)),
      event: number,
      at,
      text: (await read.snapshots.at(number)).text ?? '',
    }));
  return {
    overdue: views.filter(({ cause }) => cause),
    awaited: views.filter(({ cause }) => !cause),
    noticed: await Promise.all(noticed),
    remedies: Object.entries(await read.memory.get(TRACK_RECORD)).map(([id, { of, remedy, tried, worked }]) => ({
      id,
      about: remedyInWords(of, remedy),
      tried,
      worked,
    })),
  };
}

export async function forgetRemedy(tx: Transaction, id: string): Promise<void> {
  const record = await tx.memory.get(TRACK_RECORD);
  if (!Object.hasOwn(record, id)) throw new Refusal('not-found', 'Radar has learned nothing of that remedy.');
  await tx.memory.set(TRACK_RECORD, Object.fromEntries(Object.entries(record).filter(([other]) => other !== id)));
  await tx.record('remedy.forgotten', BY_USER, null, { remedy: id });
}
