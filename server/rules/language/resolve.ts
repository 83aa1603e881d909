import { places } from './expressions.ts';
import { implied, isAboutTime } from './implied.ts';
import { didYouMean, nearest, Problem } from './problem.ts';
import {
  type Action,
  type Attribute,
  attribute,
  type Condition,
  type Expression,
  type Rule,
  type Test,
  the,
  walk,
} from './syntax.ts';
import {
  ADJECTIVES,
  canonicalType,
  FUNCTIONS,
  type Kind,
  MEANINGS,
  MEASURES,
  type Meaning,
  QUALITIES,
  SAME_AS,
  singular,
} from './vocabulary.ts';

/** The names that a set of rules brings in by itself. */
export interface OwnNames {
  created: Set<string>;
  sought: Set<string>;
  written: Set<string>;
  read: Set<string>;
}

export function ownNamesIn(rules: Rule[]): OwnNames {
  const own: OwnNames = { created: new Set(), sought: new Set(), written: new Set(), read: new Set() };
  const targets = new Set<unknown>();
  walk(rules, (node) => {
    if (node.is === 'exists' || node.is === 'every') own.sought.add(node.type);
    if (node.is === 'noun' && node.article === 'a') own.sought.add(node.name);
    if (node.is === 'attribute' && !targets.has(node)) own.read.add(node.name);
    if (node.is !== undefined) return;
    if (node.do === 'create' && node.type !== 'task') own.created.add(node.type);
    if (!('target' in node) || node.target.is !== 'attribute') return;
    own.written.add(node.target.name);
    if (node.do !== 'deduce') targets.add(node.target);
    const { of } = node.target;
    if (of.is === 'noun' || of.is === 'object') own.sought.add(of.is === 'noun' ? of.name : of.type);
  });
  // What a conclusion rests on may be left for the user to tell.
  const goals = rules.filter(({ actions }) => actions.some((action) => action.do === 'conclude'));
  const isSlip = (name: string): boolean => [...MEANINGS.values()].some((meanings) => nearest(name, meanings.keys()));
  walk(goals, (node) => node.is === 'attribute' && !isSlip(node.name) && own.written.add(node.name));
  return own;
}

/** Whose attribute a bare "the subject" or "the priority" is. */
const OWNERS = ['task', 'message', 'meeting', 'time'];
const OF_THE_MESSAGE = ['sender', 'text', 'author'];
const TYPES_OF_KIND: Partial<Record<Kind, string>> = {
  person: 'person',
  people: 'person',
  message: 'message',
  time: 'time',
};
const PEOPLE = ['me', 'my manager', 'my team', 'my reports'];
const KNOWN_NOUNS = [...MEANINGS.keys(), ...OWNERS.flatMap((type) => [...(MEANINGS.get(type)?.keys() ?? [])])];

type Noun = Extract<Expression, { is: 'noun' }>;

/** Settles what each name in a parsed rule means, and refuses one that means nothing. */
class Resolver {
  /** Each "a timezone" met in the current test, which then means "there is a timezone where …". */
  private wanted: { type: string; label?: string }[] = [];

  constructor(
    private readonly own: OwnNames,
    private readonly start: number,
  ) {}

  private refuse(node: object, message: string): never {
    const { offset, length } = places.get(node) ?? { offset: this.start, length: 1 };
    throw new Problem(message, offset, length);
  }

  private isOwn(type: string): boolean {
    return (
      !MEANINGS.has(type) &&
      (this.own.created.has(type) || (this.own.sought.has(type) && !nearest(type, MEANINGS.keys())))
    );
  }

  private type(name: string, node: object): string {
    const type = this.own.created.has(name) ? name : (canonicalType(name) ?? (this.isOwn(name) ? name : undefined));
    if (type) return type;
    const near = nearest(name, [...KNOWN_NOUNS, ...this.own.created]);
    return this.refuse(
      node,
      `Expected an object such as the message or the task, and “${name}” is not one.${didYouMean(near)}`,
    );
  }

  private bareAttribute(name: string, node: Noun): Expression | undefined {
    const owner = OF_THE_MESSAGE.includes(name) ? 'message' : OWNERS.find((type) => MEANINGS.get(type)?.has(name));
    const [head = '', ...rest] = name.split(' ');
    const inner =
      owner || rest.length === 0 ? undefined : (canonicalType(head) ?? (head === 'sender' ? head : undefined));
    if (!owner && !inner) return undefined;
    const made = owner ? attribute(name, the(owner)) : attribute(rest.join(' '), { ...node, name: head });
    places.set(made, places.get(node) ?? { offset: this.start, length: 1 });
    return this.value(made);
  }

  /** `isValue` says that a bare word may stand here for itself, as in "is urgent". */
  private noun(node: Noun, isValue: boolean): Expression {
    const { article, written } = node;
    if (node.name === 'it') return the('task');
    if (isValue && (!article || article === 'a')) return { is: 'text', text: written };
    const isOther = node.name.startsWith('other ');
    const [name, label] = isOther ? [node.name.slice(6), 'other'] : [node.name, node.label];
    const isPlural =
      !article && singular(name) !== name && (canonicalType(singular(name)) || this.own.created.has(singular(name)));
    if (isPlural) return { is: 'every', type: this.type(singular(name), node) };
    const isObject = canonicalType(name) || this.own.created.has(name);
    const bare = isObject || (this.isOwn(name) && name === 'recipient') ? undefined : this.bareAttribute(name, node);
    if (bare) return bare;
    const reference = the(this.type(name, node), label);
    if (article === 'a') this.wanted.push({ type: reference.type, ...(label && { label }) });
    return reference;
  }

  private typeOf(node: Expression): string | undefined {
    if (node.is === 'object' || node.is === 'every') return node.type;
    if (node.is === 'word') return PEOPLE.includes(node.word) ? 'person' : undefined;
    const kind = node.is === 'attribute' ? this.meaning(node)?.kind : undefined;
    return kind && TYPES_OF_KIND[kind];
  }

  private meaning({ name, of }: Attribute): Meaning | undefined {
    return MEANINGS.get(this.typeOf(of) ?? '')?.get(name);
  }

  private attribute(node: Attribute): Expression {
    const of = this.value(node.of);
    const type = this.typeOf(of);
    const meanings = MEANINGS.get(type ?? '');
    const known = meanings?.get(node.name);
    const isMeasure = MEASURES.includes(node.name) && of.is !== 'object';
    const kind = of.is === 'attribute' ? this.meaning(of)?.kind : undefined;
    if (kind && !meanings && !isMeasure) {
      if (FUNCTIONS[node.name] === 1) return { is: 'call', name: node.name, values: [of] };
      if (kind !== 'list') this.refuse(node, `Expected one of ${MEASURES.join(', ')}, and found “${node.name}”.`);
    }
    if (!meanings || known || isMeasure) return attribute(known?.name ?? node.name, of);
    // A task and its meeting are one thing, and its message is never far.
    if (of.is === 'object' && type === 'task' && !of.label) {
      const other = ['message', 'meeting'].find((one) => MEANINGS.get(one)?.has(node.name));
      if (other) return this.attribute({ ...node, of: other === 'message' ? attribute('message', of) : the(other) });
    }
    if (this.own.written.has(node.name) && this.own.read.has(node.name)) return attribute(node.name, of);
    const near = nearest(
      node.name,
      [...meanings.keys(), ...this.own.written].filter((name) => name !== node.name),
    );
    const names = [...new Set([...meanings.values()].map(({ name }) => name))].slice(0, 8).join(', ');
    const hint =
      didYouMean(near) || ` It has: ${names}. An attribute of your own must be set by one rule and read by one.`;
    return this.refuse(node, `Expected an attribute of the ${type}, and “${node.name}” is not one.${hint}`);
  }

  value(node: Expression, isValue = false): Expression {
    switch (node.is) {
      case 'noun':
        return this.noun(node, isValue);
      case 'object':
        return the(this.type(node.type, node), node.label);
      case 'attribute':
        return this.attribute(node);
      case 'every':
        return { ...node, type: this.type(node.type, node), ...(node.where && { where: this.condition(node.where) }) };
      case 'list':
        return { is: 'list', items: node.items.map((item) => this.value(item, isValue)) };
      case 'operation':
        return { ...node, left: this.value(node.left), right: this.value(node.right) };
      case 'call':
        return { ...node, values: node.values.map((one) => this.value(one)) };
      default:
        return node;
    }
  }

  /** Where only a few words can ever match, another is a slip. */
  private choice(target: Expression, given: Expression, isSet: boolean): Expression {
    const value = this.value(given, true);
    const ofTask =
      target.is === 'attribute' && ['task', 'meeting'].includes(this.typeOf(target.of) ?? '') ? target.name : '';
    const ofObject =
      target.is === 'object' && (target.type === 'task' || target.type === 'message')
        ? QUALITIES[target.type]
        : undefined;
    const words = ofTask === 'priority' || ofTask === 'type' ? ADJECTIVES[ofTask] : ofObject;
    if (!words || value.is !== 'text') return value;
    const said = value.text.toLowerCase().replace(/ priority$/, '');
    const text = ofObject && !said.includes(' ') ? said : (SAME_AS.get(said) ?? said);
    const near = nearest(text, words);
    // A plug-in may bring a type of its own.
    if (words.includes(text) || (ofTask === 'type' && !near && !isSet)) return { is: 'text', text };
    return this.refuse(given, `Expected one of ${words.join(', ')}, and found “${value.text}”.${didYouMean(near)}`);
  }

  private test(given: Test): Condition {
    const outer = this.wanted;
    this.wanted = [];
    // "It is Friday" speaks of the time, and any other "it" of the task.
    const isTime = given.left.is === 'noun' && given.left.name === 'it' && isAboutTime(given);
    const node = implied(given, isTime ? the('time') : this.value(given.left));
    const right =
      node.right &&
      (node.comparison === 'equals' ? this.choice(node.left, node.right, false) : this.value(node.right, true));
    const test: Condition = { ...node, ...(right && { right }) };
    const whole = this.wanted.reduceRight<Condition>((where, sought) => ({ is: 'exists', ...sought, where }), test);
    this.wanted = outer;
    return whole;
  }

  condition(node: Condition): Condition {
    if (node.is === 'test') return this.test(node);
    if (node.is === 'not') return { is: 'not', of: this.condition(node.of) };
    if (node.is !== 'exists') return { is: node.is, of: node.of.map((one) => this.condition(one)) };
    return { ...node, type: this.type(node.type, node), ...(node.where && { where: this.condition(node.where) }) };
  }

  private target(node: Expression, verb: Action['do']): Attribute {
    const target = this.value(node);
    if (target.is !== 'attribute')
      return this.refuse(node, 'Expected an attribute here, such as “the priority of the task”.');
    if (verb !== 'deduce' && this.meaning(target)?.settable === false)
      this.refuse(node, `A rule can read the ${target.name}, but cannot change it.`);
    return target;
  }

  private assignment(node: Extract<Action, { do: 'set' | 'conclude' }>): Action {
    const target = this.target(node.target, node.do);
    const [meaning, value] = [this.meaning(target), this.choice(target, node.value, true)];
    const wanted = {
      time: 'a date, such as “2 working days from now”',
      length: 'a length of time, such as “45 minutes”',
    };
    const kind = meaning?.kind;
    if (
      (kind === 'time' && value.is === 'number') ||
      ((kind === 'time' || kind === 'length') && value.is === 'text' && !/^\d/.test(value.text))
    )
      this.refuse(node.value, `Expected ${wanted[kind]}, for the ${target.name}.`);
    return { ...node, do: meaning ? 'set' : node.do, target, value };
  }

  private creation(node: Extract<Action, { do: 'create' }>): Action {
    const isTask = node.type === 'task';
    if (!isTask && MEANINGS.has(node.type))
      this.refuse(node, `A rule can create a task or an object of your own, but not a ${node.type}.`);
    const values = node.values.map((given) => {
      const field = attribute(given.name, the(node.type));
      places.set(field, places.get(given) ?? { offset: this.start, length: 1 });
      const target = this.target(field, 'set');
      return { name: target.name, value: this.choice(target, given.value, true) };
    });
    if (isTask && !values.some(({ name }) => name === 'description'))
      this.refuse(node, 'Expected the task’s description, as in: create a task "Book the train".');
    return { ...node, values };
  }

  action(node: Action): Action {
    switch (node.do) {
      case 'set':
      case 'conclude':
        return this.assignment(node);
      case 'create':
        return this.creation(node);
      case 'add':
      case 'remove':
        return { ...node, target: this.target(node.target, node.do), value: this.value(node.value, true) };
      case 'forget':
      case 'deduce':
        return { ...node, target: this.target(node.target, node.do) };
      case 'delete': {
        const target = this.value(node.target);
        const type = this.typeOf(target) ?? '';
        if (target.is === 'attribute') return { do: 'forget', target: this.target(node.target, 'forget') };
        if (type === 'task') return { do: 'decide', verdict: 'dismiss', target };
        return type && !MEANINGS.has(type)
          ? { ...node, target }
          : this.refuse(node.target, 'A rule can only delete objects of your own.');
      }
      default: {
        const parts = Object.entries(node).map(([field, part]) => [
          field,
          part?.is ? this.value(part, field === 'to') : part,
        ]);
        return Object.fromEntries(parts);
      }
    }
  }
}

export function resolve(rule: Rule, own: OwnNames, start: number): Rule {
  const resolver = new Resolver(own, start);
  const all = (actions: Action[]): Action[] => actions.map((action) => resolver.action(action));
  return {
    ...rule,
    ...(rule.condition && { condition: resolver.condition(rule.condition) }),
    actions: all(rule.actions),
    ...(rule.otherwise && { otherwise: all(rule.otherwise) }),
  };
}
