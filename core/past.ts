import type { Action } from './action.ts';
import type { Briefing } from './briefing.ts';
import type { Question } from './dialog.ts';
import type { LogEvent } from './event.ts';
import type { Mail } from './mail.ts';
import type { Task } from './task.ts';
import type { Instant } from './time/instant.ts';

/** Something that went out through the gate. */
export interface Deed {
  at: Instant;
  taskId: string | null;
  action: Action;
}

/** A specialist's queries on what has happened, beyond its own task. */
export interface Past {
  /** The latest first. Dismissed and retired ones are not among them. */
  closedTasks(since: Instant): Promise<Task[]>;
  /** A task's events, oldest first. */
  history(taskId: string): Promise<LogEvent[]>;
  /** The thread that a mail is in, oldest first, and all of its tasks. */
  conversation(mailId: string): Promise<{ mail: Mail[]; tasks: Task[] }>;
  /** The newest first, and 2,000 at most. */
  mailSince(since: Instant): Promise<Mail[]>;
  /** The open ones, oldest first, whether or not they have been put to the user. */
  questions(): Promise<Question[]>;
  deeds(since: Instant): Promise<Deed[]>;
  /** The last 30 days', newest first. */
  briefings(): Promise<Briefing[]>;
  /** Less the lines whose tasks have been dismissed since. */
  briefing(id: string): Promise<Briefing | undefined>;
}
