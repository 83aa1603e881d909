import type { Effect } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { isOnlyWatched, isOpen } from '../../core/task-states.ts';
import { dropPlans, submit } from '../actions/gate.ts';
import { shelve } from '../briefings/shelf.ts';
import { ask, tell, withdraw } from '../dialog/dialog.ts';
import { expect, meet, stopExpecting } from '../expectations/declare.ts';
import { learn } from '../knowledge/learn.ts';
import { answerPeer, askPeer } from '../peers/peers.ts';
import type { Transaction, Why } from '../space.ts';
import { memoryOf } from './context.ts';
import { type Caller, makeReady, queueTurn, turnKey } from './dispatch.ts';
import { addSubtask, changeTask, createTask, taskById } from './manager.ts';
import { absorb } from './origins.ts';

type Author = Caller & { specialist: string };
type EffectOf<Kind extends Effect['kind']> = Extract<Effect, { kind: Kind }>;
type Apply<Kind extends Effect['kind']> = (
  tx: Transaction,
  author: Author,
  effect: EffectOf<Kind>,
  why: Why,
) => Promise<unknown>;

const APPLY: { [Kind in Effect['kind']]: Apply<Kind> } = {
  act: (tx, author, { kind, ...plan }, why) => submit(tx, { ...author, ...plan }, why),
  'ask-peer': async (tx, { taskId }, request, why) => askPeer(tx, (await taskById(tx, taskId)).id, request, why),
  'answer-peer': async (tx, { taskId }, { answer }, why) =>
    answerPeer(tx, (await taskById(tx, taskId)).id, answer, why),
  brief: (tx, _, { briefing }, why) => shelve(tx, briefing, why),
  learn: (tx, _, { fact }, why) => learn(tx, fact, why),
  ask: (tx, author, { key, text, choices }, why) => ask(tx, { kind: 'choose', ...author, key, text, choices }, why),
  tell: (tx, { taskId }, { text, urgent }, why) => tell(tx, text, taskId, why, urgent),
  wake: (tx, author, { key, at }, why) => queueTurn(tx, author, { kind: 'woken', key }, why, at),
  expect: (tx, author, { kind, ...expectation }, why) => expect(tx, author, expectation, why),
  met: (tx, author, news, why) => meet(tx, author, news, why),
  remember: (tx, { specialist }, { key, value }) => tx.memory.set(memoryOf(specialist, key), value ?? null),
  withdraw: async (tx, author, { key }, why) => {
    const isMeant = (other: { key: string; specialist?: string | null }): boolean =>
      other.key === key && other.specialist === author.specialist;
    await withdraw(tx, author.taskId, why, isMeant);
    await dropPlans(tx, author.taskId, why, isMeant);
    await stopExpecting(tx, author, key);
    await tx.work.drop(turnKey(author, { kind: 'woken', key }));
  },
  absorb: async (tx, { taskId }, { mailId, proposal }, why) =>
    absorb(tx, await taskById(tx, taskId), mailId, proposal, why),
  start: async (tx, { taskId }, { task }, why) => {
    const parent = taskId === null ? undefined : await taskById(tx, taskId);
    const proposal = {
      confidence: 1,
      due: null,
      originator: parent?.originator ?? tx.user.email,
      evidence: [],
      assumed: [],
      ...task,
    };
    await makeReady(tx, await (parent ? addSubtask(tx, parent, proposal, why) : createTask(tx, proposal, why)), why);
  },
  finish: async (tx, { taskId }, { state, reason, mailId, retired }, { actor, cause }) =>
    changeTask(
      tx,
      await taskById(tx, taskId),
      { state, progress: reason, retired },
      { actor, cause: { ...cause, message: mailId } },
    ),
};

/** Before the user has confirmed a task, mail or time may settle it, and nothing reaches the user or anyone else. */
const BEFORE_CONFIRMATION: Effect['kind'][] = ['absorb', 'finish', 'wake', 'learn', 'met'];

const AFTER_CLOSING: Effect['kind'][] = ['absorb', 'tell'];

export function allowedIn({ state }: Task, effects: Effect[]): Effect[] {
  if (!isOpen(state)) return effects.filter(({ kind }) => AFTER_CLOSING.includes(kind));
  return isOnlyWatched(state) ? effects.filter(({ kind }) => BEFORE_CONFIRMATION.includes(kind)) : effects;
}

const apply = <Kind extends Effect['kind']>(kind: Kind): Apply<Kind> => APPLY[kind];

export async function applyEffects(tx: Transaction, author: Author, effects: Effect[], why: Why): Promise<void> {
  for (const effect of effects) await apply(effect.kind)(tx, author, effect, why);
}
