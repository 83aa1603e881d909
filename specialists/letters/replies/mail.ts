import type { Answers, LetterQuestion } from '../../../core/interactive-letter.ts';
import type { Mail } from '../../../core/mail.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { inZone } from '../../../core/time/local-time.ts';
import { readReply, type Said } from './index.ts';
import { passagesIn } from './passages.ts';

interface Background {
  questions: LetterQuestion[];
  /** What its author has answered so far. */
  answers: Answers;
  thread: Mail[];
  sent: string[];
}

export async function saidIn(
  mail: Mail,
  { questions, answers, thread, sent }: Background,
  context: SpecialistContext,
): Promise<Map<number, Said>> {
  const parent = thread.find(({ messageId }) => messageId === mail.references.at(-1));
  const isDirect = !parent || parent.byRadar !== undefined;
  const passages = passagesIn(await context.parts(mail.id), { questions, sent, isDirect });
  // An offset of 0 says nothing: Exchange stamps it on everyone.
  const written = mail.utcOffset
    ? inZone(mail.sentAt, 'UTC').add({ minutes: mail.utcOffset })
    : inZone(mail.sentAt, context.me.timeZone);
  const open = [...questions.keys()].filter((index) => (answers[index] ?? null) === null);
  return readReply(passages, { questions, open, today: written.toPlainDate() });
}

const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** Answers, repeated questions and promises to answer are no tasks of their own. Anything else in a reply still is. */
export function absorbAnswers(mail: Mail, said: Map<number, Said>, questions: LetterQuestion[]): Effect[] {
  const answers = [...said.values()].flatMap(({ words }) => words.split('\n'));
  const known = [...answers, ...questions.map(({ text }) => text)].map(bare).filter(Boolean);
  const isKnown = (sentence: string): boolean =>
    known.some((one) => one.includes(sentence) || (sentence.includes(one) && one.length * 4 > sentence.length));
  return mail.proposals.flatMap(({ type, evidence }, proposal): Effect[] =>
    type === 'waiting' || type === 'commitment' || evidence.map(bare).some(isKnown)
      ? [{ kind: 'absorb', mailId: mail.id, proposal }]
      : [],
  );
}
