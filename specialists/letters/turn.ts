import type { Plan } from '../../core/action.ts';
import { type Letter, tableOf } from '../../core/interactive-letter.ts';
import type { Mail } from '../../core/mail.ts';
import type { Effect, SpecialistContext, TaskOf, Trigger } from '../../core/specialist.ts';
import { listed } from '../../core/wording.ts';

export interface Turn {
  task: TaskOf<Letter>;
  /** A copy of the contents, which the steps change as they go. */
  letter: Letter;
  trigger: Trigger;
  context: SpecialistContext;
  thread: Mail[];
  plans: Plan[];
  effects: Effect[];
}

export const KEYS = {
  letter: 'letter',
  answers: 'answers',
  silence: 'silence',
  again: (email: string): string => `again:${email}`,
};

export const awaited = (letter: Letter): string[] =>
  tableOf(letter).flatMap(({ email, standing }) => (standing === 'silent' || standing === 'partly' ? email : []));

const NAMED = 3;

export function called(emails: string[], { respondents }: Letter): string {
  const names = emails.map((email) => respondents[email]?.name ?? email);
  const shown = names.length > NAMED + 1 ? [...names.slice(0, NAMED), `${names.length - NAMED} others`] : names;
  return listed(shown);
}

export const tally = (letter: Letter): string =>
  `${tableOf(letter).filter(({ standing }) => standing === 'answered').length} of ${letter.to.length} answered`;
