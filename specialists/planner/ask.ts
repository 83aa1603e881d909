import { LETTER, letterSchema, type NewLetter, tableOf } from '../../core/interactive-letter.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import type { Item, Turn } from './item.ts';

const MOST_PEOPLE = 100;

const QUESTIONS: NewLetter['questions'] = [
  { kind: 'number', text: 'How many people do you expect at your session?', min: 1, whole: true },
  { kind: 'text', text: 'Is there any time that you cannot make, or equipment that you need?', optional: true },
];

const lettersOf = async ({ subtasks }: SpecialistContext): Promise<ReturnType<typeof letterSchema.parse>[]> =>
  (await subtasks()).flatMap(({ type, contents }) => (type === LETTER && letterSchema.safeParse(contents).data) || []);

/** The audience that speakers expect, by item, where the programme gives none. */
export async function seatsAnswered(items: Item[], context: SpecialistContext): Promise<Map<string, number>> {
  const rows = (await lettersOf(context)).flatMap(tableOf);
  return new Map(
    items.flatMap(({ id, row, people }) => {
      const counts = rows.flatMap(({ email, answers: [count] }) =>
        people.includes(email) && typeof count === 'number' ? count : [],
      );
      return row && !row.isSized && counts.length > 0 ? [[id, Math.max(...counts)] as const] : [];
    }),
  );
}

/** Has the speakers of sessions that must move asked for their audience, once. Until they answer, the old room's size stands. */
export async function askForMissing(items: Item[], { context, effects }: Turn): Promise<void> {
  const asked = (await lettersOf(context)).flatMap(({ to }) => to);
  const unsized = items.filter(({ row, displaced }) => displaced && row && !row.isSized);
  const speakers = unsized.flatMap(({ participants }) => participants.find(({ email }) => email)?.email ?? []);
  const to = [...new Set(speakers)].filter((email) => !asked.includes(email)).slice(0, MOST_PEOPLE);
  if (to.length === 0) return;
  const intro = 'The room for your session can no longer be used, and I am looking for another.';
  const contents: NewLetter = { subject: 'A new room for your session', intro, to, questions: QUESTIONS };
  effects.push({ kind: 'start', task: { type: LETTER, description: 'Ask speakers what room they need', contents } });
}
