import { z } from 'zod';
import { REMEDIES } from '../../core/expectation.ts';
import type { Mail } from '../../core/mail.ts';
import type { Effect, Outcome, SpecialistContext, TaskOf, Trigger } from '../../core/specialist.ts';
import { askContentsSchema } from '../../core/task-contents.ts';
import { instantSchema } from '../../core/time/instant.ts';

const list = z.array(z.string()).default([]);

/** What the mail said, and all that the specialist must remember between turns. */
export const followedSchema = askContentsSchema.extend({
  /** The ids of the mail that has been taken into account. A reopened task is not closed by it again. */
  heard: list,
  /** When the user last did anything to it. */
  touchedAt: instantSchema.optional(),
  /** The latest news of it, in the user's words. */
  news: z.string().optional(),
  chased: z.int().default(0),
  /** Of those who were asked: who has answered, whose mail bounced, and who is away until when. */
  answered: list,
  bounced: list,
  away: z.record(z.string(), instantSchema).default({}),
  /** Their absences, in the user's words. */
  absences: z.record(z.string(), z.string()).default({}),
  /** When the other side last wrote, or the ask was made. The user's mail since then is unanswered. */
  lastHeardAt: instantSchema.optional(),
  /** Who is late, with the remedy that Radar has chosen. It holds for as long as the `state` of the wait is the same. */
  late: z.record(z.string(), z.object({ remedy: z.enum(REMEDIES), state: z.string() })).default({}),
  /** The reminder in hand: the number of unanswered mails before it, and whom it is still to reach. */
  nudge: z.object({ after: z.int(), to: list, draftId: z.string().optional() }).optional(),
  /** The user has said how many unanswered mails to put up with. */
  patience: z.int().optional(),
  /** How it would close, if the user says that the mail settled it. */
  unsure: z.object({ state: z.enum(['COMPLETED', 'CANCELLED']), reason: z.string(), mailId: z.string() }).optional(),
  /** The time that was set aside for it. */
  blocked: z.object({ minutes: z.int(), start: instantSchema.optional(), entryId: z.string().optional() }).optional(),
});
export type Followed = z.infer<typeof followedSchema>;

export const KEYS = {
  unsure: 'unsure',
  answer: 'answer',
  nudge: 'nudge',
  send: 'send-nudge',
  silence: 'silence',
  block: 'block',
  due: 'due',
  retire: 'retire',
} as const;

/** The task as one turn has changed it so far, and the effects decided so far. */
export interface Turn {
  task: TaskOf<Followed>;
  trigger: Trigger;
  context: SpecialistContext;
  /** Its own mail and all after it in the thread. */
  mail: Mail[];
  effects: Effect[];
}

export const outcomeOf = ({
  task: { contents, type, originator, description, due, progress },
  effects,
}: Turn): Outcome<Followed> => ({
  contents,
  type,
  originator,
  description,
  due,
  progress,
  chased: contents.chased || undefined,
  effects,
});

export const isFinished = ({ effects }: Turn): boolean => effects.some(({ kind }) => kind === 'finish');

/** Those whom a `waiting` task still waits for. */
export function awaited({ originator, contents: { asked, answered, bounced } }: TaskOf<Followed>): string[] {
  return (asked?.length ? asked : [originator]).filter(
    (email) => !answered.includes(email) && !bounced.includes(email),
  );
}
