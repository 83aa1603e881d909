import { allowedBy, type Letter, type LetterQuestion, type Respondent } from '../../core/interactive-letter.ts';
import { capitalised, hasName, nameWords } from '../../core/names.ts';
import { signed } from '../../core/signed.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import type { Instant } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';

/** It follows the last question, so in a quoted letter nothing below it is an answer. */
export const HOW_TO_ANSWER = 'Just reply to this mail, with your answers by number or under each question.';

export const hintFor = (question: LetterQuestion): string =>
  `(${capitalised(allowedBy(question))}${question.optional ? '; optional' : ''})`;

/** A question keeps its number in every mail. */
const put = (question: LetterQuestion, index: number, unclear?: string): string =>
  [`${index + 1}. ${question.text}`, hintFor(question), unclear && `I could not tell the answer from “${unclear}”.`]
    .filter(Boolean)
    .join('\n');

function greeted(emails: string[], { respondents }: Letter): string[] {
  const people = emails.map((email) => ({ email, name: respondents[email]?.name }));
  return people.every(hasName) ? people.flatMap((person) => nameWords(person).slice(0, 1)) : [];
}

export function firstLetter(letter: Letter, due: Instant | null, context: SpecialistContext): string {
  const { intro, questions, to } = letter;
  const opening = intro || `Could you answer ${questions.length > 1 ? 'these questions' : 'this question'} for me?`;
  const by = due ? [`I need your answers by ${spokenTime(due, context.me.timeZone).split(',')[0]}.`] : [];
  const paragraphs = [opening, ...by, ...questions.map((question, index) => put(question, index)), HOW_TO_ANSWER];
  return signed(greeted(to, letter), paragraphs, context);
}

export const OPENINGS = {
  again: 'Thank you for your reply. I still need this from you:',
  reminder: 'A gentle reminder that I am still hoping to hear from you on this:',
};

/** Puts only the questions that this person has left open. */
export function laterLetter(
  opening: string,
  letter: Letter,
  email: string,
  { answers, unclear, answeredAt }: Respondent,
  context: SpecialistContext,
): string {
  const open = letter.questions.flatMap((question, index) => {
    const isSettled = (answers[index] ?? null) !== null || (question.optional && answeredAt && !unclear[index]);
    return isSettled ? [] : put(question, index, unclear[index]);
  });
  return signed(greeted([email], letter), [opening, ...open, HOW_TO_ANSWER], context);
}
