import type { OutgoingMail } from '../../core/action.ts';
import { signed } from '../../core/letter.ts';
import { isOwn, participantsOf } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { type Instant, latest } from '../../core/time/instant.ts';
import { addWorkingDays, instantOf, inZone, isWorkingDay } from '../../core/time/local-time.ts';
import { awaited, KEYS, type Turn } from './followed.ts';
import { called, calledAll } from './names.ts';
import { patienceWith } from './pace.ts';

const MOST_UNANSWERED = 3;
const [MORNING, EVENING] = [9, 18];

/** Takes back a reminder that has not gone yet. */
export function dropNudge({ task: { contents }, effects }: Turn): void {
  if (!contents.nudge) return;
  const { draftId } = contents.nudge;
  effects.push(...[KEYS.nudge, KEYS.send, KEYS.silence].map((key) => ({ kind: 'withdraw' as const, key })));
  if (draftId) effects.push({ kind: 'act', key: `discard:${draftId}`, actions: [{ do: 'discard', draftId }] });
  contents.nudge = undefined;
}

/** Nobody wants a reminder at night or at the weekend. */
function inWorkingTime(at: Instant, zone: string): Instant {
  const local = inZone(at, zone);
  if (isWorkingDay(local) && local.hour < EVENING)
    return local.hour < MORNING ? instantOf(local.withPlainTime({ hour: MORNING })) : at;
  return instantOf(addWorkingDays(local, 1).withPlainTime({ hour: MORNING }));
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
  contents.news = 'A reminder is in your Drafts';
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

function afterSilence({ task: { contents }, trigger, effects }: Turn): void {
  if (trigger.kind !== 'answered' || trigger.key !== KEYS.silence) return;
  if (trigger.choice === 'close')
    effects.push({ kind: 'finish', state: 'CANCELLED', reason: 'You stopped waiting for an answer' });
  if (trigger.choice === 'again')
    Object.assign(contents, { patience: (contents.nudge?.after ?? 0) + 1, nudge: undefined });
}

/** Reminds those whom the user waits for, once the date or their usual time has passed. One reminder is in hand at a time. */
export async function nudge(turn: Turn): Promise<void> {
  const {
    task,
    task: { contents },
    context,
    mail,
    effects,
  } = turn;
  const [last, zone] = [mail.at(-1), context.me.timeZone];
  // Old mail is never acted on, and without a mail there is nothing to remind anyone of.
  if (task.type !== 'waiting' || !last || mail.every(({ backlog }) => backlog) || contents.unsure) return;
  afterDrafting(turn);
  afterSilence(turn);

  const unanswered = mail.filter((one) => isOwn(one) && one.sentAt >= (contents.lastHeardAt ?? ''));
  if (contents.nudge && contents.nudge.after !== unanswered.length) {
    dropNudge(turn);
    contents.news = 'You have sent a reminder';
  }
  if (contents.nudge) return;

  const lastWord = latest(unanswered.at(-1)?.sentAt ?? '', contents.lastHeardAt ?? mail[0]?.sentAt ?? '');
  const moments = await Promise.all(
    awaited(task).map(async (email) => {
      const waited =
        task.due && task.due > lastWord
          ? task.due
          : instantOf(addWorkingDays(inZone(lastWord, zone), await patienceWith(email, context)));
      const back = contents.away[email] && instantOf(addWorkingDays(inZone(contents.away[email], zone), 1));
      return { email, at: inWorkingTime(latest(waited, back || ''), zone) };
    }),
  );
  const late = moments.filter(({ at }) => at <= context.now).map(({ email }) => email);
  const [next] = moments.map(({ at }) => at).sort();
  if (late.length === 0) {
    if (next) effects.push({ kind: 'expect', key: KEYS.nudge, by: next, what: 'an answer' });
    return;
  }

  contents.nudge = { after: unanswered.length };
  if (unanswered.length >= (contents.patience ?? MOST_UNANSWERED)) {
    const text = `${calledAll(late, mail)} has not answered ${unanswered.length} mails: “${task.description}”. What now?`;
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
