import type { PeerTask, Trigger } from '../../core/specialist.ts';
import type { Contents } from '../../core/task.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Occasion } from '../rules/engine/book.ts';
import type { Waiting } from '../rules/session.ts';
import type { Line } from './cluster.ts';

/** Work that is stored until it has been done. `cause` is the event that called for it. */
export type Job =
  | { kind: 'resume'; clockWas?: Instant }
  | { kind: 'sync' }
  | { kind: 'sync-ahead' }
  | { kind: 'mail-came' }
  | { kind: 'drop-bodies' }
  | { kind: 'withhold'; offset: number }
  | { kind: 'retain' }
  | { kind: 'review-access' }
  | { kind: 'flag'; mailId: string; done: boolean }
  | { kind: 'mirror-label' }
  | { kind: 'mirror-todo' }
  | { kind: 'admit'; mailId: string; cause: number; again?: true }
  | { kind: 'turn'; taskId: string; trigger: Trigger; cause?: number }
  | { kind: 'watch'; specialist: string; trigger: Trigger; cause?: number }
  | { kind: 'reassign' }
  | { kind: 'extract'; plugIn: string; mailId: string; cause: number }
  | { kind: 'act'; planId: string }
  | { kind: 'review'; expectationId: string; cause?: number }
  | { kind: 'calendar' }
  | { kind: 'lapse-prompt'; promptId: string }
  | { kind: 'mail-deleted'; mailId: string }
  | { kind: 'directory' }
  | { kind: 'study' }
  | { kind: 'rank' }
  | {
      kind: 'ask-peer';
      taskId: string;
      email: string;
      key: string;
      task: PeerTask;
      inPerson?: boolean;
      cause: number;
    }
  | { kind: 'release-peer'; userId: string; peerTask: string }
  | { kind: 'answer-peer'; userId: string; askingTask: string; key: string; answer: Contents }
  | { kind: 'rules'; occasion: Occasion; taskId?: string; mailId?: string; ruleIds?: string[]; cause?: number }
  | { kind: 'rule-proposals' }
  | { kind: 'rule-answer'; waiting: Waiting; value?: string; cause: number }
  | { kind: 'rule-reminder'; text: string; taskId: string | null; cause?: number }
  | { kind: 'unsnooze'; taskId: string };

export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

/**
 * Due work runs in this order. Open tasks hear of a mail before it makes tasks of its own, so that a chaser
 * makes no second one; new mail never waits behind an import; and an import makes its tasks once all of it is read.
 */
export const LANES = ['tasks', 'mail', 'import', 'backlog'] as const;
export type Lane = (typeof LANES)[number];

export const lineOf = (lane: Lane): Line => (lane === 'tasks' || lane === 'mail' ? 'urgent' : 'backlog');
