import type { Awaited } from '../../core/expectation.ts';
import { respondentOf } from '../../core/interactive-letter.ts';
import { isOwn, participantsOf } from '../../core/mail.ts';
import { awaited, called, KEYS, type Turn, tally } from './turn.ts';
import { laterLetter, OPENINGS } from './wording.ts';

/** Bounds the exchange with someone whom Radar cannot understand, or with a machine that passes for a person. */
const MOST_ASKED_AGAIN = 2;

function write(email: string, opening: string, { letter, context, thread, effects }: Turn): void {
  const parent = thread.findLast(
    ({ from, to, category, forged, byRadar }) =>
      category === 'personal' &&
      !forged &&
      (from.email === email || (byRadar === 'ours' && to.some((one) => one.email === email))),
  );
  const text = laterLetter(opening, letter, email, respondentOf(letter, email), context);
  const mail = { to: [email], cc: [], subject: `RE: ${letter.subject}`, text, inReplyTo: parent?.id };
  effects.push({ kind: 'act', key: KEYS.again(email), actions: [{ do: 'send', mail }] });
}

/** Asks those who have just answered for what is still missing. */
export function askAgain(emails: string[], turn: Turn): void {
  const { letter, effects } = turn;
  for (const email of awaited(letter).filter((one) => emails.includes(one))) {
    const person = respondentOf(letter, email);
    letter.respondents[email] = { ...person, askedAgain: person.askedAgain + 1 };
    if (person.askedAgain < MOST_ASKED_AGAIN) write(email, OPENINGS.again, turn);
    if (person.askedAgain !== MOST_ASKED_AGAIN) continue;
    const text = `Radar still lacks answers from ${called([email], letter)} to “${letter.subject}”. Read their reply, and type them in.`;
    effects.push({ kind: 'tell', text });
  }
}

function waitFor(email: string, { task, letter, thread }: Turn): Awaited {
  const { heardAt, away } = respondentOf(letter, email);
  const theirs = thread.findLastIndex(({ from, sentAt }) => from.email === email && sentAt === heardAt);
  const [asking, ...reminders] = thread
    .slice(theirs + 1)
    .filter((mail) => isOwn(mail) && participantsOf(mail).some((one) => one.email === email));
  const since = (heardAt && asking?.sentAt) ?? heardAt ?? letter.sentAt ?? task.created;
  return { email, since, remindedAt: reminders.at(-1)?.sentAt, away };
}

/** Declares whom the letter waits for, and tries the remedy that Radar or the user has chosen. */
export function chase(turn: Turn): void {
  const { task, letter, trigger, thread, effects } = turn;
  const people = awaited(letter);
  const choice = trigger.kind === 'answered' ? trigger.choice : undefined;
  const late = trigger.kind === 'overdue' ? people.filter((email) => trigger.who.includes(email)) : [];
  const remedy = trigger.kind === 'overdue' && late.length > 0 ? trigger.remedy : undefined;
  if (choice === 'finish') {
    effects.push({ kind: 'finish', state: 'COMPLETED', reason: tally(letter) });
    return;
  }
  for (const email of choice === 'remind' ? people : remedy === 'remind' ? late : [])
    write(email, OPENINGS.reminder, turn);
  if (remedy === 'ask-user') {
    const text = `“${letter.subject}” still lacks answers from ${called(people, letter)}. What now?`;
    const choices = [
      { id: 'wait', label: 'Keep waiting quietly' },
      { id: 'remind', label: 'Remind once more' },
      { id: 'finish', label: 'Finish with these answers' },
    ];
    effects.push({ kind: 'ask', key: KEYS.silence, text, choices });
  }
  effects.push({
    kind: 'expect',
    key: KEYS.answers,
    of: 'person',
    what: `answers to “${letter.subject}” from ${called(people, letter)}`,
    who: people.map((email) => waitFor(email, turn)),
    by: task.due ?? undefined,
    // Where Radar cannot see its own mail, an answer may have come unseen too.
    remedies: thread.length > 0 ? ['remind', 'ask-user'] : ['ask-user'],
  });
}
