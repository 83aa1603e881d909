import { Refusal } from '../../core/errors.ts';
import { BY_USER, type Commit, type Space, type Transaction } from '../space.ts';
import type { JobOf } from '../work/job.ts';
import { sessionFor } from './occasions.ts';
import { QUESTION_PREFIX, STATE } from './session.ts';

/** Takes the user's answer to a `deduce`. Every rule that waits for the same thing goes on. */
export async function answerRules(tx: Transaction, key: string, value: string | undefined): Promise<void> {
  const state = await tx.memory.get(STATE);
  const asked = state.waiting[key];
  const all = Object.entries(state.waiting);
  const answered = all.filter(
    ([, { thing, attribute }]) => thing.id === asked?.thing.id && attribute === asked.attribute,
  );
  await tx.memory.set(STATE, { ...state, waiting: Object.fromEntries(all.filter((one) => !answered.includes(one))) });
  const cause = await tx.events.lastNumber();
  for (const [, waiting] of answered)
    await tx.work.add({ job: { kind: 'rule-answer', waiting, value, cause }, runAt: tx.now });
}

/** The same, for a value that the user typed. */
export async function answerInWords(tx: Transaction, questionId: string, value: string): Promise<void> {
  const question = await tx.questions.get(questionId);
  if (!question?.key.startsWith(QUESTION_PREFIX)) throw new Refusal('not-found', 'That question is no longer open.');
  await tx.questions.remove(questionId);
  const event = await tx.record('question.answered', BY_USER, null, {
    question: questionId,
    kind: question.kind,
    refused: false,
  });
  await tx.snapshots.add(event.number, { text: value });
  await answerRules(tx, question.key, value);
}

export async function resumeRule({ waiting, value, cause }: JobOf<'rule-answer'>, space: Space): Promise<Commit> {
  const { taskId = '', mailId, occasions } = waiting;
  const session = await sessionFor(space, { mailId, task: await space.read.tasks.get(taskId) });
  return async (tx) => {
    const isTimed = occasions.includes('timer') || occasions.includes('start');
    await session?.run(
      tx,
      { task: await tx.tasks.get(taskId), mailId },
      isTimed ? ['standing'] : occasions,
      { event: cause },
      { answer: { to: waiting, value } },
    );
  };
}
