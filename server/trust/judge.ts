import type { Lesson } from '../../core/api/account.ts';
import { Refusal } from '../../core/errors.ts';
import type { Mail } from '../../core/mail.ts';
import type { Proposal, Task } from '../../core/task.ts';
import { BY_USER, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import type { User } from '../store/users.ts';
import { featureInWords, featuresOf } from './features.ts';
import { adapt, type Lessons, learn } from './learning.ts';

const LESSONS: Slot<Lessons> = { key: 'trust.lessons', initial: {} };

/** Older answers fade, as a user's work changes. */
export const REMEMBERED_ANSWERS = 500;

/** A forged sender gets none of what the real one has earned, and teaches nothing about them. */
const senderOf = (mail: Mail): string => (mail.forged ? 'an unverified sender' : mail.from.email);

export async function confidenceFor(tables: UserTables, user: User, mail: Mail, proposal: Proposal): Promise<number> {
  if (!user.settings.learning) return proposal.confidence;
  return adapt(proposal.confidence, featuresOf(proposal, senderOf(mail)), await tables.memory.get(LESSONS));
}

async function relearn(tx: Transaction): Promise<void> {
  await tx.memory.set(LESSONS, learn(await tx.judgements.recent(REMEMBERED_ANSWERS)));
}

/** Records the user's word on a task that came from mail, and learns from it. */
export async function judge(tx: Transaction, task: Task, word: 'kept' | 'dismissed'): Promise<void> {
  const mail = task.sourceId === null ? undefined : await tx.mail.get(task.sourceId);
  if (!mail) return;
  const proposed = mail.proposals.filter(({ evidence }) =>
    evidence.some((sentence) => task.evidence.includes(sentence)),
  );
  const confidence = Math.max(0, ...proposed.map((proposal) => proposal.confidence));
  const features = featuresOf(task, senderOf(mail));
  await tx.judgements.save({ taskId: task.id, confidence, features, kept: word === 'kept' }, tx.now);
  await relearn(tx);
}

/** The strongest first. */
export async function listLessons(tables: UserTables): Promise<Lesson[]> {
  return Object.entries(await tables.memory.get(LESSONS))
    .map(([id, lesson]) => ({ id, about: featureInWords(id), ...lesson }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

/** Takes the feature out of every past answer, so that only new answers can teach it again. */
export async function forgetLesson(tx: Transaction, feature: string): Promise<void> {
  const judgements = (await tx.judgements.recent(REMEMBERED_ANSWERS)).filter(({ features }) =>
    features.includes(feature),
  );
  if (judgements.length === 0) throw new Refusal('not-found', 'There is no such lesson.');
  for (const judgement of judgements) {
    await tx.judgements.save(
      { ...judgement, features: judgement.features.filter((other) => other !== feature) },
      tx.now,
    );
  }
  // The other lessons stay as they are, or they would at once take over what this one said.
  const { [feature]: _forgotten, ...others } = await tx.memory.get(LESSONS);
  await tx.memory.set(LESSONS, others);
  await tx.record('lesson.forgotten', BY_USER, null);
}
