import { type Instant, toInstant } from '../../core/time/instant.ts';
import { compile, type Entry, without } from './engine/book.ts';
import { emptyMemory, type Ground } from './engine/memory.ts';
import { type Order, runRules } from './engine/run.ts';
import type { Surroundings } from './engine/terms.ts';
import type { Reading } from './language/read.ts';
import { nextTime } from './timers.ts';

export interface Rehearsed {
  at: Instant;
  rule: string;
  did: string[];
  why: Ground[];
  /** It would not stop. */
  stopped?: true;
}

interface Options {
  from: Instant;
  until: Instant;
  zone: string;
  /** The user's answers to `deduce`, by attribute. */
  answers: Map<string, string>;
}

const MOST_RUNS = 2000;

/** Runs rules about the user's own objects by themselves, with no mailbox, on a clock that jumps from timer to timer. */
export function* rehearse(
  { rules, ordered = false }: Reading,
  { from, until, zone, answers }: Options,
): Generator<Rehearsed> {
  let book = compile(
    rules.map((written, index) => ({ ...written, id: String(index), version: 1 })),
    ordered,
  );
  const timers = new Map(
    book.entries.map((entry) => [entry, entry.occasion === 'start' ? from : nextTime(entry.rule.trigger, from, zone)]),
  );
  const answered: Order['answer'][] = [];
  let [memory, at]: [ReturnType<typeof emptyMemory>, Instant | undefined] = [emptyMemory(), from];
  for (let runs = 0; at !== undefined && at <= until && runs < MOST_RUNS; runs += 1) {
    const now: Instant = at;
    const world: Surroundings = {
      now: Date.parse(now),
      zone,
      the: () => undefined,
      every: () => [],
      word: () => undefined,
      find: () => undefined,
    };
    const due: Entry[] = book.entries.filter((entry) => timers.get(entry) === now);
    for (const entry of due) timers.set(entry, nextTime(entry.rule.trigger, now, zone));
    const outcome = runRules(book, world, memory, { takes: (entry) => due.includes(entry), answer: answered.shift() });
    memory = outcome.memory;
    for (const { name } of outcome.runaways) yield { at: now, rule: name, did: [], why: [], stopped: true };
    for (const { entry, deeds, why } of outcome.firings)
      yield { at: now, rule: entry.name, did: deeds.map(({ words }) => words), why };
    if (outcome.runaways.length > 0) book = without(book, outcome.runaways);
    answered.push(
      ...outcome.questions
        .filter(({ attribute }) => answers.has(attribute))
        .map((to) => ({ to, value: answers.get(to.attribute) })),
    );
    const next: Instant[] = [...timers.values(), outcome.wakeAt && toInstant(outcome.wakeAt)].flatMap(
      (time) => time || [],
    );
    at = answered.length > 0 ? now : next.sort()[0];
  }
}
