import { LETTER, type Letter, letterSchema } from '../../core/interactive-letter.ts';
import type { Specialist } from '../../core/specialist.ts';
import { isOnlyWatched, isOpen } from '../../core/task-states.ts';
import { askAgain, chase } from './chase.ts';
import { hearForm, hearMail } from './hear.ts';
import { send } from './send.ts';
import { awaited, called, type Turn, tally } from './turn.ts';

/** Puts typed questions to several people, and gathers their answers in a table. */
export const letters: Specialist<Letter> = {
  name: 'letters',
  title: 'Letters',
  about: 'Puts your questions to several people, and gathers their answers in a table.',
  taskTypes: [LETTER],
  contents: letterSchema,
  recipe: [
    { step: 'send', gloss: 'Send the questions' },
    { step: 'gather', gloss: 'Gather the answers', by: 'others' },
  ],
  answers: ['respondents', 'heard', 'sentAt'],
  replay: ({ subject, intro, to, questions }) => letterSchema.parse({ subject, intro, to, questions }),
  hearsWhenClosed: true,

  async run(task, trigger, context) {
    const letter = structuredClone(task.contents);
    const [thread, plans] = [await context.correspondence(), await context.plans()];
    const turn: Turn = { task, letter, trigger, context, thread, plans, effects: [] };
    const outcome = { contents: letter, effects: turn.effects };

    const unsent = letter.sentAt ? undefined : await send(turn);
    const answered = unsent ? [] : await hearMail(turn);
    hearForm(turn);
    if (!isOpen(task.state))
      return { ...outcome, progress: task.state === 'COMPLETED' && !unsent ? tally(letter) : undefined };
    if (unsent) return { ...outcome, progress: unsent, step: 'send' };

    const people = awaited(letter);
    if (people.length === 0) {
      const reason = tally(letter);
      if (!task.related.parent)
        turn.effects.push({ kind: 'tell', text: `“${letter.subject}” is finished: ${reason}.` });
      turn.effects.push({ kind: 'finish', state: 'COMPLETED', reason });
      return outcome;
    }
    if (!isOnlyWatched(task.state)) {
      askAgain(answered, turn);
      chase(turn);
    }
    return { ...outcome, progress: `${tally(letter)}. Waiting for ${called(people, letter)}`, step: 'gather' };
  },
};
