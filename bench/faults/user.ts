import type { Action } from '../../core/action.ts';
import type { PlanView } from '../../core/api/actions.ts';
import type { Task } from '../../core/task.ts';
import type { Random } from '../random.ts';
import { type Errand, wordIn } from './errands.ts';
import { type Server, Unanswered } from './server.ts';

export const OWN_WORDS = 'P.S. I added this line myself.';

/** What the user has done, and what Radar said that it had stored. */
export class Ledger {
  /** `word kind` for each action that she has approved, whether or not the answer reached her. */
  readonly leave = new Set<string>();
  readonly added = new Set<string>();
  readonly confirmed = new Set<string>();
  readonly closed = new Map<string, Task['state']>();
  /** By task: the description that was last acknowledged, and any that she has tried since. */
  readonly descriptions = new Map<string, string[]>();
  readonly approved = new Set<string>();
  readonly refused = new Set<string>();
  /** The errands whose mail she rewrote. */
  readonly rewritten = new Set<string>();
  acknowledged = 0;
}

export const wordOf = (task: Task): string => wordIn(task.description, task.originator);

const rewrite = (action: Action): Action =>
  action.do === 'send' && !action.mail.text.includes(OWN_WORDS)
    ? { ...action, mail: { ...action.mail, text: `${action.mail.text}\n${OWN_WORDS}` } }
    : action;

/** She works through the API. She trusts Radar: unless it warns her, she approves a second time what it asks twice. */
export class User {
  readonly ledger = new Ledger();
  /** Whether she also edits tasks that are under way. */
  meddles = true;
  private readonly typed = new Set<string>();
  private readonly unsure = new Set<string>();
  private edits = 0;

  constructor(
    private readonly server: Server,
    private readonly errands: Errand[],
    private readonly random: Random,
    private readonly isInSentItems: (word: string) => boolean,
  ) {}

  /** Looks at her list once and deals with what she finds. False if there was nothing to do. */
  async round(): Promise<boolean> {
    const before = this.ledger.acknowledged;
    const { tasks } = await this.server.call('GET /tasks', { query: 'show=open&limit=500' });
    const { plans } = await this.server.call('GET /plans');
    const moves = [
      ...plans.filter(({ state }) => state === 'asking').map((plan) => () => this.decide(plan, tasks)),
      ...tasks.map((task) => () => this.tend(task, plans)),
      ...this.errands.filter(({ typed, word }) => typed && !this.typed.has(word)).map((one) => () => this.type(one)),
    ];
    const failures = (await Promise.allSettled(moves.map((move) => move()))).filter((one) => one.status === 'rejected');
    for (const { reason } of failures) if (!(reason instanceof Unanswered)) throw reason;
    return failures.length > 0 || this.ledger.acknowledged > before;
  }

  private async type({ word, typed }: Errand): Promise<void> {
    const isThere =
      this.unsure.has(word) && (await this.server.call('GET /tasks', { query: `show=all&search=${word}` })).total > 0;
    this.unsure.add(word);
    if (!isThere) this.note(this.ledger.added, (await this.server.call('POST /tasks', { body: typed })).id);
    this.typed.add(word);
  }

  private async decide({ id, taskId, steps, reason }: PlanView, tasks: Task[]): Promise<void> {
    const task = tasks.find((one) => one.id === taskId);
    const errand = task && this.errands.find(({ word }) => word === wordOf(task));
    if (!errand) return;
    if (errand.refuses || (reason?.includes('cannot tell') && this.isInSentItems(errand.word))) {
      await this.server.call('POST /plans/:id/refuse', { id });
      return this.note(this.ledger.refused, id);
    }
    const edits = errand.kind === 'offer' && steps.every(({ state, ref }) => state === 'pending' && !ref);
    for (const { action } of steps) this.ledger.leave.add(`${errand.word} ${action.do}`);
    const body = edits ? { actions: steps.map(({ action }) => rewrite(action)) } : {};
    await this.server.call('POST /plans/:id/approve', { id, body });
    if (edits) this.ledger.rewritten.add(errand.word);
    this.note(this.ledger.approved, id);
  }

  private async tend(task: Task, plans: PlanView[]): Promise<void> {
    const { id, version, type, state, contents } = task;
    const { random, ledger } = this;
    if (state === 'CREATED') {
      if (type === 'request' && random.chance(0.2)) return this.close(task, 'dismiss');
      await this.server.call('POST /tasks/:id/confirm', { id, body: { version } });
      return this.note(ledger.confirmed, id);
    }
    const isOver = ['offered', 'left'].includes(String(contents.stage)) && !plans.some((plan) => plan.taskId === id);
    if (isOver || (type === 'request' && this.meddles && random.chance(0.1))) return this.close(task, 'done');
    if (!this.meddles || !random.chance(0.06)) return;

    const description = `Item ${wordOf(task)}, edit ${++this.edits}`;
    ledger.descriptions.get(id)?.push(description);
    await this.server.call('PATCH /tasks/:id', { id, body: { version, changes: { description } } });
    ledger.descriptions.set(id, [description]);
    ledger.acknowledged += 1;
  }

  private async close({ id, version }: Task, how: 'dismiss' | 'done'): Promise<void> {
    await this.server.call(`POST /tasks/:id/${how}`, { id, body: { version } });
    this.ledger.closed.set(id, how === 'done' ? 'COMPLETED' : 'DELETED');
    this.ledger.acknowledged += 1;
  }

  private note(list: Set<string>, id: string): void {
    list.add(id);
    this.ledger.acknowledged += 1;
  }
}
