import type { z } from 'zod';
import type { Action, Plan } from './action.ts';
import type { Briefing } from './briefing.ts';
import type { Availability, CalendarEntry } from './calendar.ts';
import type { Choice } from './dialog.ts';
import type { LogEvent } from './event.ts';
import type { Expectation, Fulfilment, Remedy } from './expectation.ts';
import type { Fact, Knowledge } from './knowledge.ts';
import type { Mail } from './mail.ts';
import type { Past } from './past.ts';
import type { Identity } from './person.ts';
import type { Solution, Timetable } from './ports/solver.ts';
import type { BodyPart, Room } from './reading.ts';
import type { Register } from './register.ts';
import type { Settings } from './settings.ts';
import type { Contents, Proposal, Task } from './task.ts';
import type { Instant } from './time/instant.ts';
import type { Span } from './time/spans.ts';

/** What just happened. A `key` is the one that the specialist gave to the effect that this answers. */
export type Trigger =
  /** The task was confirmed, corrected or reopened, so this can come more than once. */
  | { kind: 'started'; byUser?: boolean }
  /** Its thread has new mail. This, `event` and `woken` also come before the task is confirmed and while it is left to the user, when nothing outward can be done. */
  | { kind: 'mail' }
  | { kind: 'answered'; key: string; choice: string }
  | { kind: 'woken'; key: string }
  /** What it expected has failed, and this is the remedy to try, with those people. */
  | { kind: 'overdue'; key: string; remedy: Remedy; who: string[] }
  /** Its plan has ended. The plan says how, and holds the actions as the user edited them. */
  | { kind: 'acted'; key: string; plan: Plan }
  /** A colleague's Radar has answered. */
  | { kind: 'peer'; key: string; answer: Contents }
  /** One of its subtasks has closed, and here it is as it ended. */
  | { kind: 'subtask-ended'; subtask: Task }
  /** The user has asked the task, or the watch, for something. A `Refusal` that a watch throws is shown to them. */
  | { kind: 'requested'; request: Contents }
  /** An event of a type that it asked to hear of. */
  | { kind: 'event'; event: LogEvent };

export type PeerTask = Pick<Proposal, 'type' | 'description' | 'contents'> & Partial<Pick<Proposal, 'due'>>;

/** What a specialist wants done. Effects commit together with the task's new contents. */
export type Effect =
  /** Replaces the task's open question of the same key. */
  | { kind: 'ask'; key: string; text: string; choices: Choice[] }
  /** Replaces the task's timer of the same key. */
  | { kind: 'wake'; key: string; at: Instant }
  | ({ kind: 'expect' } & Expectation)
  | ({ kind: 'met' } & Fulfilment)
  /**
   * Hands actions to the gate, in place of an unfinished plan of the same key. After `expires` they are stale.
   * Closing the task drops them, so finish only once `acted` has come.
   */
  | ({ kind: 'act'; key: string; actions: Action[]; expires?: Instant } & Pick<Plan, 'once' | 'askBecause' | 'summary'>)
  /**
   * Gives a task to the Radar of a colleague who uses this server. With `inPerson` it is for the colleague to answer:
   * the mail that this task has sent belongs to their task too, which is cancelled if this one closes first.
   */
  | { kind: 'ask-peer'; key: string; email: string; task: PeerTask; inPerson?: boolean }
  /** Answers the Radar that this task came from. Nothing else of the task goes back. */
  | { kind: 'answer-peer'; answer: Contents }
  /** Adds to the shared knowledge, where the user can read it and remove it. */
  | { kind: 'learn'; fact: Omit<Fact, 'source' | 'at'> }
  /** Keeps a value for this user, beyond the task. `recall` gives it back. */
  | { kind: 'remember'; key: string; value: unknown }
  /** Drops the question, timer, expectation or unfinished plan of that key. */
  | { kind: 'withdraw'; key: string }
  /** An `urgent` notice does not wait for a good moment. */
  | { kind: 'tell'; text: string; urgent?: boolean }
  /** Puts a briefing where the user reads them, in place of the one with its id. */
  | { kind: 'brief'; briefing: Briefing }
  /** A mail's proposal, by its index, is this same task and makes no other. */
  | { kind: 'absorb'; mailId: string; proposal: number }
  /** Starts a task: from a task's turn, as its subtask. */
  | {
      kind: 'start';
      task: Pick<Proposal, 'type' | 'description' | 'contents'> & Partial<Proposal & Pick<Task, 'sourceId'>>;
    }
  /** `mailId` is the mail that settled it. A `retired` task only grew old, and is listed apart. */
  | { kind: 'finish'; state: 'COMPLETED' | 'CANCELLED' | 'FAILED'; reason: string; mailId?: string; retired?: boolean };

/** Fields that the user typed keep their values, whatever stands here. */
export interface Outcome<Own extends Contents = Contents>
  extends Partial<Pick<Task, 'progress' | 'due' | 'description' | 'type' | 'originator' | 'chased'>> {
  contents?: Own;
  /** The step of the recipe that the task is now at, and how many options are left. */
  step?: string;
  options?: number;
  effects?: Effect[];
}

/** Read-only queries on the user's world. */
export interface SpecialistContext<OwnSettings = Contents> extends Past {
  now: Instant;
  /** How far the mailbox reaches: now, or for an imported export the time of its newest mail. Ages count from here. */
  asOf: Instant;
  me: Identity;
  settings: Settings;
  /** What the user has set for this plug-in. */
  ownSettings: OwnSettings;
  /** The mail of the task's thread, oldest first. */
  thread(): Promise<Mail[]>;
  /** Every task that came from that thread, closed ones too. */
  threadTasks(): Promise<Task[]>;
  /** For a subtask, or a task that came from no mail: the mail that Radar wrote for it and all that followed, oldest first. */
  correspondence(): Promise<Mail[]>;
  /** The task's subtasks, closed ones too, oldest first. */
  subtasks(): Promise<Task[]>;
  /** A mail's body, cut into its author's words, quotes and the rest. Empty once Radar no longer keeps it. */
  parts(mailId: string): Promise<BodyPart[]>;
  /** In priority order. */
  openTasks(): Promise<Task[]>;
  mail(id: string): Promise<Mail | undefined>;
  /** The task's plans, oldest first. */
  plans(): Promise<Plan[]>;
  recall(key: string): Promise<unknown>;
  knowledge: Knowledge;
  /** The mailbox lets Radar send, and not only leave drafts. */
  canSend: boolean;
  /** The organisation's mail domains. Everyone else is an outsider. */
  domains: readonly string[];
  isOutsider(email: string): boolean;
  usesRadar(email: string): Promise<boolean>;
  /** The user's own calendar, or null when Radar cannot see it. */
  calendar(span: Span): Promise<CalendarEntry[] | null>;
  entry(id: string): Promise<CalendarEntry | null>;
  freeBusy(emails: string[], span: Span): Promise<Availability[]>;
  rooms(): Promise<Room[]>;
  /** Gives sessions rooms and times with the least upheaval. It can take up to half a minute. */
  solve(timetable: Timetable): Promise<Solution>;
  /** The user's registers, as their files stand now. The `update-record` action changes them. */
  registers(): Promise<Register[]>;
}

export type TaskOf<Own extends Contents> = Omit<Task, 'contents'> & { contents: Own };

/**
 * Carries out tasks of some types. It holds nothing in memory and changes nothing itself: a turn can be
 * run again after a crash, so all that it must remember goes in the contents.
 */
export interface Specialist<Own extends Contents = Contents, OwnSettings = Contents> {
  name: string;
  /** What users are shown beside its switch. */
  title?: string;
  about?: string;
  taskTypes: readonly string[];
  contents: z.ZodType<Own>;
  /** `upgrades[0]` turns contents of the first version, which extractors write, into those of the second, and so on. */
  upgrades?: readonly ((contents: Contents) => Contents)[];
  /** The steps by which it does a task, each with words for the user. A step is Radar's unless it says whose. */
  recipe: readonly { step: string; gloss: string; by?: 'user' | 'others' }[];
  /** The fields of the contents that hold what people have answered. Going back to an earlier point keeps these. */
  answers?: readonly string[];
  /** The contents for doing a finished task again. `shift` moves a time to the new occasion. */
  replay?(contents: Own, shift: (instant: Instant) => Instant): Contents;
  /** Its closed tasks still hear of mail and of answers. They can then change their contents, `absorb` and `tell`. */
  hearsWhenClosed?: boolean;
  /** The types of event that give each of its tasks a turn. */
  wakesOn?: readonly string[];
  /**
   * Turns without a task: `started` whenever the server starts, then for these events and for its own effects.
   * It does not hear of the old mail that a first import reads.
   */
  watch?: {
    events: readonly string[];
    run(trigger: Trigger, context: SpecialistContext<OwnSettings>): Promise<Effect[]>;
  };
  run(task: TaskOf<Own>, trigger: Trigger, context: SpecialistContext<OwnSettings>): Promise<Outcome<Own>>;
}
