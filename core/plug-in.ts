// `radar-assistant`: all that a plug-in can import. What is exported here, we keep.

import type { z } from 'zod';
import type { Mail } from './mail.ts';
import type { Identity } from './person.ts';
import type { BodyPart } from './reading.ts';
import type { Specialist } from './specialist.ts';
import type { Contents, Proposal } from './task.ts';

export { z } from 'zod';
export type { Action, OutgoingMail, Plan } from './action.ts';
export type { Capability } from './capabilities.ts';
export type { Expectation } from './expectation.ts';
export type { Mail } from './mail.ts';
export type { BodyPart, Sentence } from './reading.ts';
export type { Effect, Outcome, SpecialistContext, TaskOf, Trigger } from './specialist.ts';
export type { Proposal, Task } from './task.ts';
export type { Instant } from './time/instant.ts';

/** A message, with all that Radar's own extractors made of it: sentences, acts, times and proposals. */
export interface MailToRead<OwnSettings = Contents> {
  mail: Mail;
  /** The whole visible body. It is empty once Radar no longer keeps it. */
  body: BodyPart[];
  me: Identity;
  ownSettings: OwnSettings;
}

export interface FoundTask
  extends Pick<Proposal, 'type' | 'description' | 'confidence'>,
    Partial<Pick<Proposal, 'due' | 'originator' | 'evidence' | 'assumed' | 'contents'>> {
  /** The index in `mail.proposals` of the same ask, which this is a better reading of. */
  replaces?: number;
}

export interface PlugIn<Own extends Contents = Contents, OwnSettings = Contents> {
  /** What each user fills in before its first use. A field is shown if it has a `title` in `.meta()`. */
  settings?: z.ZodType<OwnSettings>;
  /** Finds tasks in mail. Like a turn, it may be run again after a crash. */
  extract?(read: MailToRead<OwnSettings>): FoundTask[] | Promise<FoundTask[]>;
  /** Its name and title are those in package.json. */
  specialist?: Omit<Specialist<Own, OwnSettings>, 'name' | 'title' | 'about'>;
}

/**
 * A plug-in's default export.
 *
 *     export default definePlugIn({
 *       specialist: {
 *         taskTypes: ['errand'],
 *         contents: z.object({}),
 *         recipe: [{ step: 'note', gloss: 'Note it' }],
 *         run: async () => ({ progress: 'Noted', step: 'note' }),
 *       },
 *     });
 */
export const definePlugIn = <Own extends Contents = Contents, OwnSettings = Contents>(
  plugIn: PlugIn<Own, OwnSettings>,
): PlugIn<Own, OwnSettings> => plugIn;
