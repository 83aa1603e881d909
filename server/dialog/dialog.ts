import { randomUUID } from 'node:crypto';
import type { Transaction, Why } from '../space.ts';
import type { OpenQuestion } from '../store/dialog.ts';

/** Puts a question to the user, in place of any that its task has under the same key. */
export async function ask(tx: Transaction, question: Omit<OpenQuestion, 'id' | 'askedAt'>, why: Why): Promise<void> {
  await withdraw(
    tx,
    question.taskId,
    why,
    ({ key, specialist }) => key === question.key && specialist === question.specialist,
  );
  const id = randomUUID();
  const event = await tx.record('question.asked', why, question.taskId, {
    question: id,
    kind: question.kind,
    ...(question.planId && { plan: question.planId }),
  });
  await tx.snapshots.add(event.number, { text: question.text });
  await tx.questions.add({ ...question, id, askedAt: tx.now }, event.number);
}

/** Takes back those of a task's questions that have become moot. */
export async function withdraw(
  tx: Transaction,
  taskId: string | null,
  why: Why,
  isMoot: (question: OpenQuestion) => boolean,
): Promise<void> {
  for (const { id, kind } of (await tx.questions.ofTask(taskId)).filter(isMoot)) {
    await tx.questions.remove(id);
    await tx.record('question.withdrawn', why, taskId, { question: id, kind });
  }
}

/** Tells the user something that needs no answer. Only an `urgent` notice interrupts them at any time. */
export async function tell(
  tx: Transaction,
  text: string,
  taskId: string | null,
  why: Why,
  urgent?: boolean,
): Promise<void> {
  const id = randomUUID();
  const event = await tx.record('notice.raised', why, taskId, { notice: id });
  await tx.snapshots.add(event.number, { text });
  await tx.notices.add({ id, at: tx.now, taskId, text, urgent }, event.number);
}
