import { backAt } from '../../core/absence.ts';
import { type Answers, accepts, filledInSchema, respondentOf } from '../../core/interactive-letter.ts';
import type { Mail } from '../../core/mail.ts';
import { hasName } from '../../core/names.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Said } from './replies/index.ts';
import { absorbAnswers, saidIn } from './replies/mail.ts';
import { awaited, called, KEYS, type Turn } from './turn.ts';

const LONGEST_QUOTE = 120;

function record(email: string, answers: Answers, at: Instant, turn: Turn): void {
  const { letter, effects } = turn;
  const before = respondentOf(letter, email);
  const unclear = Object.entries(before.unclear).filter(([index]) => answers[Number(index)] === null);
  const fresh = { answers, unclear: Object.fromEntries(unclear), answeredAt: at, heardAt: at };
  letter.respondents[email] = { ...before, ...fresh, away: undefined, bounced: undefined };
  effects.push({ kind: 'withdraw', key: KEYS.again(email) }, { kind: 'withdraw', key: KEYS.silence });
}

/** Answers from a colleague's form, or typed in by the user for someone. */
export function hearForm(turn: Turn): void {
  const { letter, trigger, context, effects } = turn;
  const given =
    trigger.kind === 'peer'
      ? { ...trigger.answer, email: trigger.key }
      : trigger.kind === 'requested' && trigger.request;
  const { email, answers = [] } = filledInSchema.safeParse(given).data ?? {};
  if (!email || !letter.to.includes(email)) return;
  const checked = letter.questions.map((question, index) => {
    const answer = answers[index] ?? null;
    return answer !== null && accepts(question, answer) ? answer : null;
  });
  letter.respondents[email] = { ...respondentOf(letter, email), unclear: {} };
  record(email, checked, context.now, turn);
  if (trigger.kind === 'peer') effects.push({ kind: 'met', key: KEYS.answers, who: email });
}

function takeAnswers({ from, sentAt }: Mail, said: Map<number, Said>, turn: Turn): void {
  const { letter, effects } = turn;
  const { answers: before, unclear, ...person } = respondentOf(letter, from.email);
  const answers = letter.questions.map(({ optional }, index) => {
    const [one, earlier] = [said.get(index), before[index] ?? null];
    if (!one || one.answer !== undefined) return one?.answer ?? earlier;
    if (one.beside && optional) delete unclear[index];
    if (one.beside && (optional || earlier !== null)) return earlier;
    unclear[index] = one.words.replace(/\s+/g, ' ').slice(0, LONGEST_QUOTE);
    return null;
  });
  letter.respondents[from.email] = {
    ...person,
    name: person.name ?? (hasName(from) ? from.name : undefined),
    answers,
    unclear,
  };
  record(from.email, answers, sentAt, turn);
  effects.push({ kind: 'met', key: KEYS.answers, who: from.email, at: sentAt });
}

function noteAbsence(mail: Mail, { letter, context }: Turn): void {
  const { email } = mail.from;
  letter.respondents[email] = { ...respondentOf(letter, email), away: backAt(mail, context.me.timeZone) };
}

/** A bounce also repeats the letter's headers, which name everyone. */
async function noteBounce({ id }: Mail, { letter, context, effects }: Turn): Promise<void> {
  const [report = ''] = (await context.parts(id))
    .flatMap(({ kind, text }) => (kind === 'quote' || kind === 'forward' ? [] : text))
    .join('\n')
    .split(/^(?:received|from|to):/im);
  const named: string[] = report.toLowerCase().match(/(?<![\w.+'-])[\w.+'-]+@[\w.-]*\w/g) ?? [];
  for (const email of awaited(letter).filter((one) => named.includes(one))) {
    letter.respondents[email] = { ...respondentOf(letter, email), bounced: true };
    effects.push({ kind: 'tell', text: `“${letter.subject}” could not be delivered to ${email}.`, urgent: true });
  }
}

async function hearReply(mail: Mail, turn: Turn): Promise<boolean> {
  const { task, letter, context, thread, plans, effects } = turn;
  const { email } = mail.from;
  const { questions } = letter;
  const { answers, ...before } = respondentOf(letter, email);
  const sent = plans.flatMap(({ steps }) => steps.flatMap(({ action }) => ('mail' in action ? action.mail.text : [])));
  const said = await saidIn(mail, { questions, answers, thread, sent }, context);
  effects.push(...absorbAnswers(mail, said, questions));
  const who = called([email], letter);
  if (said.size === 0) {
    if (!awaited(letter).includes(email)) return false;
    letter.respondents[email] = { ...before, answers, heardAt: mail.sentAt };
    effects.push({ kind: 'withdraw', key: KEYS.again(email) });
    if (!before.heardAt || before.heardAt === before.answeredAt)
      effects.push({ kind: 'tell', text: `${who} replied to “${letter.subject}”, but Radar found no answers there.` });
    return false;
  }
  takeAnswers(mail, said, turn);
  if (!isOpen(task.state) && JSON.stringify(answers) !== JSON.stringify(respondentOf(letter, email).answers))
    effects.push({ kind: 'tell', text: `${who} sent new answers to “${letter.subject}”. The table has them.` });
  return true;
}

/** Reads the mail that is new, and gives those who have just answered. Only the people who were asked have a say. */
export async function hearMail(turn: Turn): Promise<string[]> {
  const { letter, thread } = turn;
  const answered = new Set<string>();
  for (const mail of thread.filter(({ id }) => !letter.heard.includes(id))) {
    letter.heard.push(mail.id);
    if (mail.forged || mail.byRadar) continue;
    if (mail.category === 'bounce') await noteBounce(mail, turn);
    if (!letter.to.includes(mail.from.email)) continue;
    if (mail.category === 'auto-reply') noteAbsence(mail, turn);
    if (mail.category === 'personal' && (await hearReply(mail, turn))) answered.add(mail.from.email);
  }
  return [...answered];
}
