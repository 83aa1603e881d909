import { backAt } from '../../core/absence.ts';
import { isOwn } from '../../core/mail.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import type { Development } from './course.ts';
import { awaited, isFinished, KEYS, type Turn } from './followed.ts';
import { bounceOf, called, calledAll } from './names.ts';
import { dropNudge } from './nudge.ts';

const TIMES = ['', 'once', 'twice'];

function closeOrAsk(
  turn: Turn,
  { mail }: Development,
  state: 'COMPLETED' | 'CANCELLED',
  reason: string,
  sure: boolean,
): void {
  const { task, effects } = turn;
  // Of old mail, or of a task that may be none, a question would cost more than the task is worth.
  if (sure || mail.backlog) effects.push({ kind: 'finish', state, reason, mailId: mail.id });
  else if (task.state !== 'CREATED') {
    task.contents.unsure = { state, reason, mailId: mail.id };
    const text = `${reason}. Close “${task.description}”?`;
    effects.push({
      kind: 'ask',
      key: KEYS.unsure,
      text,
      choices: [
        { id: 'close', label: 'Yes, close it' },
        { id: 'no', label: 'No, keep it open' },
      ],
    });
  }
}

/** One of those who were asked has answered. True when nobody is left to wait for. */
function strikeOff({ task }: Turn, email: string): boolean {
  const waitedFor = awaited(task);
  if (task.type !== 'waiting' || !waitedFor.includes(email) || waitedFor.length === 1) return true;
  task.contents.answered.push(email);
  return false;
}

/** With the last answer in, the task is done, unless the ask never reached someone. */
function takeDelivery(turn: Turn, development: Development, reason: string, sure: boolean): void {
  const { email } = development.mail.from;
  const { answered, bounced } = turn.task.contents;
  const leavesSomeoneOut = bounced.length > 0 && awaited(turn.task).includes(email);
  if (!strikeOff(turn, email)) return;
  if (leavesSomeoneOut) answered.push(email);
  const grounds = leavesSomeoneOut ? `${reason}. ${bounceOf(bounced)}` : reason;
  closeOrAsk(turn, development, 'COMPLETED', grounds, sure && !leavesSomeoneOut);
}

function redate({ task, context }: Turn, due: string | null): string {
  if (!due) return '';
  const when = spokenTime(due, context.me.timeZone);
  if (task.typedByUser.includes('due')) return `, for ${when}. Your own date stands`;
  task.due = due;
  return `, for ${when}`;
}

function takeIn(turn: Turn, development: Development): void {
  const {
    task,
    task: { contents },
    context,
    effects,
  } = turn;
  const { mail, signal } = development;
  const who = isOwn(mail) ? 'You' : called(mail.from.email, turn.mail);
  if (!isOwn(mail) && mail.category === 'personal') {
    contents.bounced = contents.bounced.filter((email) => email !== mail.from.email);
    delete contents.absences[mail.from.email];
    // An old answer, to which no expectation belongs, still tells their pace.
    const since = contents.lastHeardAt || task.due ? undefined : turn.mail[0]?.sentAt;
    if (task.type === 'waiting' && awaited(task).includes(mail.from.email))
      effects.push({ kind: 'met', key: KEYS.answer, who: mail.from.email, at: mail.sentAt, since });
    contents.lastHeardAt = mail.sentAt;
    dropNudge(turn);
  }
  switch (signal.kind) {
    case 'delivered':
      takeDelivery(turn, development, `${who} ${contents.wants === 'question' ? 'answered' : 'replied with it'}`, true);
      return;
    case 'declined':
      if (!isOwn(mail) && !mail.backlog)
        effects.push({ kind: 'tell', text: `${who} has declined: “${task.description}”.` });
      if (strikeOff(turn, mail.from.email)) closeOrAsk(turn, development, 'CANCELLED', `${who} declined`, true);
      return;
    case 'perhaps-delivered':
      takeDelivery(turn, development, `${who} replied, and it looks done`, false);
      return;
    case 'received':
      closeOrAsk(turn, development, 'COMPLETED', `${who} said that it had arrived`, true);
      return;
    case 'withdrawn':
      closeOrAsk(turn, development, 'CANCELLED', `${who} said that it is no longer needed`, true);
      return;
    case 'perhaps-withdrawn':
      closeOrAsk(turn, development, 'CANCELLED', `${who} wrote, and it may no longer be needed`, false);
      return;
    case 'promised':
      contents.news = `${who} promised it${redate(turn, signal.due)}`;
      return;
    case 'chased':
      contents.chased += 1;
      contents.news = `${who} chased it ${TIMES[contents.chased] ?? `${contents.chased} times`}${redate(turn, signal.due)}`;
      return;
    case 'redated':
      contents.news = `${who} changed the date${redate(turn, signal.due)}`;
      return;
    case 'handed-on': {
      const [originator = task.originator] = signal.to;
      const description = `Wait for ${calledAll(signal.to, turn.mail)} to ${task.description.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())}`;
      Object.assign(task, { type: 'waiting', originator, description });
      Object.assign(contents, {
        asked: signal.to,
        lastHeardAt: mail.sentAt,
        news: `You passed it on${redate(turn, signal.due)}`,
      });
      return;
    }
    case 'away': {
      const until = backAt(mail, context.me.timeZone);
      contents.away[mail.from.email] = until;
      contents.absences[mail.from.email] =
        `${who} is away${signal.until ? ` until ${spokenTime(until, context.me.timeZone).split(',')[0]}` : ''}`;
      dropNudge(turn);
      return;
    }
    case 'bounced':
      if (!contents.bounced.includes(signal.address)) contents.bounced.push(signal.address);
      if (!mail.backlog)
        effects.push({
          kind: 'tell',
          text: `${bounceOf([signal.address])}, so they have not seen it: “${task.description}”.`,
          urgent: true,
        });
  }
}

/** Applies each development that is new, oldest first, until one settles the task. */
export function hear(turn: Turn, course: Development[]): void {
  const { heard } = turn.task.contents;
  for (const development of course.filter(({ mail }) => !heard.includes(mail.id))) {
    if (isFinished(turn)) return;
    heard.push(development.mail.id);
    turn.effects.push(
      ...development.repeats.map((proposal) => ({ kind: 'absorb' as const, mailId: development.mail.id, proposal })),
    );
    if (turn.task.contents.unsure) turn.effects.push({ kind: 'withdraw', key: KEYS.unsure });
    turn.task.contents.unsure = undefined;
    takeIn(turn, development);
  }
}

export function takeAnswer({ task: { contents }, trigger, effects }: Turn): void {
  if (trigger.kind !== 'answered' || trigger.key !== KEYS.unsure) return;
  if (contents.unsure && trigger.choice === 'close') effects.push({ kind: 'finish', ...contents.unsure });
  contents.unsure = undefined;
}
