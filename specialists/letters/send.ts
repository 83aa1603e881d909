import { LETTER_FORM, respondentOf } from '../../core/interactive-letter.ts';
import { isMe } from '../../core/person.ts';
import { KEYS, type Turn } from './turn.ts';
import { firstLetter } from './wording.ts';

async function namePeople({ letter, context }: Turn): Promise<void> {
  for (const email of letter.to) {
    const { name } = await context.knowledge.person(email);
    letter.respondents[email] = { name, ...respondentOf(letter, email) };
  }
}

/** Forms go out only after the mail has, so that one approval covers both. */
async function offerForms({ task, letter, context, effects }: Turn): Promise<void> {
  const { subject, intro, questions } = letter;
  const description = `Answer questions: ${subject}`;
  const form = { type: LETTER_FORM, description, due: task.due, contents: { subject, intro, questions } };
  for (const email of letter.to) {
    if (!isMe(context.me, email) && (await context.usesRadar(email)))
      effects.push({ kind: 'ask-peer', key: email, email, task: form, inPerson: true });
  }
}

/** Gets the letter sent. Until it is, gives where that stands. */
export async function send(turn: Turn): Promise<string | undefined> {
  const { task, letter, trigger, context, thread, plans, effects } = turn;
  const plan = plans.findLast(({ key }) => key === KEYS.letter);
  const [step] = plan?.steps ?? [];
  const copy = thread.find(({ byRadar }) => byRadar === 'ours');
  const hasGone = plan?.state === 'done' && (step?.action.do === 'send' || step?.state === 'by-hand');
  if (step && 'mail' in step.action && (copy || hasGone)) {
    // The user may have changed the recipients, when approving or in the draft.
    const { to, cc } = step.action.mail;
    letter.to = [...new Set(copy ? [...copy.to, ...copy.cc].flatMap(({ email }) => email || []) : [...to, ...cc])];
    letter.sentAt = copy?.sentAt ?? context.now;
    await namePeople(turn);
    await offerForms(turn);
    return undefined;
  }
  if (plan?.state === 'done') return 'The letter is in your Drafts, for you to send';
  if (trigger.kind === 'acted') {
    const state = trigger.plan.state === 'refused' ? 'CANCELLED' : 'FAILED';
    effects.push({ kind: 'finish', state, reason: `The letter was not sent. ${trigger.plan.reason ?? ''}`.trim() });
  } else if (trigger.kind === 'started') {
    await namePeople(turn);
    const mail = { to: letter.to, cc: [], subject: letter.subject, text: firstLetter(letter, task.due, context) };
    effects.push({ kind: 'act', key: KEYS.letter, actions: [{ do: 'send', mail }] });
  }
  return 'Not sent yet';
}
