import type { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import {
  accepts,
  allowedBy,
  type filledInSchema,
  LETTER,
  LETTER_FORM,
  type Letter,
  letterFormSchema,
  letterSchema,
  missingFrom,
} from '../../core/interactive-letter.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { validate } from '../../core/validate.ts';
import { BY_USER, type Transaction } from '../space.ts';
import { queueTurn } from '../tasks/dispatch.ts';

export function letterOf({ type, contents }: Task): Letter {
  if (type !== LETTER) throw new Refusal('not-found', 'That task is not a letter.');
  return validate(letterSchema, contents);
}

/** Checks what the user has typed, and hands it to the task. Another person's row may have gaps, and a form may not. */
export async function fillIn(tx: Transaction, task: Task, filled: z.output<typeof filledInSchema>): Promise<void> {
  const { email = '', answers } = filled;
  const isForm = task.type === LETTER_FORM;
  const { questions } = isForm ? validate(letterFormSchema, task.contents) : letterOf(task);
  if (isForm && !isOpen(task.state)) throw new Refusal('conflict', 'This form is closed. Answer by mail instead.');
  if (!isForm && !letterOf(task).to.includes(email))
    throw new Refusal('invalid', 'Give the address of someone whom the letter asks.');
  if (answers.length !== questions.length) throw new Refusal('invalid', 'Give an answer, or null, for each question.');
  const missing = isForm ? missingFrom(answers, questions) : [];
  for (const [index, question] of questions.entries()) {
    const answer = answers[index] ?? null;
    if (answer === null ? missing.includes(index) : !accepts(question, answer))
      throw new Refusal('invalid', `“${question.text}” needs an answer (${allowedBy(question)}).`);
  }
  const { number } = await tx.record('letter.filled-in', BY_USER, task.id);
  const why = { ...BY_USER, cause: { event: number } };
  await queueTurn(tx, { taskId: task.id }, { kind: 'requested', request: filled }, why);
}
