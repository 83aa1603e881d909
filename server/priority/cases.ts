import { isOwn, type Mail } from '../../core/mail.ts';
import type { Proposal } from '../../core/task.ts';
import { DAY, elapsed, type Instant, later } from '../../core/time/instant.ts';
import type { World } from '../knowledge/world.ts';
import { LIKELY, traitsOf } from './traits.ts';

/** What the user did about one matter. */
export interface Case {
  mail: Mail;
  traits: string[];
  /** Milliseconds until they answered it, passed it on or finished its task. Null if they did not within a week. */
  took: number | null;
}

export interface History {
  /** Each oldest first. */
  threads: Mail[][];
  /** When a task from a mail was finished, by the mail's id. */
  finished: ReadonlyMap<string, Instant>;
  asOf: Instant;
}

export const PATIENCE = 7 * DAY;
/** Newer mail may yet be answered. Leaving out only its unanswered part would flatter it. */
const SETTLING = 2 * DAY;

const isByUser = (mail: Mail): boolean => isOwn(mail) && !mail.byRadar;
const recipientsOf = ({ to, cc }: Mail): string[] => [...to, ...cc].map(({ email }) => email);
const couldBeAnswered = (mail: Mail): boolean =>
  !isOwn(mail) && !mail.forged && mail.from.email !== '' && ['personal', 'automated'].includes(mail.category);

/** The likeliest task in a mail. In the user's own, only a promise is theirs to deal with. */
export const chiefAskOf = (mail: Mail): Proposal | undefined =>
  mail.proposals
    .filter(({ type, confidence }) => confidence >= LIKELY && (!isOwn(mail) || type === 'commitment'))
    .sort((a, b) => b.confidence - a.confidence)[0];

/** The user's mail deals with the last one before it, and with all that its recipients had written. */
function answersIn(thread: Mail[]): [fingerprint: string, at: Instant][] {
  const answers: [string, Instant][] = [];
  const unanswered = new Map<string, Mail[]>();
  let last: Mail | undefined;
  for (const mail of thread) {
    if (couldBeAnswered(mail)) {
      last = mail;
      if (!unanswered.get(mail.from.email)?.push(mail)) unanswered.set(mail.from.email, [mail]);
    } else if (isByUser(mail) && last) {
      const dealtWith = [last, ...recipientsOf(mail).flatMap((email) => unanswered.get(email) ?? [])];
      for (const { fingerprint } of dealtWith) answers.push([fingerprint, mail.sentAt]);
      for (const email of recipientsOf(mail)) unanswered.delete(email);
    }
  }
  return answers;
}

/** All that came after the user's first mail in the thread. */
function afterUserIn(thread: Mail[]): Mail[] {
  const first = thread.findIndex(isByUser);
  return first < 0 ? [] : thread.slice(first + 1);
}

/**
 * The mail that the user got and the promises that they made, oldest first, each with what came of it.
 * A week in which they did nothing at all teaches nothing: they were away, or Sent Items lacks it.
 */
export function casesIn({ threads, finished, asOf }: History, world: World): Case[] {
  const answered = new Map(threads.flatMap(answersIn).reverse());
  const mails = [...new Map(threads.flat().map((mail) => [mail.fingerprint, mail])).values()];
  mails.sort((a, b) => elapsed(b.sentAt, a.sentAt));
  const activity = [...mails.filter(isByUser).map(({ sentAt }) => sentAt), ...finished.values()].sort();
  const joined = new Set(threads.flatMap(afterUserIn));
  const written = new Map<string, number>();
  const cases: Case[] = [];
  let next = 0;

  for (const mail of mails) {
    while (next < activity.length && (activity[next] ?? '') < mail.sentAt) next += 1;
    const within = (at: Instant | undefined): at is Instant => at !== undefined && elapsed(mail.sentAt, at) <= PATIENCE;
    const ask = chiefAskOf(mail);
    // Only a promise that Radar watched from the start has a known end.
    const isPromise = isByUser(mail) && ask && !mail.backlog;

    if ((couldBeAnswered(mail) || isPromise) && within(activity[next]) && later(mail.sentAt, SETTLING) <= asOf) {
      const person = world.mainAddress(isPromise ? ask.originator : mail.from.email);
      const before = { written: written.get(person) ?? 0, joined: joined.has(mail) };
      const matter = { mail, ask, person, relation: world.relationTo(person), ...before };
      const [end] = [answered.get(mail.fingerprint), finished.get(mail.id)].filter(within).sort();
      const took = end === undefined ? null : Math.max(0, elapsed(mail.sentAt, end));
      cases.push({ mail, traits: traitsOf(matter, world.me), took });
    }
    if (isByUser(mail))
      for (const person of recipientsOf(mail).map((email) => world.mainAddress(email)))
        written.set(person, (written.get(person) ?? 0) + 1);
  }
  return cases;
}
