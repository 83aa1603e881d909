import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { RuleCheck, Trial, TrialCase } from '../../core/api/rules.ts';
import type { Mail } from '../../core/mail.ts';
import { nameOf as personName } from '../../core/person.ts';
import type { Task } from '../../core/task.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import type { Space } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import { mailboxAsOf } from '../tasks/context.ts';
import { originOf } from '../tasks/origins.ts';
import { clashesOf } from './clashes.ts';
import { predecessorOf, readBeside, refuseErrors } from './editing.ts';
import { type Book, compile, type Entry, nameOf, type Occasion, without } from './engine/book.ts';
import { runRules } from './engine/run.ts';
import { readBack } from './language/print.ts';
import type { Reading } from './language/read.ts';
import { occasionOf } from './occasions.ts';
import { occasionsOf, STATE, takesFor } from './session.ts';
import { isOrdered, shelvedRules, sourcesOf } from './shelf.ts';
import { gatherFacts } from './world/facts.ts';
import { type Scene, Stage } from './world/stage.ts';

const LOOK_BACK = 14 * DAY;
const MOST = { messages: 5000, cases: 50, misses: 5 };

interface Moment extends Scene {
  at: Instant;
  about: string;
  occasions: Occasion[];
}

export const checkOf = ({ rules, errors }: Reading): RuleCheck => ({
  rules: rules.map(({ rule }) => ({ name: nameOf(rule), readBack: readBack(rule) })),
  errors,
});

/** A mail's tasks as they were when it came, before any rule or person had changed them. */
async function momentsOfMail(read: UserTables, mail: Mail): Promise<Moment[]> {
  const made = mail.proposals.length > 0 ? await read.tasks.fromMail([mail.id]) : [];
  const tasks: Task[] = [];
  for (const [index, proposal] of made.length > 0 ? mail.proposals.entries() : []) {
    const owner = await read.tasks.ownerOf(originOf(mail, index));
    const task = made.find(({ id }) => id === owner);
    if (task)
      tasks.push({
        ...task,
        ...proposal,
        confidence: task.confidence,
        state: 'CREATED',
        level: undefined,
        pinned: false,
        snoozedUntil: null,
        typedByUser: [],
      });
  }
  const [at, mailId, about] = [mail.sentAt, mail.id, `“${mail.subject}” from ${personName(mail.from)}`];
  if (tasks.length === 0) return [{ at, mailId, about, occasions: occasionsOf(mail) }];
  return tasks.map((task, index) => ({
    at,
    mailId,
    task,
    about: `${about}: ${task.description}`,
    occasions: ['task', ...(index === 0 ? occasionsOf(mail) : [])],
  }));
}

async function momentsSince(
  { read, now }: Space,
  mails: Mail[],
  since: Instant,
  wanted: Set<Occasion>,
): Promise<Moment[]> {
  const moments: Moment[] = [];
  if (['task', 'arrives', 'sent', 'goal'].some((one) => wanted.has(one as Occasion)))
    for (const mail of mails) moments.push(...(await momentsOfMail(read, mail)));
  const hearsEvents = (['confirmed', 'completed', 'dismissed', 'snoozed', 'chased'] as const).some((one) =>
    wanted.has(one),
  );
  for (const event of hearsEvents ? await read.events.since(since) : []) {
    const occasion = occasionOf(event);
    const task =
      occasion && occasion !== 'task' && wanted.has(occasion)
        ? (await read.snapshots.at(event.number)).task
        : undefined;
    if (task && occasion)
      moments.push({ at: event.at, task, about: `“${task.description}” was ${occasion}`, occasions: [occasion] });
  }
  // Rules that go by the clock are tried on things as they stand.
  const timed = (['start', 'timer', 'calendar', 'standing'] as const).filter((one) => wanted.has(one));
  const present: Moment[] = timed.length > 0 ? [{ at: now, about: 'If it ran now', occasions: timed }] : [];
  return [...present, ...moments.sort((a, b) => a.at.localeCompare(b.at))];
}

/** Runs new rules, together with those in force, over the last 14 days. Nothing is changed. */
export async function tryRules(space: Space, text: string, replaces?: string): Promise<Trial> {
  const { read } = space;
  const shelved = await shelvedRules(read);
  const reading = await readBeside(text, shelved, replaces);
  refuseErrors(reading);
  const drafts = reading.rules.map((written, index) => ({
    ...written,
    version: 0,
    id: predecessorOf(shelved, written, index === 0 ? replaces : undefined)?.id ?? `new-${index}`,
  }));
  const places = new Map([...sourcesOf(shelved), ...drafts].map((source) => [source.id, source]));
  const ordered = reading.ordered ?? (await isOrdered(read));
  let book: Book = compile([...places.values()], ordered);
  const isNew = ({ version }: Entry): boolean => version === 0;
  const clashes = clashesOf(book, isNew, await read.account.policy(), (await read.account.get()).settings);

  const since = later(await mailboxAsOf(space), -LOOK_BACK);
  const mails = await read.mail.list({ since }, { offset: 0, limit: MOST.messages });
  const moments = await momentsSince(
    space,
    mails,
    since,
    new Set(book.entries.filter(isNew).map(({ occasion }) => occasion)),
  );
  const facts = await gatherFacts(space, book, { mail: mails, tasks: moments.flatMap(({ task }) => task ?? []) });
  const [cases, misses]: [TrialCase[], TrialCase[]] = [[], []];
  let { memory } = structuredClone(await read.memory.get(STATE));
  for (const { at, about, occasions, ...scene } of moments) {
    const takes = takesFor(occasions, facts.mail.get(scene.mailId ?? ''));
    const { firings, runaways, trace, ...outcome } = runRules(book, new Stage(facts, scene, at), memory, {
      takes,
      traces: isNew,
    });
    memory = outcome.memory;
    clashes.push(...runaways.map(({ name }) => `“${name}” would run without end, and Radar would stop it.`));
    if (runaways.length > 0) book = without(book, runaways);
    const did = firings.filter(({ entry }) => isNew(entry)).flatMap(({ deeds }) => deeds.map(({ words }) => words));
    if (trace.length > 0) (did.length > 0 ? cases : misses).push({ at, about, mailId: scene.mailId, did, trace });
    await yieldToRequests();
  }
  return {
    messages: mails.length,
    total: cases.length,
    cases: cases.slice(-MOST.cases).reverse(),
    misses: misses.slice(-MOST.misses).reverse(),
    clashes,
  };
}
