import type { Effect } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import { ask, tell, withdraw } from '../dialog/dialog.ts';
import type { Transaction, Why } from '../space.ts';
import { makeReady, queueTurn, turnKey } from './dispatch.ts';
import { addSubtask, changeTask, taskById } from './manager.ts';
import { absorb } from './origins.ts';

type EffectOf<Kind extends Effect['kind']> = Extract<Effect, { kind: Kind }>;
type Apply<Kind extends Effect['kind']> = (
  tx: Transaction,
  task: Task,
  effect: EffectOf<Kind>,
  why: Why,
) => Promise<unknown>;

const APPLY: { [Kind in Effect['kind']]: Apply<Kind> } = {
  ask: (tx, task, { key, text, choices }, why) => ask(tx, { kind: 'choose', taskId: task.id, key, text, choices }, why),
  tell: (tx, task, { text }, why) => tell(tx, text, task.id, why),
  wake: (tx, task, { key, at }, why) => queueTurn(tx, task, { kind: 'woken', key }, why, at),
  withdraw: async (tx, task, { key }, why) => {
    await withdraw(tx, task.id, why, (question) => question.key === key);
    await tx.work.drop(turnKey(task, { kind: 'woken', key }));
  },
  absorb: (tx, task, { mailId, proposal }, why) => absorb(tx, task, mailId, proposal, why),
  start: async (tx, parent, { task }, why) => {
    const defaults = {
      confidence: parent.confidence,
      due: null,
      originator: parent.originator,
      evidence: [],
      assumed: [],
    };
    await makeReady(tx, await addSubtask(tx, parent, { ...defaults, ...task }, why), why);
  },
  finish: (tx, task, { state, reason, mailId }, { actor, cause }) =>
    changeTask(tx, task, { state, progress: reason }, { actor, cause: { ...cause, message: mailId } }),
};

/** Before the user has confirmed a task, mail may settle it or join it, and nothing else happens. */
const BEFORE_CONFIRMATION: Effect['kind'][] = ['absorb', 'finish'];

const apply = <Kind extends Effect['kind']>(kind: Kind): Apply<Kind> => APPLY[kind];

export async function applyEffects(tx: Transaction, { id, state }: Task, effects: Effect[], why: Why): Promise<void> {
  for (const effect of effects) {
    if (state === 'CREATED' && !BEFORE_CONFIRMATION.includes(effect.kind)) continue;
    await apply(effect.kind)(tx, await taskById(tx, id), effect, why);
  }
}
