import { createHash } from 'node:crypto';
import type { TraceStep } from '../../../core/api/rules.ts';
import { MINUTE } from '../../../core/time/instant.ts';
import { printCondition } from '../language/print.ts';
import { keyOf } from '../language/syntax.ts';
import type { Book, Entry } from './book.ts';
import { type Deed, Doer, type Turn } from './deeds.ts';
import { type Ground, type Memory, ownThing, pruned } from './memory.ts';
import { certaintyOf, Reasoner } from './reasoner.ts';
import { type Bindings, type Finding, Runaway, type Solution, type Surroundings, Unanswered } from './terms.ts';
import { isA, keyOfValue, shown, type Thing, type Value } from './values.ts';

export interface Firing {
  entry: Entry;
  why: Ground[];
  deeds: Deed[];
}

/** A rule that waits in a `deduce` for the user's answer. It is plain JSON. */
export interface Suspension {
  ruleId: string;
  /** The action to go on from, counted through "then" and "otherwise". */
  action: number;
  bindings: Record<string, string>;
  thing: Pick<Thing, 'id' | 'type' | 'title'>;
  attribute: string;
  seen: Memory['seen'];
}

export interface Outcome {
  firings: Firing[];
  memory: Memory;
  /** They would not stop. The outcome is that of a run without them. */
  runaways: Entry[];
  questions: Suspension[];
  /** When a standing rule may next come true by the clock alone. */
  wakeAt?: number;
  trace: TraceStep[];
}

export interface Order {
  /** Which rules to try, besides the standing ones. */
  takes(entry: Entry): boolean;
  /** Asks for a trace, in which these rules stand whether or not they fire. */
  traces?(entry: Entry): boolean;
  /** With no value, the user would not say. */
  answer?: { to: Suspension; value?: Value };
}

const MOST_FIRINGS = 1000;
const MOST_TRACED = 200;
const GLANCE = 30 * MINUTE;

const caseOf = ({ bindings }: Solution): string => `for ${Object.values(bindings).map(({ id }) => id)}`;

/** One pattern-directed run: rules fire until none has anything new to say. */
class Run {
  readonly outcome: Outcome;
  readonly counts = new Map<Entry, number>();
  current?: Entry;
  private readonly reasoner: Reasoner;
  private readonly doer: Doer;
  private readonly seen: Memory['seen'];
  private readonly done = new Set<string>();
  private readonly branches = new Map<Entry, boolean>();
  private readonly traced = new Set<Entry>();
  private isStopped = false;

  constructor(
    private readonly book: Book,
    private readonly world: Surroundings,
    private readonly memory: Memory,
    private readonly order: Order,
  ) {
    this.outcome = { firings: [], memory, runaways: [], questions: [], trace: [] };
    this.reasoner = new Reasoner(book, world, memory);
    this.doer = new Doer(this.reasoner, memory);
    this.seen = { ...order.answer?.to.seen };
  }

  private watchClock({ test, left, right }: Finding): void {
    const { now } = this.world;
    const [live, other] = isA('time', left) && left.live ? [left, right] : [right, left];
    const isPartOfNow = test.left.is === 'attribute' && test.left.of.is === 'object' && test.left.of.type === 'time';
    const isExact = isA('time', live) && live.live && !live.day && isA('time', other) && !other.day;
    const glances = isPartOfNow || (isA('time', live) && live.live) || (isA('time', left) && isA('length', right));
    const at = isExact
      ? now + other.at - live.at + 1000
      : glances
        ? (Math.floor(now / GLANCE) + 1) * GLANCE + MINUTE
        : 0;
    if (at > now) this.outcome.wakeAt = Math.min(at, this.outcome.wakeAt ?? at);
  }

  private carryOut(turn: Turn, from: number): Deed[] {
    const { entry, bindings } = turn;
    const { actions, otherwise = [] } = entry.rule;
    const count = (this.counts.get(entry) ?? 0) + 1;
    this.counts.set(entry, count);
    if (count > MOST_FIRINGS) throw new Runaway();
    const deeds: Deed[] = [];
    const steps = [...actions, ...otherwise].slice(0, from < actions.length ? actions.length : undefined);
    for (const [index, action] of [...steps.entries()].slice(from)) {
      try {
        deeds.push(...this.doer.perform(action, turn));
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        const {
          thing: { id, type, title },
          attribute,
        } = error;
        const ids = Object.fromEntries(Object.entries(bindings).map(([key, thing]) => [key, thing.id]));
        this.outcome.questions.push({
          ruleId: entry.id,
          action: index,
          bindings: ids,
          thing: { id, type, title },
          attribute,
          seen: this.seen,
        });
        deeds.push({ do: 'note', words: `ask you for the ${attribute} of ${title}` });
        break;
      }
      if (action.do !== 'deduce') this.reasoner.reconsider();
      if (action.do === 'stop') deeds.push({ do: 'note', words: 'stop' });
      this.isStopped ||= action.do === 'stop';
    }
    // A rule that fires again on what it changed itself does not say the same thing twice.
    const fresh = deeds.filter((deed) => {
      const subject = 'about' in deed ? deed.about : 'thing' in deed ? deed.thing : undefined;
      const key = `${entry.id}|${subject?.id}|${deed.words}`;
      return deed.do === 'note' || deed.do === 'change' || (!this.done.has(key) && this.done.add(key));
    });
    const why = [...fresh.flatMap((deed) => (deed.do === 'note' && deed.why) || []), ...turn.why];
    if (fresh.length > 0) this.outcome.firings.push({ entry, deeds: fresh, why: pruned(why, 8) });
    return fresh;
  }

  private seeds({ free }: Entry): Bindings[] {
    return free.reduce<Bindings[]>(
      (seeds, reference) => {
        const things = this.reasoner.every(reference.type);
        if (seeds.length * things.length > MOST_FIRINGS * 10) throw new Runaway();
        return things.length === 0
          ? seeds
          : seeds.flatMap((seed) => things.map((thing) => ({ ...seed, [keyOf(reference)]: thing })));
      },
      [{}],
    );
  }

  private solutions(entry: Entry): Solution[] {
    if (entry.free.length === 0) return this.reasoner.solutions(entry.condition, {});
    return this.seeds(entry).flatMap((seed) => this.reasoner.solutions(entry.condition, seed));
  }

  private record(entry: Entry, findings: Finding[], deeds: Deed[]): void {
    const { trace } = this.outcome;
    if (trace.length >= MOST_TRACED || (deeds.length === 0 && (this.traced.has(entry) || !this.order.traces?.(entry))))
      return;
    this.traced.add(entry);
    const tests = findings
      .slice(0, 12)
      .map(({ test, holds, left }) => ({ text: printCondition(test), holds, values: shown(left, this.world.zone) }));
    trace.push({ rule: entry.name, fired: deeds.length > 0, tests, did: deeds.map(({ words }) => words) });
  }

  /** A rule fires once for the same objects, and again only when a value that it compared has changed. */
  private attempt(entry: Entry): void {
    const { reasoner, order } = this;
    const [isStanding, tested] = [entry.occasion === 'standing', [] as Finding[]];
    reasoner.onTest =
      isStanding || order.traces
        ? (finding) => {
            if (isStanding) this.watchClock(finding);
            if (tested.length < 12) tested.push(finding);
          }
        : undefined;
    const solutions = this.solutions(entry);
    reasoner.onTest = undefined;
    const [seen, isElse] = [isStanding ? this.memory.seen : this.seen, solutions.length === 0];
    const before = seen[entry.id];
    if (isElse && !entry.rule.otherwise) {
      if (before) delete seen[entry.id];
      if (order.traces) this.record(entry, tested, []);
      return;
    }
    if (entry.rule.otherwise && !isStanding && (this.branches.get(entry) ?? isElse) !== isElse) return;
    this.branches.set(entry, isElse);
    const cases = new Map(
      (isElse ? [{ bindings: {}, findings: [] }] : solutions).map((one) => [isElse ? 'otherwise' : caseOf(one), one]),
    );
    const marks = Object.fromEntries(Object.entries(before ?? {}).filter(([key]) => cases.has(key)));
    seen[entry.id] = marks;
    for (const [key, { bindings, findings }] of cases) {
      const mark = markOf(findings);
      if (marks[key] === mark) continue;
      marks[key] = mark;
      const why = isElse
        ? [{ text: 'Its condition did not hold.' }]
        : findings.flatMap((finding) => reasoner.reasons(finding));
      const deeds = this.carryOut(
        { entry, bindings, certainty: certaintyOf(findings), why },
        isElse ? entry.rule.actions.length : 0,
      );
      if (order.traces) this.record(entry, isElse ? tested : findings, deeds);
      if (this.isStopped) return;
      if (!this.hasNews()) continue;
      // Another rule may make its condition true again before its next turn, which must then count as new.
      if (!isElse && !this.solutions(entry).some((one) => caseOf(one) === key)) delete marks[key];
      return;
    }
  }

  private hasNews(): boolean {
    for (const name of this.doer.touched) if (name === '*' || this.book.reads.has(name)) return true;
    return false;
  }

  private resume({ to, value }: NonNullable<Order['answer']>, entries: Entry[]): void {
    const find = (id: string): Thing | undefined => {
      const own = this.memory.things[id];
      return own && !own.noted ? ownThing(this.memory, id, own.type) : this.world.find(id);
    };
    if (to.thing.id.startsWith('own:') && !find(to.thing.id)) return;
    this.doer.note({ kind: 'thing', ...to.thing }, to.attribute, value, 1, [{ text: 'You said so.' }]);
    const bindings = Object.fromEntries(
      Object.entries(to.bindings).flatMap(([key, id]) =>
        [find(id)].filter((thing) => thing !== undefined).map((thing) => [key, thing]),
      ),
    );
    this.current = entries.find(({ id }) => id === to.ruleId);
    if (this.current)
      this.carryOut(
        { entry: this.current, bindings, certainty: 1, why: [{ text: 'You answered its question.' }] },
        to.action,
      );
  }

  go(without: Entry[]): Outcome {
    const { answer, takes } = this.order;
    const passed = new Set<number>();
    const due = (): Entry[] =>
      (this.order.traces ? this.book.entries : this.book.sieve.sift(this.reasoner, passed)).filter(
        (entry) => (entry.occasion === 'standing' || takes(entry)) && !without.includes(entry),
      );
    if (answer)
      this.resume(
        answer,
        this.book.entries.filter((entry) => !without.includes(entry)),
      );
    for (let [entries, index] = [due(), 0]; !this.isStopped; index += 1) {
      this.current = entries[index];
      if (!this.current) break;
      this.doer.touched.clear();
      this.attempt(this.current);
      if (this.hasNews()) [entries, index] = [due(), -1];
    }
    return this.outcome;
  }
}

/** The values that a condition compared. The clock is left out, or a rule about it would fire each time it is tried. */
function markOf(findings: Finding[]): string {
  const moves = ({ test: { left } }: Finding): boolean =>
    left.is === 'attribute' && (left.name === 'age' || (left.of.is === 'object' && left.of.type === 'time'));
  const compared = findings
    .filter((finding) => finding.test.right && !moves(finding))
    .map(({ left, right }) => keyOfValue(left) + keyOfValue(right));
  return createHash('sha256').update(compared.join('|')).digest('base64url').slice(0, 12);
}

/** The user's go first, or anyone could switch off an organisation's rule by writing one that keeps setting it off. */
export const toBlame = (suspects: Entry[]): Entry[] =>
  suspects.every(({ locked }) => locked) ? suspects : suspects.filter(({ locked }) => !locked);

/** Runs the rules on a copy of the memory. */
export function runRules(book: Book, world: Surroundings, memory: Memory, order: Order): Outcome {
  const runaways: Entry[] = [];
  for (;;) {
    const run = new Run(book, world, structuredClone(memory), order);
    try {
      return { ...run.go(runaways), runaways };
    } catch (error) {
      if (!(error instanceof Runaway)) throw error;
      // Sifting belongs to no one rule. Without it, each is tried in turn and the culprit shows.
      if (!run.current) return runRules(book, world, memory, { ...order, traces: () => false });
      // Rules that set each other off have all fired about as often.
      const most = Math.max(0, ...run.counts.values());
      const busiest = [...run.counts].filter(([, count]) => most > 10 && count > most / 10).map(([entry]) => entry);
      runaways.push(...(busiest.length > 0 ? toBlame(busiest) : [run.current]));
    }
  }
}
