import { Refusal } from '../../core/errors.ts';
import type { Damaged } from '../../core/message.ts';
import { isDamaged } from '../../core/ports/export.ts';
import { DAY, elapsed, type Instant, later, latest } from '../../core/time/instant.ts';
import { readingContext } from '../knowledge/reading-context.ts';
import type { Space } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { inOrder } from './in-order.ts';
import { LAST_READ, takeIn } from './intake.ts';
import type { ReadMail } from './read-mail.ts';
import type { Survey } from './survey.ts';
import { FIRST_RUN } from './sync.ts';

export interface ImportProgress {
  done: number;
  total: number;
}

/** `at` shows whether the import is still alive. */
export const IMPORTING: Slot<(ImportProgress & { at: Instant }) | null> = { key: 'intake.importing', initial: null };

export interface ImportOptions {
  /** Read everything, not only the export's newest 14 days. */
  all: boolean;
  onProgress(progress: ImportProgress): void;
  onDamaged(damaged: Damaged): void;
}

/** No request is answered while a batch is stored. */
const BATCH = 20;
/** The extractors resolve first names against the people met most often. */
const KNOWN_PEOPLE = 200;

/** Newest first: it is what the user wants to see, and a task is then made with the rest of its thread already known. */
function chosenItems({ items }: Survey, all: boolean, now: Instant): Survey['items'] {
  // A mail dated in the future has a wrong date, and must not drag the window after it.
  const newest = items.reduce(
    (found, { sentAt }) => (sentAt && sentAt <= later(now, DAY) ? latest(found, sentAt) : found),
    '',
  );
  const since = all || !newest ? '' : later(newest, -FIRST_RUN);
  return items
    .filter(({ sentAt }) => sentAt === null || sentAt >= since)
    .sort((a, b) => elapsed(a.sentAt ?? now, b.sentAt ?? now));
}

/** Stores an export's mail in small transactions. Run again, it passes over what is there, so it resumes after any stop. */
export async function importExport(
  space: Space,
  survey: Survey,
  options: ImportOptions,
): Promise<{ messages: number; new: number; failed: number }> {
  if (!(await space.read.account.policy()).enrolled)
    throw new Refusal('forbidden', 'The policy leaves this user out, or they are disabled, so their mail is not read.');
  const items = chosenItems(survey, options.all, space.now);
  const known = await readingContext(space, []);
  const met = survey.people
    .filter(({ email }) => !known.people.some((person) => person.email === email))
    .toSorted((a, b) => b.received - a.received)
    .slice(0, KNOWN_PEOPLE)
    .map(({ email, name }) => ({ email, name }));
  const context = { ...known, people: [...known.people, ...met] };
  const totals = { messages: items.length + survey.damaged.length, new: 0, failed: survey.damaged.length };
  for (const damaged of survey.damaged) options.onDamaged(damaged);

  const progress = { done: 0, total: items.length };
  const store = (batch: ReadMail[]): Promise<void> =>
    space.write(async (tx) => {
      for (const read of batch) totals.new += Number(await takeIn(tx, read, true));
      await tx.memory.set(IMPORTING, progress.done < progress.total ? { ...progress, at: tx.now } : null);
      await tx.memory.set(LAST_READ, tx.now);
    });

  const batch: ReadMail[] = [];
  const results = inOrder(items, async ({ id, entry }) =>
    (await space.read.mail.has(id)) ? null : space.readMail(entry, context, true),
  );
  for await (const result of results) {
    progress.done += 1;
    if (result && isDamaged(result)) {
      totals.failed += 1;
      options.onDamaged(result);
    } else if (result) batch.push(result);
    if (progress.done % BATCH === 0 || progress.done === progress.total) {
      await store(batch.splice(0));
      options.onProgress(progress);
    }
  }
  return totals;
}
