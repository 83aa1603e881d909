import { type Question, REFUSE } from '../../core/dialog.ts';
import { Refusal } from '../../core/errors.ts';
import { approve, refuse } from '../actions/approval.ts';
import { planById } from '../actions/gate.ts';
import { answerOffer } from '../actions/growing-trust.ts';
import { answerRules } from '../rules/answers.ts';
import { QUESTION_PREFIX } from '../rules/session.ts';
import { BY_USER, type Transaction, type Why } from '../space.ts';
import type { OpenQuestion } from '../store/dialog.ts';
import { confirm, correct, dismiss, reopen } from '../tasks/commands.ts';
import { queueTurn } from '../tasks/dispatch.ts';
import { DUE_QUESTION, taskById } from '../tasks/manager.ts';

type Consequence = (tx: Transaction, question: OpenQuestion, choice: string, why: Why) => Promise<unknown>;

const CONSEQUENCES: Record<Question['kind'], Consequence> = {
  'confirm-task': async (tx, { taskId }, choice) =>
    (choice === REFUSE ? dismiss : confirm)(tx, await taskById(tx, taskId)),
  'fix-contents': async (tx, { taskId, key }, choice) => {
    const task = await taskById(tx, taskId);
    if (key === DUE_QUESTION) return correct(tx, task, { due: choice === REFUSE ? null : choice });
    return (choice === REFUSE ? dismiss : reopen)(tx, task);
  },
  'approve-action': async (tx, { planId = '' }, choice) =>
    (choice === REFUSE ? refuse : approve)(tx, await planById(tx, planId)),
  // Besides specialists, a rule asks for a value, and the gate offers to act by itself.
  choose: (tx, { taskId, specialist, key }, choice, why) =>
    specialist
      ? queueTurn(tx, { taskId, specialist }, { kind: 'answered', key, choice }, why)
      : key.startsWith(QUESTION_PREFIX)
        ? answerRules(tx, key, choice.startsWith('=') ? choice.slice(1) : undefined)
        : answerOffer(tx, key, choice),
};

export async function answer(tx: Transaction, questionId: string, choice: string): Promise<void> {
  const question = await tx.questions.get(questionId);
  if (!question) throw new Refusal('not-found', 'That question is no longer open.');
  if (choice !== REFUSE && !question.choices.some(({ id }) => id === choice)) {
    throw new Refusal('invalid', `The choices are ${[...question.choices.map(({ id }) => id), REFUSE].join(', ')}.`);
  }
  await tx.questions.remove(questionId);
  const details = { question: questionId, kind: question.kind, refused: choice === REFUSE };
  const event = await tx.record('question.answered', BY_USER, question.taskId, details);
  await tx.snapshots.add(event.number, {
    text: question.choices.find(({ id }) => id === choice)?.label ?? 'None of these',
  });
  await CONSEQUENCES[question.kind](tx, question, choice, { actor: 'user', cause: { event: event.number } });
}
