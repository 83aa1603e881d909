import { isOwn, type Mail, participantsOf } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { type Ask, FOLLOWED_TYPES, ME, namesIn, toAsk } from './asks.ts';
import { remarksIn } from './remarks.ts';
import { type Signal, senderOf, signalsIn } from './signals.ts';

/** One later mail that bears on the task. `repeats` are those of its proposals that are the same task. */
export interface Development {
  mail: Mail;
  signal: Signal;
  repeats: number[];
}

const WORTH_FOLLOWING = 0.5;
/** In a thread that long, older asks are no longer what a reply is about. */
const MOST_OPEN = 20;

const isFrom = (task: Task, mail: Mail, evidence: string[]): boolean =>
  task.sourceId === mail.id && task.evidence.join() === evidence.join();

/** It calls for a meeting with more than a day put forward. */
function callsForMeeting(mail: Mail): boolean {
  const calls = mail.proposals.filter(({ type, confidence }) => type === 'meeting' && confidence >= WORTH_FOLLOWING);
  const offers = calls.length > 0 ? remarksIn(mail, new Set()).filter(({ does }) => does === 'offer-date') : [];
  return calls.some(({ evidence: [first] }) => offers.every(({ sentence }) => sentence !== first));
}

/** The ask as it stands after a signal, or nothing once it is settled. */
function after(ask: Ask, signal: Signal, mail: Mail): Ask | undefined {
  const sender = senderOf(mail);
  if (signal.kind === 'promised') return Object.assign(ask, { promisedAt: mail.sentAt });
  if (signal.kind === 'handed-on') return Object.assign(ask, { doers: signal.to, asker: ME });
  if (signal.kind === 'withdrawn' || signal.kind === 'received') return undefined;
  if (signal.kind !== 'delivered' && signal.kind !== 'declined') return ask;
  const left = ask.doers.includes(sender) ? ask.doers.filter((doer) => doer !== sender) : [];
  return left.length > 0 ? Object.assign(ask, { doers: left }) : undefined;
}

/** A mail's own asks. The task's is as the user has corrected it, and the others are as they were proposed. */
function asksIn(
  mail: Mail,
  repeated: number[],
  task: Task,
  siblings: Task[],
  names: Set<string>,
): { all: Ask[]; own?: Ask } {
  const isRepeat = (index: number): boolean => repeated.includes(index);
  const candidates = mail.proposals.filter(({ type }) => FOLLOWED_TYPES.includes(type));
  // Asks in one sentence share their evidence, and differ in their descriptions.
  const twins = candidates.filter(({ evidence }) => isFrom(task, mail, evidence));
  const place = siblings.filter((other) => isFrom(other, mail, task.evidence)).findIndex(({ id }) => id === task.id);
  const mine = twins.find(({ description }) => description === task.description) ?? twins[place];
  const others = candidates
    .filter(
      (proposal) =>
        proposal !== mine && proposal.confidence >= WORTH_FOLLOWING && !isRepeat(mail.proposals.indexOf(proposal)),
    )
    .map((proposal) => ({
      ...toAsk(mail.id, proposal, names),
      closedAt: siblings.find((other) => other.sourceId === mail.id && other.description === proposal.description)
        ?.ended,
    }));
  if (mail.id !== task.sourceId) return { all: others };
  const own = toAsk(mail.id, mine && task.typedByUser.length === 0 ? mine : task, names);
  return { all: [...others, own], own };
}

/**
 * Plays the whole thread for all of its asks, and gives what bears on this task. It rests on the mail and not on which
 * tasks happen to exist yet, so the order in which the mail was read does not matter.
 */
export function courseOf(task: Task, thread: Mail[], siblings: Task[]): Development[] {
  const names = namesIn(thread);
  const people = new Set<string>();
  const course: Development[] = [];
  let open: Ask[] = [];
  let own: Ask | undefined;
  let meetingInView = false;
  for (const mail of thread) {
    meetingInView ||= callsForMeeting(mail);
    const hasSay = !mail.forged && (isOwn(mail) || people.has(mail.from.email) || mail.category === 'bounce');
    // A task that was closed by this very mail is still a rival for what the mail says.
    const current = open.filter(({ closedAt }) => !closedAt || closedAt >= mail.sentAt);
    const signals =
      hasSay && mail.byRadar !== 'ours' ? signalsIn(mail, current, names, meetingInView) : new Map<Ask, Signal>();
    // Read by itself, "How about Monday?" looks like a call to meet.
    const repeatsOf = (signal: Signal): number[] =>
      mail.proposals.flatMap(({ type, evidence }, index) =>
        (FOLLOWED_TYPES.includes(type) || 'onlyADate' in signal) && signal.sentences.includes(evidence[0] ?? '')
          ? [index]
          : [],
      );

    const signal = own && signals.get(own);
    if (signal) course.push({ mail, signal, repeats: repeatsOf(signal) });
    const added = asksIn(mail, [...signals.values()].flatMap(repeatsOf), task, siblings, names);
    own ??= added.own;
    // The task's own ask stays in play once settled, since the user may reopen it.
    const still = current.filter((ask) => {
      const bearing = signals.get(ask);
      return !bearing || after(ask, bearing, mail) || ask === own;
    });
    open = [...still, ...added.all].filter((ask, index, all) => ask === own || index >= all.length - MOST_OPEN);
    // Once the task exists, only those who have a say can bring others in.
    if (hasSay || !own || added.own) for (const { email } of participantsOf(mail)) people.add(email);
  }
  return course;
}
