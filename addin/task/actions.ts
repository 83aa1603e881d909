import type { Correction } from '../../core/api/tasks.ts';
import type { Task } from '../../core/task.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Api } from '../api/client.ts';
import { useCommand } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { useToast } from '../shell/toast.tsx';

/** Told as soon as the user answers, so that a queue can move on without waiting for the server. */
export type AnswerListener = (answer: string, worked: Promise<boolean>) => void;

export interface TaskActions {
  busy: boolean;
  confirm(changes?: Correction): Promise<boolean>;
  correct(changes: Correction): Promise<boolean>;
  dismiss(): Promise<boolean>;
  done(): Promise<boolean>;
  reopen(): Promise<boolean>;
  takeOver(): Promise<boolean>;
  handBack(): Promise<boolean>;
  snooze(until: Instant | null): Promise<boolean>;
  pin(pinned: boolean): Promise<boolean>;
}

type Step = (api: Api, task: Task) => Promise<Task>;

const confirming =
  (changes?: Correction): Step =>
  (api, { id, version }) =>
    api('POST /tasks/:id/confirm', { id, body: { version, changes } });

const snoozing =
  (until: Instant | null): Step =>
  (api, { id, version }) =>
    api('POST /tasks/:id/snooze', { id, body: { version, until } });

const moving =
  (verb: 'dismiss' | 'done' | 'reopen' | 'take-over' | 'hand-back'): Step =>
  (api, { id, version }) =>
    api(`POST /tasks/:id/${verb}`, { id, body: { version } });

export function useTaskActions(task: Task, onAnswer?: AnswerListener): TaskActions {
  const { busy, run } = useCommand();
  const { time } = useSession();
  const toast = useToast();
  const { id, version } = task;

  function answer(text: string, step: Step, inverse?: Step): Promise<boolean> {
    const undo = inverse && (() => run(async (api) => inverse(api, await api('GET /tasks/:id', { id }))));
    const worked = run(async (api) => {
      await step(api, task);
      // Whoever listens shows the answer, and the way back, in their own manner.
      if (!onAnswer) toast({ text, undo });
    });
    onAnswer?.(text, worked);
    return worked;
  }

  return {
    busy,
    confirm: (changes) => answer('Confirmed', confirming(changes)),
    correct: (changes) => run((api) => api('PATCH /tasks/:id', { id, body: { version, changes } })),
    pin: (pinned) => run((api) => api('POST /tasks/:id/pin', { id, body: { version, pinned } })),
    dismiss: () => answer('Dismissed', moving('dismiss'), moving('reopen')),
    done: () => answer('Done', moving('done'), moving('reopen')),
    reopen: () => answer('Reopened', moving('reopen')),
    takeOver: () => answer('Left to you', moving('take-over'), moving('hand-back')),
    handBack: () => answer('Radar carries on', moving('hand-back')),
    snooze: (until) =>
      until
        ? answer(`Snoozed: ${time.moment(until)}`, snoozing(until), snoozing(null))
        : answer('Back on your list', snoozing(null)),
  };
}
