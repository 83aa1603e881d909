import type { z } from 'zod';
import type { Choice } from './dialog.ts';
import type { Mail } from './mail.ts';
import type { Identity } from './person.ts';
import type { Settings } from './settings.ts';
import type { Contents, Proposal, Task } from './task.ts';
import type { Instant } from './time/instant.ts';

/** What just happened. A `key` is the one that the specialist gave to the effect that this answers. */
export type Trigger =
  /** The task was confirmed, corrected or reopened, so this can come more than once. */
  | { kind: 'started' }
  /** Its thread has new mail. This alone also comes before the task is confirmed, when nothing outward can be done. */
  | { kind: 'mail' }
  | { kind: 'answered'; key: string; choice: string }
  | { kind: 'woken'; key: string };

/** What a specialist wants done. Effects commit together with the task's new contents. */
export type Effect =
  /** Replaces the task's open question of the same key. */
  | { kind: 'ask'; key: string; text: string; choices: Choice[] }
  /** Replaces the task's timer of the same key. */
  | { kind: 'wake'; key: string; at: Instant }
  /** Drops the question or timer of that key. */
  | { kind: 'withdraw'; key: string }
  | { kind: 'tell'; text: string }
  /** A mail's proposal, by its index, is this same task and makes no other. */
  | { kind: 'absorb'; mailId: string; proposal: number }
  /** Starts a subtask. */
  | { kind: 'start'; task: Pick<Proposal, 'type' | 'description' | 'contents'> & Partial<Proposal> }
  /** `mailId` is the mail that settled it. */
  | { kind: 'finish'; state: 'COMPLETED' | 'CANCELLED' | 'FAILED'; reason: string; mailId?: string };

/** Fields that the user typed keep their values, whatever stands here. */
export interface Outcome<Own extends Contents = Contents>
  extends Partial<Pick<Task, 'progress' | 'due' | 'description' | 'type' | 'originator'>> {
  contents?: Own;
  effects?: Effect[];
}

/** Read-only queries on the user's world. */
export interface SpecialistContext {
  now: Instant;
  me: Identity;
  settings: Settings;
  /** The mail of the task's thread, oldest first. */
  thread(): Promise<Mail[]>;
  /** Every task that came from that thread, closed ones too. */
  threadTasks(): Promise<Task[]>;
}

export type TaskOf<Own extends Contents> = Omit<Task, 'contents'> & { contents: Own };

/**
 * Carries out tasks of some types. It holds nothing in memory and changes nothing itself: a turn can be
 * run again after a crash, so all that it must remember goes in the contents.
 */
export interface Specialist<Own extends Contents = Contents> {
  name: string;
  taskTypes: readonly string[];
  contents: z.ZodType<Own>;
  /** `upgrades[0]` turns contents of the first version, which extractors write, into those of the second, and so on. */
  upgrades?: readonly ((contents: Contents) => Contents)[];
  /** The steps by which it does a task, each with words for the user. */
  recipe: readonly { step: string; gloss: string }[];
  run(task: TaskOf<Own>, trigger: Trigger, context: SpecialistContext): Promise<Outcome<Own>>;
}
