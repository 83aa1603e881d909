import type { Specialist } from '../../core/specialist.ts';
import { type AskContents, askContentsSchema } from '../../core/task-contents.ts';

/** Holds what was asked or promised until it is done. */
export const followUp: Specialist<AskContents> = {
  name: 'follow-up',
  taskTypes: ['request', 'commitment', 'waiting'],
  contents: askContentsSchema,
  recipe: [{ step: 'hold', gloss: 'Keep it on the list until it is done' }],

  async run(task, trigger, { now }) {
    if (task.state === 'CREATED' || trigger.kind === 'mail') return {};
    if (task.due && task.due <= now) return { progress: 'Overdue' };
    return {
      progress: task.type === 'waiting' ? 'Waiting for an answer' : 'On your list',
      effects: [task.due ? { kind: 'wake', key: 'due', at: task.due } : { kind: 'withdraw', key: 'due' }],
    };
  },
};
