import { isOwn, type Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { ownWords } from '../../core/reading.ts';
import type { Effect, SpecialistContext, Trigger } from '../../core/specialist.ts';
import { changeOf, type Letter, naming, PUBLISHED, readCorrection } from './reading/index.ts';
import { bodyOf } from './reading/text.ts';

export const TYPE = 'record-update';

const EDITING =
  /\b(?:add|includ|put|remov|delet|drop|off\b|chang|updat|correct|fix|amend|replac|wrong|should|typo|spel|make (?:it|that)|instead|list)/i;

/** Some mails of one sender, read as one. Their sentences stand in once the bodies are no longer kept. */
export async function letterOf([first, ...later]: [Mail, ...Mail[]], context: SpecialistContext): Promise<Letter> {
  const wordsOf = async ({ id, sentences }: Mail): Promise<string> =>
    bodyOf(ownWords(await context.parts(id)) || sentences.map(({ text }) => text).join('\n'));
  const texts = await Promise.all([first, ...later].map(wordsOf));
  return { from: first.from, subject: first.subject, text: texts.join('.\n') };
}

/** One mail makes one task, however many of its sentences ask for the correction. */
export const absorbed = ({ id, proposals }: Mail): Effect[] =>
  proposals.flatMap(({ type, evidence }, proposal) =>
    type === TYPE || (type === 'request' && EDITING.test(evidence.join(' ')) && PUBLISHED.test(evidence.join(' ')))
      ? [{ kind: 'absorb', mailId: id, proposal } as const]
      : [],
  );

/** The extractors see no registers, so to them "please add Jo to the speaker list" is a request like any other. */
export async function spot(trigger: Trigger, context: SpecialistContext): Promise<Effect[]> {
  const mail = trigger.kind === 'event' ? await context.mail(trigger.event.cause.message ?? '') : undefined;
  if (mail?.category !== 'personal' || mail.status !== 'analysed' || isOwn(mail) || mail.backlog || mail.byRadar)
    return [];
  if (mail.proposals.some(({ type, confidence }) => type === TYPE && confidence >= context.settings.floor)) return [];
  const evidence = mail.sentences.map(({ text }) => text).filter((text) => EDITING.test(text));
  const registers = evidence.length > 0 ? await context.registers() : [];
  if (registers.length === 0) return [];
  const letter = await letterOf([mail], context);
  const [reading] = readCorrection(letter, registers);
  if (!reading || !changeOf(reading) || !(naming(reading.register, letter) > 0 || PUBLISHED.test(letter.text)))
    return [];
  const { tasks } = await context.conversation(mail.id);
  if (tasks.some(({ type, ended }) => type === TYPE && !ended)) return [];
  const task = {
    type: TYPE,
    description: `Update “${reading.register.name}” for ${nameOf(mail.from)}`,
    originator: mail.from.email,
    sourceId: mail.id,
    evidence: evidence.slice(0, 3),
    contents: { spotted: true },
  };
  return [{ kind: 'start', task }];
}
