import { z } from 'zod';
import type { Plan } from '../../core/action.ts';
import { REMEDIES } from '../../core/expectation.ts';
import type { Mail } from '../../core/mail.ts';
import { meetingTimesSchema } from '../../core/meeting-times.ts';
import type { Effect, SpecialistContext, TaskOf, Trigger } from '../../core/specialist.ts';
import { meetingContentsSchema, windowSchema } from '../../core/task-contents.ts';
import { instantSchema } from '../../core/time/instant.ts';
import { spanSchema } from '../../core/time/spans.ts';
import { fieldSchema } from './search/taste.ts';

const ids = z.array(z.string()).default([]);

/** What the mail said, and all that the specialist must remember between turns. */
export const meetingSchema = z.object({
  ...meetingContentsSchema.shape,
  ...meetingTimesSchema.shape,
  /** `offered` waits for an answer, `booked` for the room's, and `left` for the user to deal with it. */
  stage: z.enum(['planning', 'offered', 'booked', 'left']).default('planning'),
  /** The fields that the user can correct, as they last stood. */
  brief: z.string().optional(),
  /** The ids of the mail and the plans that have been taken into account. */
  heard: ids,
  /** The calendar entries with these people that were there from the start. */
  entriesBefore: z.array(z.string()).optional(),

  /** The times on the table, whether Radar or the user offered them. */
  offered: z.array(spanSchema).default([]),
  offeredByUser: z.boolean().optional(),
  /** The zone in which Radar wrote them. */
  offeredIn: z.string().optional(),
  /** Who has yet to answer them. Absent when the offer was only drafted. */
  awaited: z
    .object({ emails: ids, since: instantSchema, remindedAt: instantSchema.optional(), by: instantSchema.optional() })
    .optional(),
  /** From when each person's silence counts, if they are away or have written without choosing a time. */
  excused: z.record(z.string(), instantSchema).default({}),
  holds: ids,
  /** Radar's mails since anyone last answered, and in all. */
  unanswered: z.int().default(0),
  letters: z.int().default(0),
  /** Why new times are being offered. */
  again: z.enum(['declined', 'taken', 'silence']).optional(),
  /** The times that each person has said suit them, the latest speaker last. */
  suits: z.array(z.object({ email: z.string(), windows: z.array(windowSchema) })).optional(),
  /** Each colleague's Radar that was asked, and the free times that it gave. */
  peers: z.record(z.string(), z.union([z.array(spanSchema), z.enum(['awaited', 'silent'])])).default({}),
  peersAsked: z.object({ about: spanSchema, by: instantSchema }).optional(),

  /** The calendar entry to move or cancel, or the one that was booked; and its start when it was found. */
  entry: z.object({ id: z.string(), start: instantSchema, guessed: z.boolean().optional() }).optional(),
  /** The start and subject of the booking that is planned, by which other tasks know it once it stands. */
  booking: z.string().optional(),
  /** Only the room is to change. */
  roomOnly: z.boolean().optional(),
  roomAwaited: z.object({ by: instantSchema, saw: z.literal('refusal').optional() }).optional(),
  refusedRooms: ids,
  /** Those whom the user has said a first name does not mean. */
  refusedPeople: ids,
  /** The keys of the expectations that stand, and the remedies that have been called for and not yet tried. */
  expecting: ids,
  remedies: z.record(z.string(), z.enum(REMEDIES)).default({}),
  /** Minutes by which the user has let someone's working day be stretched. */
  stretched: z.record(z.string(), z.int()).default({}),
  /** Another meeting that the user chose to move out of the `wanted` time, and until when Radar waits for that. */
  makeWay: z.object({ id: z.string(), wanted: spanSchema, by: instantSchema.optional() }).optional(),
  /** Plans in a row that went stale. */
  setbacks: z.int().default(0),
  /** A suggested time went by before the user had approved it. */
  overtaken: z.boolean().optional(),
  /** How many times fitted at the last search. */
  fitting: z.int().optional(),
  /** A sample of the starts that were possible, to learn from the one that is taken. */
  considered: fieldSchema.optional(),
  /** The open question, and what each choice changes here. */
  question: z
    .object({ text: z.string(), labels: z.array(z.string()), changes: z.array(z.record(z.string(), z.unknown())) })
    .optional(),
});
export type Meeting = z.infer<typeof meetingSchema>;

/** The keys of the specialist's one plan, one question and its timers. */
export const KEYS = {
  plan: 'meeting',
  question: 'choice',
  answer: 'answer',
  lapse: 'lapse',
  peers: 'peers',
  room: 'room',
  way: 'way',
} as const;

/** The facts of one turn. */
export interface Turn {
  task: TaskOf<Meeting>;
  trigger: Trigger;
  context: SpecialistContext;
  /** The mail that the task came from, and the thread's mail after it. */
  source?: Mail;
  since: Mail[];
  /** The latest plan. */
  plan?: Plan;
}

/** What one step of a turn decides. With `rest`, no later step runs. */
export interface Decision {
  change?: Partial<Meeting>;
  effects?: Effect[];
  progress?: string;
  /** It is no meeting after all, but a task of this type. */
  type?: string;
  rest?: boolean;
}

export type Step = (meeting: Meeting, turn: Turn) => Promise<Decision | undefined> | Decision | undefined;

export const finish = (state: 'COMPLETED' | 'CANCELLED' | 'FAILED', reason: string, mailId?: string): Decision => ({
  effects: [{ kind: 'finish', state, reason, mailId }],
  rest: true,
});

export const withdraw = (...keys: string[]): Effect[] => keys.map((key) => ({ kind: 'withdraw', key }));

export const without = (remedies: Meeting['remedies'], key: string): Meeting['remedies'] =>
  Object.fromEntries(Object.entries(remedies).filter(([other]) => other !== key));

export interface Option {
  label: string;
  change: Partial<Meeting>;
}

export const LEAVE_IT: Option = { label: 'Leave it to me', change: { stage: 'left' } };

/** Asks the user to choose, unless this very question is open already. */
export function choose(meeting: Meeting, text: string, options: Option[]): Decision {
  // JSON drops what is undefined, so a field to clear is stored as null.
  const changes = options.map(({ change }) =>
    Object.fromEntries(Object.entries(change).map(([field, value]) => [field, value ?? null])),
  );
  const question = { text, labels: options.map(({ label }) => label), changes };
  if (JSON.stringify(question) === JSON.stringify(meeting.question)) return { rest: true };
  const choices = options.map(({ label }, index) => ({ id: String(index), label }));
  return {
    change: { question, suggestions: undefined, picture: undefined },
    effects: [...withdraw(KEYS.plan), { kind: 'ask', key: KEYS.question, text, choices }],
    progress: 'Waiting for you to choose',
    rest: true,
  };
}

export const isUnfinished = ({ state }: Plan): boolean => ['running', 'asking', 'waiting'].includes(state);

export const isDone = ({ state }: Plan['steps'][number]): boolean => state === 'done' || state === 'by-hand';

/** Everyone with an address, but the user. */
export const guestsOf = ({ attendees }: Meeting): string[] => [
  ...new Set(attendees.flatMap(({ email }) => email ?? [])),
];

export const withGuests = (
  attendees: Meeting['attendees'],
  guests: Meeting['attendees'] = [],
): Meeting['attendees'] => [
  ...attendees,
  ...guests.filter(({ email }) => !email || attendees.every((one) => one.email !== email)),
];
