import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { HabitView } from '../../core/api/priorities.ts';
import { Refusal } from '../../core/errors.ts';
import type { Mail } from '../../core/mail.ts';
import { type Instant, MINUTE } from '../../core/time/instant.ts';
import { World } from '../knowledge/world.ts';
import { BY_USER, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import { casesIn, type History } from './cases.ts';
import { type Habits, learnHabits } from './learning.ts';
import { personIn, traitInWords } from './traits.ts';

/** `mails` is the size of the mailbox that they were learned from. */
export const HABITS: Slot<{ habits: Habits; mails: number }> = {
  key: 'priority.habits',
  initial: { habits: {}, mails: 0 },
};
/** By trait: when the user removed its habit. Only later mail can teach it again. */
const FORGOTTEN: Slot<Record<string, Instant>> = { key: 'priority.forgotten', initial: {} };

/** Older mail fades, as a user's work changes. */
const REMEMBERED_MAILS = 2000;
const AT_ONCE = 200;

/** The newest mail, in threads. */
export async function recentThreads({ mail }: UserTables, most = REMEMBERED_MAILS): Promise<Mail[][]> {
  const threads = new Map<string, Mail[]>();
  for (let offset = 0; offset < most; offset += AT_ONCE) {
    const page = await mail.listWithThreads({ offset, limit: AT_ONCE });
    for (const { threadId, mail } of page) if (!threads.get(threadId)?.push(mail)) threads.set(threadId, [mail]);
    if (page.length < AT_ONCE) break;
    await yieldToRequests();
  }
  return [...threads.values()].map((thread) => thread.reverse());
}

async function finishedTasks({ tasks }: UserTables): Promise<History['finished']> {
  const closed = await tasks.list({ show: 'closed' }, { offset: 0, limit: REMEMBERED_MAILS });
  return new Map(
    closed.flatMap(({ type, state, sourceId, ended }) =>
      state === 'COMPLETED' && type !== 'waiting' && sourceId && ended ? [[sourceId, ended]] : [],
    ),
  );
}

/** Learns afresh from what the user did with their recent mail and tasks. */
export async function studyHabits(space: Space, asOf: Instant): Promise<Habits> {
  const history = { threads: await recentThreads(space.read), finished: await finishedTasks(space.read), asOf };
  const forgotten = await space.read.memory.get(FORGOTTEN);
  return learnHabits(
    casesIn(history, await World.of(space, [])).map(({ mail, traits, took }) => ({
      traits: traits.filter((trait) => mail.sentAt > (forgotten[trait] ?? '')),
      took,
    })),
  );
}

/** Stores what a study begun at `since` found, less what the user has removed meanwhile. */
export async function keepHabits(tx: Transaction, found: Habits, mails: number, since: Instant): Promise<void> {
  const forgotten = await tx.memory.get(FORGOTTEN);
  const habits = Object.fromEntries(Object.entries(found).filter(([trait]) => (forgotten[trait] ?? '') < since));
  await tx.memory.set(HABITS, { habits, mails });
}

export const wordsFor =
  (world: World) =>
  (trait: string): string =>
    traitInWords(trait, (email) => world.profile(email).name ?? email);

/** The strongest first. */
export async function listHabits(space: Space): Promise<HabitView[]> {
  const habits = Object.entries((await space.read.memory.get(HABITS)).habits);
  const people = habits.flatMap(([trait]) => personIn(trait) ?? []);
  const inWords = wordsFor(await World.of(space, people));
  return habits
    .map(([id, { usually, ...habit }]) => ({
      id,
      about: inWords(id),
      ...habit,
      usualMinutes: usually === null ? null : Math.round(usually / MINUTE),
    }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

export async function forgetHabit(tx: Transaction, trait: string): Promise<void> {
  const learned = await tx.memory.get(HABITS);
  if (!Object.hasOwn(learned.habits, trait)) throw new Refusal('not-found', 'There is no such habit.');
  const { [trait]: _forgotten, ...habits } = learned.habits;
  await tx.memory.set(HABITS, { ...learned, habits });
  await tx.memory.set(FORGOTTEN, { ...(await tx.memory.get(FORGOTTEN)), [trait]: tx.now });
  await tx.record('habit.forgotten', BY_USER, null);
}
