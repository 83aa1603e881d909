import { z } from 'zod';
import { instantSchema } from './time/instant.ts';

/** The type of task that puts questions to several people, and of the one that it gives a colleague's Radar. */
export const LETTER = 'letter';
export const LETTER_FORM = 'letter-form';

export const LETTER_LIMITS = { people: 100, questions: 12, options: 12, answer: 2000 } as const;

const line = (longest: number) =>
  z
    .string()
    .trim()
    .min(1, 'Must not be empty')
    .max(longest)
    .regex(/^[^\r\n]*$/, 'Must be one line');

const asked = z.object({ text: line(300), optional: z.boolean().optional() });

const options = z
  .array(line(100))
  .min(2, 'Give at least two options')
  .max(LETTER_LIMITS.options)
  .refine((all) => new Set(all.map((one) => one.toLowerCase())).size === all.length, 'Two options are the same');

const inOrder = ({ min, max }: { min?: string | number; max?: string | number }): boolean =>
  min === undefined || max === undefined || min <= max;
const CROSSED = 'Its lower limit is above its upper limit';

export const letterQuestionSchema = z.discriminatedUnion('kind', [
  asked.extend({ kind: z.literal('choice'), options }),
  asked
    .extend({ kind: z.literal('date'), min: z.iso.date().optional(), max: z.iso.date().optional() })
    .refine(inOrder, CROSSED),
  asked
    .extend({
      kind: z.literal('number'),
      min: z.number().optional(),
      max: z.number().optional(),
      whole: z.boolean().optional(),
    })
    .refine(inOrder, CROSSED),
  asked.extend({ kind: z.literal('text') }),
]);
export type LetterQuestion = z.infer<typeof letterQuestionSchema>;
export type QuestionOf<Kind extends LetterQuestion['kind']> = Extract<LetterQuestion, { kind: Kind }>;

/** One for each question, in order: an option, a day as `2027-06-14`, a number, text, or null for none. */
export const answersSchema = z
  .array(z.union([z.string().trim().min(1).max(LETTER_LIMITS.answer), z.number(), z.null()]))
  .max(LETTER_LIMITS.questions);
export type Answers = z.infer<typeof answersSchema>;
export type Answer = NonNullable<Answers[number]>;

const address = z
  .string()
  .toLowerCase()
  .max(320)
  .regex(/^[^\s@<>,;]+@[^\s@<>,;]+$/, 'Not a mail address');

/** Answers that were typed into a form. `email` says whose they are, where they are not the user's own. */
export const filledInSchema = z.object({ email: address.optional(), answers: answersSchema });

const respondentSchema = z.object({
  name: z.string().optional(),
  answers: answersSchema.default([]),
  /** What they wrote that could not be taken, by the question's index. */
  unclear: z.record(z.string(), z.string()).default({}),
  answeredAt: instantSchema.optional(),
  /** When they last wrote, with or without answers. */
  heardAt: instantSchema.optional(),
  askedAgain: z.int().default(0),
  away: instantSchema.optional(),
  bounced: z.boolean().optional(),
});
export type Respondent = z.infer<typeof respondentSchema>;

const wording = z.object({
  subject: line(200),
  /** Stands above the questions. */
  intro: z.string().trim().max(2000).optional(),
  questions: z.array(letterQuestionSchema).min(1, 'Give at least one question').max(LETTER_LIMITS.questions),
  /** The mail that has been read for answers. */
  heard: z.array(z.string()).default([]),
});

/** The contents of a `letter`. Whoever starts one gives `subject`, `to`, `questions` and perhaps `intro`. */
export const letterSchema = wording.extend({
  to: z
    .array(address)
    .min(1, 'Give at least one address')
    .max(LETTER_LIMITS.people)
    .transform((all) => [...new Set(all)]),
  sentAt: instantSchema.optional(),
  respondents: z.record(z.string(), respondentSchema).default({}),
});
export type Letter = z.infer<typeof letterSchema>;
export type NewLetter = Pick<Letter, 'subject' | 'intro' | 'to' | 'questions'>;

export const letterFormSchema = wording.extend({ answers: answersSchema.default([]) });
export type LetterForm = z.infer<typeof letterFormSchema>;

/** Does the question allow this answer? */
export function accepts(question: LetterQuestion, answer: Answer): boolean {
  const within = (min: Answer = answer, max: Answer = answer): boolean => min <= answer && answer <= max;
  switch (question.kind) {
    case 'choice':
      return question.options.some((option) => option === answer);
    case 'date':
      return z.iso.date().safeParse(answer).success && within(question.min, question.max);
    case 'number':
      return (
        typeof answer === 'number' &&
        (!question.whole || Number.isInteger(answer)) &&
        within(question.min, question.max)
      );
    case 'text':
      return typeof answer === 'string';
  }
}

export const spokenDay = (day: string): string =>
  new Date(day).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', year: 'numeric', timeZone: 'UTC' });

function limits(min: Answer | undefined, max: Answer | undefined, [atLeast, atMost]: string[]): string {
  if (min === undefined) return max === undefined ? '' : `, ${max} ${atMost}`;
  return max === undefined ? `, ${min} ${atLeast}` : ` from ${min} to ${max}`;
}

export const optionLetter = (index: number): string => (index + 10).toString(36);

/** What the question allows, as in "a whole number from 0 to 6". */
export function allowedBy(question: LetterQuestion): string {
  switch (question.kind) {
    case 'choice':
      return `one of: ${question.options.map((option, index) => `${optionLetter(index)}) ${option}`).join(', ')}`;
    case 'date': {
      const { min, max } = question;
      return `a date${limits(min && spokenDay(min), max && spokenDay(max), ['or later', 'or earlier'])}`;
    }
    case 'number':
      return `a ${question.whole ? 'whole ' : ''}number${limits(question.min, question.max, ['or more', 'or less'])}`;
    case 'text':
      return 'in your own words';
  }
}

/** The indexes of the questions that must still be answered. */
export const missingFrom = (answers: Answers, questions: LetterQuestion[]): number[] =>
  questions.flatMap(({ optional }, index) => (optional || (answers[index] ?? null) !== null ? [] : index));

export const respondentOf = ({ respondents }: Letter, email: string): Respondent =>
  respondents[email] ?? respondentSchema.parse({});

export const STANDINGS = {
  answered: 'Answered',
  partly: 'Partly answered',
  silent: 'No answer',
  bounced: 'Not delivered',
} as const;

export interface LetterRow extends Pick<Respondent, 'name' | 'answers' | 'unclear' | 'answeredAt'> {
  email: string;
  standing: keyof typeof STANDINGS;
}

/** What has been gathered: a row for each person, with an answer or null for each question. */
export const tableOf = (letter: Letter): LetterRow[] =>
  letter.to.map((email) => {
    const { name, answers, unclear, answeredAt, bounced } = respondentOf(letter, email);
    const isWhole = missingFrom(answers, letter.questions).length === 0 && Object.keys(unclear).length === 0;
    return {
      email,
      name,
      standing: answeredAt ? (isWhole ? 'answered' : 'partly') : bounced ? 'bounced' : 'silent',
      answers: letter.questions.map((_, index) => answers[index] ?? null),
      unclear,
      answeredAt,
    };
  });
