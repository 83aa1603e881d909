import { randomUUID } from 'node:crypto';
import type { Cause } from '../../core/event.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { HOUR, type Instant, later, toInstant } from '../../core/time/instant.ts';
import { listed } from '../../core/wording.ts';
import { ask, tell } from '../dialog/dialog.ts';
import { byRadar, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { stopRule } from './editing.ts';
import type { Book, Entry, Occasion } from './engine/book.ts';
import { emptyMemory, type Memory, pruned } from './engine/memory.ts';
import { type Order, type Outcome, runRules, type Suspension, toBlame } from './engine/run.ts';
import { walk } from './language/syntax.ts';
import { BY_RULE, Hands } from './world/apply.ts';
import type { Facts } from './world/facts.ts';
import { type Scene, Stage } from './world/stage.ts';

/** A `deduce` that waits for the user, with what its run was about. */
export interface Waiting extends Suspension {
  taskId?: string;
  mailId?: string;
  occasions: Occasion[];
}

interface State {
  memory: Memory;
  /** By the key of the question. */
  waiting: Record<string, Waiting>;
  /** In how many runs each standing rule has fired by the clock alone, since `from`. */
  pace: { from: Instant; runs: Record<string, number> };
}

export const STATE: Slot<State> = {
  key: 'rules.state',
  initial: { memory: emptyMemory(), waiting: {}, pace: { from: '', runs: {} } },
};

export const QUESTION_PREFIX = 'rule:';
const MOST_RUNS_AN_HOUR = 100;
/** Attributes that rules keep on tasks, mail and people. The oldest go first. */
const MOST_NOTED = 1000;
const MOST_WAITING = 200;

/** Which rules run for a scene. A message rule passes over bulk mail unless it asks what kind of mail it is. */
export function takesFor(occasions: Occasion[], mail?: Mail): Order['takes'] {
  const direction = mail && (isOwn(mail) ? 'sent' : 'arrives');
  return ({ occasion, rule, reads, text }) => {
    if (!occasions.includes(occasion)) return false;
    const on = rule.trigger?.on;
    if ((on === 'arrives' || on === 'sent') && on !== direction) return false;
    return (
      mail?.status !== 'skipped' || reads.has('kind') || /\b(?:newsletter|bulk|automated|invitation)\b/i.test(text)
    );
  };
}

export const occasionsOf = (mail: Mail): Occasion[] =>
  mail.status === 'not-analysed' || mail.withheld || mail.byRadar === 'ours' ? [] : [isOwn(mail) ? 'sent' : 'arrives'];

/** The values that rules give an attribute, or compare it with. */
function choicesFor(book: Book, attribute: string): string[] {
  const choices = new Set<string>();
  walk(
    book.entries.map(({ rule }) => rule),
    (node) => {
      const [subject, value] =
        node.is === 'test' ? [node.left, node.right] : !node.is && 'value' in node ? [node.target, node.value] : [];
      if (subject?.is !== 'attribute' || subject.name !== attribute) return;
      for (const one of value?.is === 'list' ? value.items : [value]) {
        if (one?.is === 'text') choices.add(one.text);
        if (one?.is === 'word' && (one.word === 'true' || one.word === 'false')) choices.add('yes').add('no');
      }
    },
  );
  return [...choices].slice(0, 8);
}

function trimmed(memory: Memory, book: Book): Memory {
  const all = Object.entries(memory.things);
  const kept = [...all.filter(([, { noted }]) => !noted), ...all.filter(([, { noted }]) => noted).slice(-MOST_NOTED)];
  for (const belief of kept.flatMap(([, { values }]) => Object.values(values).flat()))
    belief.why = pruned(belief.why, 1).slice(0, 4);
  const seen = Object.entries(memory.seen).filter(([id]) => book.entries.some((entry) => entry.id === id));
  return { ...memory, things: Object.fromEntries(kept), seen: Object.fromEntries(seen) };
}

/** The rules in force and the facts that they need, ready to run inside a transaction. */
export class Session {
  constructor(
    readonly book: Book,
    private readonly facts: Facts,
  ) {}

  private async askFor(tx: Transaction, state: State, waiting: Waiting, cause: Cause): Promise<void> {
    const { thing, attribute, ruleId } = waiting;
    const others = Object.entries(state.waiting).slice(-MOST_WAITING);
    const isAsked = others.some(([, other]) => other.thing.id === thing.id && other.attribute === attribute);
    const key = `${QUESTION_PREFIX}${randomUUID()}`;
    state.waiting = Object.fromEntries([...others, [key, waiting]]);
    if (isAsked) return;
    const name = this.book.entries.find(({ id }) => id === ruleId)?.name;
    const choices = [
      ...choicesFor(this.book, attribute).map((value) => ({ id: `=${value}`, label: value })),
      { id: 'unknown', label: 'I don’t know' },
    ];
    const text = `What is the ${attribute} of ${thing.title}? The rule “${name}” needs it, and no rule can tell.`;
    await ask(tx, { kind: 'choose', key, taskId: null, text, choices }, { actor: BY_RULE, cause });
  }

  private async stop(tx: Transaction, runaways: Entry[], cause: Cause): Promise<void> {
    if (runaways.length === 0) return;
    const names = listed(runaways.map(({ name }) => `“${name}”`));
    const text =
      runaways.length === 1
        ? `The rule ${names} kept running without end, so Radar stopped it.`
        : `The rules ${names} kept setting each other off, so Radar stopped them.`;
    for (const { id } of runaways) await stopRule(tx, id, text, byRadar(cause));
    await tell(tx, `${text} Your mail and your other rules go on as before.`, null, byRadar(cause));
  }

  /** A rule can also run away slowly, by waking itself again and again. */
  private restless(state: State, { firings }: Outcome, now: Instant): Entry[] {
    if (state.pace.from < later(now, -HOUR)) state.pace = { from: now, runs: {} };
    const fired = [...new Set(firings.map(({ entry }) => entry))];
    for (const { id } of fired) state.pace.runs[id] = (state.pace.runs[id] ?? 0) + 1;
    const suspects = fired.filter(({ id }) => (state.pace.runs[id] ?? 0) > MOST_RUNS_AN_HOUR);
    for (const { id } of suspects) delete state.pace.runs[id];
    return toBlame(suspects);
  }

  /** Runs the rules and does what they say. It gives the ids of the tasks that they decided on, or nothing if none fired. */
  async run(
    tx: Transaction,
    scene: Scene,
    occasions: Occasion[],
    cause: Cause,
    order: Partial<Order> = {},
  ): Promise<Set<string> | undefined> {
    const { book, facts } = this;
    const state = { ...(book.remembers ? await tx.memory.get(STATE) : STATE.initial) };
    const takes = takesFor(occasions, facts.mail.get(scene.mailId ?? ''));
    const outcome = runRules(book, new Stage(facts, scene, tx.now), state.memory, { takes, ...order });
    const hands = new Hands(tx, facts, scene);
    await hands.carryOut(outcome.firings, cause);
    const restless = occasions.length === 0 ? this.restless(state, outcome, tx.now) : [];
    await this.stop(tx, [...outcome.runaways, ...restless], cause);
    const decided = outcome.firings.length > 0 ? hands.decided : undefined;
    if (!book.remembers) return decided;

    const isBacklog = facts.mail.get(scene.mailId ?? '')?.backlog;
    for (const question of isBacklog ? [] : outcome.questions)
      await this.askFor(tx, state, { ...question, taskId: scene.task?.id, mailId: scene.mailId, occasions }, cause);
    await tx.memory.set(STATE, { ...state, memory: trimmed(outcome.memory, book) });
    if (outcome.wakeAt)
      await tx.work.add({
        key: 'rules:wake',
        job: { kind: 'rules', occasion: 'standing' },
        runAt: toInstant(outcome.wakeAt),
      });
    return decided;
  }
}
