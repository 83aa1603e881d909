import type { OutgoingMail } from '../../core/action.ts';
import type { Awaited } from '../../core/expectation.ts';
import { isOwn, participantsOf } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { signed } from '../../core/signed.ts';
import { awaited, KEYS, type Turn } from './followed.ts';
import { called, calledAll } from './names.ts';

const MOST_UNANSWERED = 3;
const DRAFTED = 'A reminder is in your Drafts';

/** Takes back a reminder that has not gone yet. */
export function dropNudge({ task: { contents }, effects }: Turn): void {
  if (!contents.nudge) return;
  const { draftId } = contents.nudge;
  effects.push(...[KEYS.nudge, KEYS.send, KEYS.silence].map((key) => ({ kind: 'withdraw' as const, key })));
  if (draftId) effects.push({ kind: 'act', key: `discard:${draftId}`, actions: [{ do: 'discard', draftId }] });
  if (contents.news === DRAFTED) contents.news = undefined;
  contents.nudge = undefined;
}

/** The wait for someone runs from their last word, or else from when they were first written to. */
function waitFor(email: string, { mail, task }: Turn): Awaited {
  const theirs = mail.findLastIndex(
    ({ from, category, forged }) => from.email === email && category === 'personal' && !forged,
  );
  const [first, ...reminders] = mail.filter(
    (one, index) =>
      index === theirs || (index > theirs && isOwn(one) && participantsOf(one).some((to) => to.email === email)),
  );
  const since = first?.sentAt ?? task.created;
  return { email, since, remindedAt: reminders.at(-1)?.sentAt, away: task.contents.away[email] };
}

/** Says whom the user waits for, and gives those for whom a remedy is still called for. */
function expectAnswers(turn: Turn, mayRemind: boolean): string[] {
  const { task, trigger, mail, effects } = turn;
  const who = awaited(task).map((email) => waitFor(email, turn));
  const what = `an answer from ${calledAll(awaited(task), mail)}`;
  const remedies = mayRemind ? (['remind', 'ask-user'] as const) : (['ask-user'] as const);
  effects.push({
    kind: 'expect',
    key: KEYS.answer,
    of: 'person',
    what,
    who,
    by: task.due ?? undefined,
    remedies: [...remedies],
  });

  const late = who.flatMap((one) => {
    const state = JSON.stringify([one, task.due]);
    const isNamed = trigger.kind === 'overdue' && trigger.who.includes(one.email);
    const called = isNamed ? { remedy: trigger.remedy, state } : task.contents.late[one.email];
    return called?.state === state ? [[one.email, called] as const] : [];
  });
  task.contents.late = Object.fromEntries(late);
  return late.map(([email]) => email);
}

/** It quotes only what its readers have seen, and answers only a mail that they were on. */
function reminder(to: string[], unanswered: number, { task, mail, context }: Turn): OutgoingMail {
  const seen = mail.filter(
    (one) =>
      one.category === 'personal' && to.every((email) => participantsOf(one).some((person) => person.email === email)),
  );
  const [source, parent] = [seen.find(({ id }) => id === task.sourceId), seen.at(-1)];
  const opening =
    unanswered > 1
      ? "I'm sorry to ask again. Is there any news on this?"
      : 'I just wanted to check in on this. Is there any news?';
  const quoted =
    source && task.evidence[0] ? [`${isOwn(source) ? 'I had asked' : 'You had written'}: “${task.evidence[0]}”`] : [];
  const paragraphs = [opening, ...quoted, 'If it needs more time, just let me know when to expect it.'];
  const subject = `RE: ${bareSubject(parent?.subject ?? mail[0]?.subject ?? '')}`;
  return {
    to,
    cc: [],
    subject,
    text: signed(
      to.map((email) => called(email, mail)),
      paragraphs,
      context,
    ),
    inReplyTo: parent?.id,
  };
}

/** The draft is there for the user to send. Where sending is a matter of asking, Radar offers to do that for them. */
function afterDrafting({ task: { contents }, trigger, context, effects }: Turn): void {
  const [step] = trigger.kind === 'acted' && trigger.key === KEYS.nudge ? trigger.plan.steps : [];
  if (!contents.nudge || step?.action.do !== 'draft' || step.state !== 'done' || !step.ref) return;
  contents.nudge.draftId = step.ref;
  contents.news = DRAFTED;
  if (context.settings.autonomy.send !== 'ask' || !context.canSend) return;
  effects.push({
    kind: 'act',
    key: KEYS.send,
    actions: [
      { do: 'send', mail: step.action.mail },
      { do: 'discard', draftId: step.ref },
    ],
  });
}

/** One that went stale in an admin's pause is still owed, and is written afresh. */
function afterPause({ task: { contents }, trigger }: Turn): void {
  const plan = trigger.kind === 'acted' && trigger.key === KEYS.nudge ? trigger.plan : undefined;
  if (plan?.state === 'stale' && plan.heldSince) contents.nudge = undefined;
}

/** Once the reminder has gone or cannot go, or the user has said no to it, nothing more is owed for this silence. */
function afterDeciding({ task: { contents }, trigger }: Turn): void {
  const isDecided =
    trigger.kind === 'acted'
      ? (trigger.key === KEYS.nudge || trigger.key === KEYS.send) &&
        (trigger.plan.state !== 'done' || trigger.plan.steps[0]?.action.do === 'send')
      : trigger.kind === 'answered' && trigger.key === KEYS.silence && trigger.choice !== 'again';
  if (!contents.nudge || !isDecided) return;
  for (const email of contents.nudge.to.splice(0)) delete contents.late[email];
}

function afterSilence({ task: { contents }, trigger, effects }: Turn): void {
  if (trigger.kind !== 'answered' || trigger.key !== KEYS.silence) return;
  if (trigger.choice === 'close')
    effects.push({ kind: 'finish', state: 'CANCELLED', reason: 'You stopped waiting for an answer' });
  if (trigger.choice !== 'again') return;
  Object.assign(contents, { patience: (contents.nudge?.after ?? 0) + 1, nudge: undefined });
  for (const late of Object.values(contents.late)) late.remedy = 'remind';
}

/** Reminds those whom the user waits for, when Radar calls for it. One reminder is in hand at a time. */
export function nudge(turn: Turn): void {
  const {
    task,
    task: { contents },
    trigger,
    context,
    mail,
    effects,
  } = turn;
  // A task that starts afresh has lost its plans, its questions and its wait.
  if (trigger.kind === 'started') {
    dropNudge(turn);
    contents.late = {};
  }
  // Old mail is never acted on, and without a mail there is nothing to remind anyone of.
  if (task.type !== 'waiting' || mail.every(({ backlog }) => backlog)) return;
  if (contents.unsure) {
    effects.push({ kind: 'withdraw', key: KEYS.answer });
    return;
  }
  afterDrafting(turn);
  afterPause(turn);
  afterDeciding(turn);
  afterSilence(turn);

  const unanswered = mail.filter((one) => isOwn(one) && one.sentAt >= (contents.lastHeardAt ?? ''));
  if (contents.nudge && contents.nudge.after !== unanswered.length) {
    dropNudge(turn);
    contents.news = 'You have sent a reminder';
  }
  const late = expectAnswers(turn, unanswered.length < (contents.patience ?? MOST_UNANSWERED));
  if (contents.nudge && contents.nudge.to.join() !== late.join()) dropNudge(turn);
  if (contents.nudge || late.length === 0) return;

  contents.nudge = { after: unanswered.length, to: late };
  if (late.some((email) => contents.late[email]?.remedy !== 'remind')) {
    const mails = unanswered.length > 1 ? ` ${unanswered.length} mails` : '';
    const text = `${calledAll(late, mail)} ${late.length > 1 ? 'have' : 'has'} not answered${mails}: “${task.description}”. What now?`;
    const choices = [
      { id: 'wait', label: 'Keep waiting quietly' },
      { id: 'again', label: 'Remind once more' },
      { id: 'close', label: 'Stop waiting' },
    ];
    effects.push({ kind: 'ask', key: KEYS.silence, text, choices });
    return;
  }
  const [letter, { send, draft }] = [reminder(late, unanswered.length, turn), context.settings.autonomy];
  const sends = context.canSend && (send === 'auto' || (send === 'ask' && draft !== 'auto'));
  effects.push({
    kind: 'act',
    key: KEYS.nudge,
    actions: [sends ? { do: 'send', mail: letter } : { do: 'draft', mail: letter, temporary: true }],
  });
}
