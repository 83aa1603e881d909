import { printAction, printValue } from '../language/print.ts';
import { type Action, type Attribute, the, type Verdict } from '../language/syntax.ts';
import type { Entry } from './book.ts';
import { beliefsIn, combined, type Ground, type Memory, ownThing } from './memory.ts';
import { applied, type Reasoner } from './reasoner.ts';
import { type Bindings, Runaway } from './terms.ts';
import { hoursNamed, instantIn, MORNING, timeOf } from './time.ts';
import { isA, keyOfValue, listOf, plain, shown, type Thing, textOf, type Value } from './values.ts';

/** What a rule wants of Radar. The engine itself changes only the user's own objects, which is a `note`. */
export type Deed = { words: string } & (
  | { do: 'change'; thing: Thing; name: string; value?: Value }
  | { do: 'decide'; thing: Thing; verdict: Verdict }
  /** For each weekday, the hours that are named. */
  | { do: 'schedule'; thing: Thing; never: boolean; hours: [number, number][][] }
  | { do: 'tell'; about?: Thing; text?: string }
  | { do: 'remind'; about?: Thing; text?: string; at: number }
  | { do: 'reply' | 'draft' | 'send' | 'forward'; message?: Thing; text: string; to: Value[] }
  | { do: 'start'; values: Record<string, Value> }
  | { do: 'note'; why?: Ground[] }
  /** Another rule had the first word. */
  | { do: 'yield'; to: Entry }
);

const MOST_OBJECTS = 1000;
const MOST_MEMBERS = 5000;

/** The rule that is firing, and for what. */
export interface Turn {
  entry: Entry;
  bindings: Bindings;
  certainty: number;
  why: Ground[];
}

/** Turns actions into deeds. An action whose object or value is missing does nothing. */
export class Doer {
  /** The attributes that have changed since this was last cleared. `*` is an object made or deleted. */
  readonly touched = new Set<string>();
  private readonly holders = new Map<string, Entry>();

  constructor(
    private readonly reasoner: Reasoner,
    private readonly memory: Memory,
  ) {}

  private thing(node: Attribute['of'], { bindings }: Turn): Thing | undefined {
    const value = this.reasoner.value(node, bindings);
    return isA('thing', value) ? value : undefined;
  }

  private text(node: Attribute['of'] | undefined, { bindings }: Turn): string | undefined {
    const value = node && this.reasoner.value(node, bindings);
    return value === undefined ? undefined : textOf(value, this.reasoner.world.zone);
  }

  /** The first rule to settle something keeps it, unless a later one builds on what it finds. */
  private rival(thing: Thing, name: string, { entry }: Turn, buildsOn: boolean): Deed | undefined {
    const holder = this.holders.get(`${thing.id}|${name}`) ?? entry;
    if (holder !== entry && (!buildsOn || (holder.locked && !entry.locked)))
      return { do: 'yield', to: holder, words: `leave the ${name} as “${holder.name}” set it` };
    this.holders.set(`${thing.id}|${name}`, entry);
    return undefined;
  }

  private create(type: string): Thing {
    if (Object.values(this.memory.things).filter(({ noted }) => !noted).length >= MOST_OBJECTS) throw new Runaway();
    this.memory.made += 1;
    const id = `own:${this.memory.made}`;
    this.memory.things[id] = { type, values: {} };
    this.touched.add('*');
    return ownThing(this.memory, id, type);
  }

  /** Keeps one of the user's own attributes. Uncertain values stand side by side, and add up. */
  note(thing: Thing, name: string, given: Value | undefined, certainty: number, why: Ground[]): void {
    const value = given === undefined ? undefined : plain(given);
    const held = beliefsIn(this.memory, thing, name) ?? [];
    const same = held.find((one) => keyOfValue(one.value) === keyOfValue(value));
    const others = certainty === 1 ? [] : held.filter((one) => one !== same);
    const record = this.memory.things[thing.id] ?? { type: thing.type, noted: true, values: {} };
    record.values[name] = [
      ...others,
      { value, certainty: same && certainty < 1 ? combined(same.certainty, certainty) : certainty, why },
    ];
    this.memory.things[thing.id] = record;
    this.touched.add(name);
  }

  private assign(
    target: Attribute,
    given: Value | undefined,
    turn: Turn,
    certainty = 1,
    buildsOn = turn.entry.reads.has(target.name),
  ): Deed[] {
    const { name, of } = target;
    const { reasoner, memory } = this;
    const isNew = of.is === 'object' && turn.entry.free.some(({ type }) => type === of.type) && given !== undefined;
    const owners = listOf(reasoner.value(of, turn.bindings) ?? (isNew ? this.create(of.type) : [])).filter((one) =>
      isA('thing', one),
    );
    return owners.flatMap((thing): Deed[] => {
      const value = given !== undefined && thing.owns?.(name) ? thing.accept?.(name, given) : given;
      const words =
        value === undefined
          ? `forget ${printValue(target)}`
          : `set ${printValue(target)} to ${shown(value, reasoner.world.zone)}`;
      if (!thing.owns?.(name)) {
        if (value === undefined) delete memory.things[thing.id]?.values[name];
        else this.note(thing, name, value, certainty, [applied(turn.entry), ...turn.why]);
        this.touched.add(name);
        return [{ do: 'note', words }];
      }
      if (value === undefined && given !== undefined) return [];
      const rival = this.rival(thing, name, turn, buildsOn);
      if (rival) return keyOfValue(reasoner.changed.get(`${thing.id}|${name}`)) === keyOfValue(value) ? [] : [rival];
      reasoner.changed.set(`${thing.id}|${name}`, value);
      this.touched.add(name);
      return [{ do: 'change', thing, name, value, words }];
    });
  }

  private alter(action: Extract<Action, { do: 'add' | 'remove' }>, target: Attribute, turn: Turn): Deed[] {
    const { reasoner } = this;
    const [held, given] = [target, action.value].map((node) => listOf(reasoner.value(node, turn.bindings)));
    const isAmong = (value: Value, list: Value[] = []): boolean =>
      list.some((one) => reasoner.comparer.equal(one, value));
    const members =
      action.do === 'add'
        ? [...(held ?? []), ...(given ?? []).filter((one) => !isAmong(one, held))]
        : (held ?? []).filter((one) => !isAmong(one, given));
    if (members.length > MOST_MEMBERS) throw new Runaway();
    return members.length === held?.length ? [] : this.assign(target, members, turn, 1, true);
  }

  private onAttribute(action: Action, target: Attribute, turn: Turn): Deed[] {
    const { reasoner } = this;
    if (action.do === 'add' || action.do === 'remove') return this.alter(action, target, turn);
    if (action.do === 'forget') return this.assign(target, undefined, turn);
    if (action.do === 'set' || action.do === 'conclude') {
      const [value, read] = reasoner.grounded(() => reasoner.value(action.value, turn.bindings));
      const certainty = (action.certainty ?? 1) * turn.certainty;
      return value === undefined ? [] : this.assign(target, value, { ...turn, why: [...turn.why, ...read] }, certainty);
    }
    const thing = this.thing(target.of, turn);
    const belief = thing && !thing.owns?.(target.name) ? reasoner.deduce(thing, target.name) : undefined;
    if (!belief) return [];
    const text = reasoner.statement(target, belief);
    return [{ do: 'note', words: `deduce that ${text.replace(/^T/, 't')}`, why: [{ text, because: belief.why }] }];
  }

  private creation({ type, values }: Extract<Action, { do: 'create' }>, turn: Turn): Deed[] {
    const given = values.flatMap(({ name, value }): [string, Value][] =>
      listOf([this.reasoner.value(value, turn.bindings)].filter((one) => one !== undefined)).map((one) => [name, one]),
    );
    const words = given
      .map(([name, value]) => `whose ${name} is ${shown(value, this.reasoner.world.zone)}`)
      .join(' and ');
    if (type === 'task') return [{ do: 'start', values: Object.fromEntries(given), words: `create a task ${words}` }];
    const thing = this.create(type);
    for (const [name, value] of given) this.note(thing, name, value, 1, [applied(turn.entry)]);
    return [{ do: 'note', words: `create a ${type} ${words}`.trim() }];
  }

  perform(action: Action, turn: Turn): Deed[] {
    if ('target' in action && action.target.is === 'attribute') return this.onAttribute(action, action.target, turn);
    const { world } = this.reasoner;
    const about = (): Thing | undefined =>
      this.thing(the('task'), turn) ?? turn.bindings.entry ?? this.thing(the('message'), turn);
    switch (action.do) {
      case 'create':
        return this.creation(action, turn);
      case 'delete':
        return listOf(this.reasoner.value(action.target, turn.bindings))
          .filter((one) => isA('thing', one))
          .map(({ id, type }) => {
            delete this.memory.things[id];
            this.touched.add('*');
            return { do: 'note', words: `delete the ${type}` };
          });
      case 'decide': {
        const [thing, { verdict }] = [this.thing(action.target, turn), action];
        const words = verdict === 'ask' ? 'ask you' : `${verdict} the task`;
        return thing ? [this.rival(thing, 'decision', turn, false) ?? { do: 'decide', thing, verdict, words }] : [];
      }
      case 'schedule': {
        const [thing, working] = [
          this.thing(the('meeting'), turn),
          this.reasoner.value({ is: 'word', word: 'working hours' }, {}),
        ];
        if (!thing || !isA('times', working)) return [];
        return [
          {
            do: 'schedule',
            thing,
            never: action.never,
            hours: hoursNamed(action.times, action.never, working),
            words: printAction(action),
          },
        ];
      }
      case 'tell': {
        const text = this.text(action.text, turn);
        return [{ do: 'tell', about: about(), text, words: `tell you${text ? ` “${text}”` : ''}` }];
      }
      case 'remind': {
        const [time, text] = [
          timeOf(this.reasoner.value(action.at, turn.bindings), world),
          this.text(action.text, turn),
        ];
        const at = time && instantIn(time, MORNING, world.zone);
        return at
          ? [
              {
                do: 'remind',
                about: about(),
                text,
                at: at.at,
                words: `remind you on ${shown(at, world.zone)}${text ? `: “${text}”` : ''}`,
              },
            ]
          : [];
      }
      case 'reply':
      case 'draft':
      case 'send':
      case 'forward': {
        const [message, text = ''] = [
          this.thing(the('message'), turn),
          this.text('text' in action ? action.text : undefined, turn),
        ];
        const to = listOf('to' in action ? this.reasoner.value(action.to, turn.bindings) : message?.read?.('sender'));
        if (to.length === 0 || (action.do === 'forward' ? !message : !text)) return [];
        const verb = { reply: 'reply', draft: 'draft a reply', send: 'send', forward: 'forward the message' }[
          action.do
        ];
        return [
          { do: action.do, message, text, to, words: `${verb}${text && ` “${text}”`} to ${textOf(to, world.zone)}` },
        ];
      }
      default:
        return [];
    }
  }
}
