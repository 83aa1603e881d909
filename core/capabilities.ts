import { z } from 'zod';

/** What a plug-in can ask for, in the words that the admin and each user agree to. */
export const CAPABILITIES = {
  'new-mail': 'Read each message as it arrives, and propose tasks of any type',
  thread: 'Read the conversations that its own tasks came from',
  mailbox: 'Read any of your mail that Radar has kept',
  tasks: 'Read all of your tasks, questions, briefings and history',
  calendar: 'Read your calendar',
  'free-busy': 'See rooms, and when people are free',
  people: 'Look up people, and what Radar knows of them',
  registers: 'Read your registers',
  learn: 'Add to what Radar knows',
  'start-tasks': 'Start tasks, which other specialists may carry out',
  peers: 'Give tasks to its own copy in a colleague’s Radar, and answer them',
  brief: 'Write briefings',
  draft: 'Write drafts',
  send: 'Send mail',
  hold: 'Hold time in your calendar',
  book: 'Book meetings',
  move: 'Move meetings',
  cancel: 'Cancel meetings',
  respond: 'Answer invitations',
  'update-record': 'Change records in your registers',
} as const;
export type Capability = keyof typeof CAPABILITIES;

export const capabilitySchema = z.enum(Object.keys(CAPABILITIES) as Capability[]);

export const beyond = (wanted: readonly Capability[], agreed: readonly Capability[]): Capability[] =>
  wanted.filter((capability) => !agreed.includes(capability));
