import { printCondition, printValue, readBack } from '../language/print.ts';
import {
  type Attribute,
  type Condition,
  type Expression,
  keyOf,
  type Reference,
  type Test,
} from '../language/syntax.ts';
import { MEANINGS } from '../language/vocabulary.ts';
import { actionsOf, type Book, type Entry } from './book.ts';
import { callFunction, measure, operate, partOfTime } from './calculate.ts';
import { Comparer } from './compare.ts';
import { type Belief, beliefsIn, combined, type Ground, likeliest, type Memory, ownThing } from './memory.ts';
import { type Bindings, type Finding, Runaway, type Solution, type Surroundings, Unanswered } from './terms.ts';
import { dateIn, dayNamed, timesNamed } from './time.ts';
import { isA, keyOfValue, shown, type Thing, type Value } from './values.ts';

const MOST = { steps: 2_000_000, characters: 200_000, goals: 40 };

export const certaintyOf = (findings: Finding[]): number =>
  Math.min(1, ...findings.flatMap(({ grounds }) => grounds.map(({ certainty }) => certainty)));

export const applied = ({ name, rule }: Entry): Ground => ({
  text: `${rule.name ? `Rule ${name}` : 'This rule'} was applied: ${readBack(rule)}`,
});

/** Works out values and conditions, chaining backwards for an attribute that only rules can give. It changes nothing. */
export class Reasoner {
  /** What rules have set on Radar's own objects in this run, by object and attribute. */
  readonly changed = new Map<string, Value | undefined>();
  /** The tests that hold on the way to the present solution. */
  trail: Finding[] = [];
  /** Hears of every test, for a trace or a timer. */
  onTest?: (finding: Finding) => void;
  readonly comparer: Comparer;
  private readonly deduced = new Map<string, Belief[]>();
  private readonly goals = new Set<string>();
  private readonly words = new Map<string, Value | undefined>();
  private grounds: Finding['grounds'] = [];
  /** Inside a `deduce`. `asks` is off for a test of whether something is known. */
  private mode = { deducing: false, asks: false };
  private steps = 0;

  constructor(
    private readonly book: Book,
    readonly world: Surroundings,
    private readonly memory: Memory,
  ) {
    this.comparer = new Comparer(world);
  }

  /** Conclusions are drawn again once anything has changed. */
  reconsider(): void {
    this.deduced.clear();
  }

  every(type: string): Thing[] {
    if (MEANINGS.has(type)) return this.world.every(type);
    return Object.entries(this.memory.things).flatMap(([id, one]) =>
      one.type === type && !one.noted ? ownThing(this.memory, id, type) : [],
    );
  }

  object(node: Reference, bindings: Bindings): Value | undefined {
    const { type, label } = node;
    const key = keyOf(node);
    const thing =
      (Object.hasOwn(bindings, key) && bindings[key]) ||
      (label ? undefined : type === 'task' ? bindings.meeting : type === 'meeting' ? bindings.task : undefined);
    if (thing) return type === 'meeting' && !thing.answersTo?.('meeting') ? undefined : thing;
    if (type === 'time') return this.word('now');
    if (type === 'message') return this.world.the(type) ?? bindings.task?.read?.('message');
    return MEANINGS.has(type) ? this.world.the(type) : this.every(type)[0];
  }

  private word(word: string): Value | undefined {
    if (!this.words.has(word)) {
      const constant =
        word === 'now'
          ? ({ kind: 'time', at: this.world.now, live: true } as const)
          : word === 'true' || word === 'false'
            ? word === 'true'
            : undefined;
      this.words.set(word, constant ?? this.world.word(word) ?? dayNamed(word, this.world) ?? timesNamed(word));
    }
    return this.words.get(word);
  }

  private conclude(thing: Thing, name: string): Belief[] {
    const beliefs: Belief[] = [];
    for (const entry of this.book.concluding.get(name) ?? []) {
      for (const action of actionsOf(entry.rule)) {
        const fits = action.do === 'conclude' || (action.do === 'set' && this.mode.deducing);
        if (!fits || action.target.is !== 'attribute' || action.target.name !== name) continue;
        const [{ of }, isElse] = [action.target, !entry.rule.actions.includes(action)];
        const seed =
          of.is === 'object' && (of.type === thing.type || (of.type === 'meeting' && thing.type === 'task'))
            ? { [keyOf(of)]: thing }
            : {};
        const owner = this.value(of, seed);
        if (isA('thing', owner) && owner.id !== thing.id) continue;
        const [solution] = this.solutions(entry.condition, seed);
        const { bindings = seed, findings = [] } = solution ?? {};
        if (isElse === Boolean(solution) || keyOfValue(this.value(of, bindings)) !== thing.id) continue;
        const [value, read] = this.grounded(() => this.value(action.value, bindings));
        if (value === undefined) continue;
        const certainty =
          (action.certainty ?? 1) * Math.min(certaintyOf(findings), ...read.map((one) => one.certainty));
        const why = [applied(entry), ...findings.flatMap((finding) => this.reasons(finding)), ...read];
        const same = beliefs.find((one) => keyOfValue(one.value).toLowerCase() === keyOfValue(value).toLowerCase());
        if (same) Object.assign(same, { certainty: combined(same.certainty, certainty), why: [...same.why, ...why] });
        else beliefs.push({ value, certainty, why });
        // Only uncertain evidence is worth adding to.
        if (certainty === 1) return beliefs;
      }
    }
    return beliefs;
  }

  belief(thing: Thing, name: string): Belief | undefined {
    const [goal, stated] = [`${thing.id}|${name}`, beliefsIn(this.memory, thing, name)];
    if (stated || this.goals.has(goal)) return likeliest(stated);
    if (!this.deduced.has(goal) && this.book.concluding.has(name)) {
      if (this.goals.size > MOST.goals) throw new Runaway();
      const outer = this.mode;
      this.goals.add(goal);
      this.mode = { ...outer, asks: outer.deducing };
      try {
        this.deduced.set(goal, this.conclude(thing, name));
      } finally {
        this.goals.delete(goal);
        this.mode = outer;
      }
    }
    const belief = likeliest(this.deduced.get(goal));
    if (!belief && this.mode.asks) throw new Unanswered(thing, name);
    return belief;
  }

  /** Chains backwards, and throws `Unanswered` where no rule can tell. */
  deduce(thing: Thing, name: string): Belief | undefined {
    this.reconsider();
    this.mode = { deducing: true, asks: true };
    try {
      return this.belief(thing, name);
    } finally {
      this.mode = { deducing: false, asks: false };
    }
  }

  private read(owner: Value | undefined, node: Attribute): Value | undefined {
    const { name } = node;
    if (owner === undefined) return undefined;
    if (isA('time', owner)) return partOfTime(name, owner, this.world);
    if (Array.isArray(owner)) return measure(name, owner) ?? owner.flatMap((one) => this.read(one, node) ?? []);
    if (!isA('thing', owner)) return measure(name, owner);
    if (owner.owns?.(name))
      return this.changed.size > 0 && this.changed.has(`${owner.id}|${name}`)
        ? this.changed.get(`${owner.id}|${name}`)
        : owner.read?.(name);
    const belief = this.belief(owner, name);
    if (belief)
      this.grounds.push({ text: this.statement(node, belief), because: belief.why, certainty: belief.certainty });
    return belief?.value;
  }

  statement(node: Expression, { value, certainty }: Omit<Belief, 'why'>): string {
    const doubt = certainty < 1 ? ` (certainty ${Math.round(certainty * 100) / 100})` : '';
    return `${printValue(node).replace(/^t/, 'T')} is ${shown(value, this.world.zone)}${doubt}`;
  }

  /** A result, and the beliefs that were read on the way to it. */
  grounded<Result>(work: () => Result): [Result, Finding['grounds']] {
    const outer = this.grounds;
    this.grounds = [];
    try {
      return [work(), this.grounds];
    } finally {
      this.grounds = outer;
    }
  }

  private bounded(value: Value | undefined): Value | undefined {
    if ((typeof value === 'string' || Array.isArray(value)) && value.length > MOST.characters) throw new Runaway();
    return value;
  }

  value(node: Expression, bindings: Bindings): Value | undefined {
    switch (node.is) {
      case 'text':
        return node.text;
      case 'number':
        return node.value;
      case 'duration':
        return { kind: 'length', amount: node.amount, unit: node.unit };
      case 'clock':
        return { kind: 'clock', minutes: node.minutes };
      case 'date':
        return dateIn(node.date, this.world.zone);
      case 'word':
        return this.word(node.word);
      case 'noun':
        return undefined;
      case 'object':
        return this.object(node, bindings);
      case 'attribute':
        if (node.name === 'certainty' && node.of.is === 'attribute')
          return this.grounded(() => this.value(node.of, bindings))[1].at(-1)?.certainty;
        return this.read(this.value(node.of, bindings), node);
      case 'every':
        return this.candidates(node, bindings).filter((thing) =>
          this.solve(node.where, { ...bindings, [keyOf(node)]: thing }, () => true),
        );
      case 'list':
        return node.items.flatMap((item) => [this.value(item, bindings)].filter((one) => one !== undefined));
      case 'operation': {
        const [left, right] = [this.value(node.left, bindings), this.value(node.right, bindings)];
        return left === undefined || right === undefined
          ? undefined
          : this.bounded(operate(node.operator, left, right, this.world));
      }
      case 'call': {
        const values = node.values.map((one) => this.value(one, bindings) ?? (node.name === 'concat' ? '' : undefined));
        return values.every((one) => one !== undefined)
          ? this.bounded(callFunction(node.name, values, this.world))
          : undefined;
      }
    }
  }

  private candidates({ type, label }: { type: string; label?: string }, bindings: Bindings): Thing[] {
    const itself = label === 'other' ? keyOfValue(this.object({ is: 'object', type }, bindings)) : undefined;
    const things = this.every(type).filter(({ id }) => id !== itself);
    this.spend(things.length);
    return things;
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST.steps) throw new Runaway();
  }

  private test(test: Test, bindings: Bindings): Finding {
    this.spend(1);
    const outer = this.mode;
    if (outer.asks && test.comparison === 'known') this.mode = { ...outer, asks: false };
    const mark = this.grounds.length;
    const left = this.value(test.left, bindings);
    const right = test.right && this.value(test.right, bindings);
    const grounds = this.grounds.splice(mark);
    this.mode = outer;
    const verdict = this.comparer.holds(left, test.comparison, right);
    const finding = { test, holds: verdict !== undefined && verdict !== test.negated, left, right, grounds };
    this.onTest?.(finding);
    return finding;
  }

  /** Tries each way to make a condition true, backtracking until `found` says that it has enough. */
  private solve(node: Condition | undefined, bindings: Bindings, found: (bindings: Bindings) => boolean): boolean {
    if (!node) return found(bindings);
    switch (node.is) {
      case 'test': {
        const finding = this.test(node, bindings);
        if (!finding.holds) return false;
        this.trail.push(finding);
        const isEnough = found(bindings);
        this.trail.pop();
        return isEnough;
      }
      case 'all': {
        const from = (index: number, bound: Bindings): boolean =>
          index === node.of.length ? found(bound) : this.solve(node.of[index], bound, (next) => from(index + 1, next));
        return from(0, bindings);
      }
      case 'any': {
        // Two branches that hold for the same objects are one solution.
        let isPlainlyTrue = false;
        const once = (next: Bindings): boolean => {
          isPlainlyTrue ||= next === bindings;
          return found(next);
        };
        return node.of.some((one) => !isPlainlyTrue && this.solve(one, bindings, once));
      }
      case 'not':
        return !this.solve(node.of, bindings, () => true) && found(bindings);
      case 'exists':
        return this.candidates(node, bindings).some((thing) =>
          this.solve(node.where, { ...bindings, [keyOf(node)]: thing }, found),
        );
    }
  }

  solutions(condition: Condition | undefined, seed: Bindings): Solution[] {
    const [outer, found] = [this.trail, [] as Solution[]];
    this.trail = [];
    try {
      this.solve(condition, seed, (bindings) => found.push({ bindings, findings: [...this.trail] }) < 0);
    } finally {
      this.trail = outer;
    }
    return found;
  }

  /** The values behind a test, in words. */
  reasons({ test, left, right, grounds }: Finding): Ground[] {
    const told = (node: Expression | undefined, value: Value | undefined): Ground[] =>
      node && (node.is === 'attribute' || node.is === 'object' || node.is === 'call' || node.is === 'operation')
        ? [{ text: this.statement(node, { value, certainty: 1 }) }]
        : [];
    const facts = grounds.length > 0 ? grounds : [...told(test.left, left), ...told(test.right, right)];
    return facts.length > 0 ? facts : [{ text: printCondition(test) }];
  }
}
