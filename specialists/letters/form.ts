import {
  filledInSchema,
  LETTER_FORM,
  type LetterForm,
  letterFormSchema,
  missingFrom,
} from '../../core/interactive-letter.ts';
import { isOwn } from '../../core/mail.ts';
import type { Effect, Specialist } from '../../core/specialist.ts';
import { isOpen } from '../../core/task-states.ts';
import { absorbAnswers, saidIn } from './replies/mail.ts';

/** Stands for a colleague's letter, as one task with a form. Only what the user submits goes back. */
export const letterForms: Specialist<LetterForm> = {
  name: 'letter-forms',
  title: 'Forms from colleagues',
  about: 'Shows a colleague’s letter as a form, and sends back what you submit.',
  taskTypes: [LETTER_FORM],
  contents: letterFormSchema,
  recipe: [{ step: 'answer', gloss: 'Answer the questions', by: 'user' }],
  hearsWhenClosed: true,

  async run({ contents, originator, state }, trigger, context) {
    const { questions } = contents;
    const thread = await context.correspondence();
    const letters = thread.filter(({ from, byRadar, forged }) => from.email === originator && byRadar && !forged);
    const effects: Effect[] = [];
    let { answers } = contents;
    let ending: string | undefined;

    for (const mail of thread.filter(({ id }) => !contents.heard.includes(id))) {
      if (letters.includes(mail))
        effects.push(...mail.proposals.map((_, proposal): Effect => ({ kind: 'absorb', mailId: mail.id, proposal })));
      if (mail.byRadar || mail.forged || mail.category !== 'personal') continue;
      const sent = (await Promise.all(letters.map(({ id }) => context.parts(id)))).flat().map(({ text }) => text);
      const said = await saidIn(mail, { questions, answers, thread, sent }, context);
      effects.push(...absorbAnswers(mail, said, questions));
      // Others who were asked may have replied to all.
      if (!isOwn(mail)) continue;
      answers = questions.map((_, index) => said.get(index)?.answer ?? answers[index] ?? null);
      if (said.size > 0 && missingFrom(answers, questions).length === 0) ending = 'You answered by mail';
    }
    if (trigger.kind === 'requested') {
      ({ answers } = filledInSchema.parse(trigger.request));
      effects.push({ kind: 'answer-peer', answer: { answers } });
      ending = 'Your answers were sent';
    }
    if (ending) effects.push({ kind: 'finish', state: 'COMPLETED', reason: ending });
    const heard = thread.map(({ id }) => id);
    return { contents: { ...contents, answers, heard }, effects, step: isOpen(state) ? 'answer' : undefined };
  },
};
