import { REFUSE } from '../../../core/dialog.ts';
import { isOwn } from '../../../core/mail.ts';
import { later, MINUTE } from '../../../core/time/instant.ts';
import { type Decision, KEYS, LEAVE_IT, type Meeting, meetingSchema, type Step, type Turn } from '../meeting.ts';

export const briefOf = ({ minutes, attendees, windows, picked }: Meeting): string =>
  JSON.stringify([minutes, attendees, windows, picked]);

/** The times that the first mail names are ones that suit its author. If that is the user, they are on the table. */
function firstWords(meeting: Meeting, { source, context }: Turn): Partial<Meeting> {
  const { windows, authorIsFree, minutes = context.settings.meetingMinutes } = meeting;
  const states = source && windows.length > 0 && (authorIsFree || windows.every(({ exact }) => exact));
  if (!states) return { suits: [] };
  if (!isOwn(source)) return { suits: [{ email: source.from.email, windows }] };
  const offered = windows
    .filter(({ exact }) => exact)
    .map(({ start }) => ({ start, end: later(start, minutes * MINUTE) }));
  return { suits: [], offered, offeredByUser: true };
}

/** Sets out, and sets out again when the user has corrected or reopened the task. */
export const begin: Step = async (meeting, turn): Promise<Decision | undefined> => {
  if (!meeting.suits) return { change: firstWords(meeting, turn) };
  if (turn.trigger.kind !== 'started') return undefined;
  const { stage, action, entry, brief } = meeting;
  const afresh = { question: undefined, setbacks: 0, stage: 'planning' } as const;
  const isGone = action === 'arrange' && entry && (await turn.context.entry(entry.id))?.status !== 'confirmed';
  if (isGone) return { change: { ...afresh, entry: undefined } };
  const carriesOn = (stage === 'offered' || stage === 'booked') && brief === briefOf(meeting);
  return { change: carriesOn ? { ...afresh, stage } : afresh };
};

/** Makes the change that the user's choice stands for. */
export const takeAnswer: Step = (meeting, { trigger }) => {
  if (trigger.kind !== 'answered' || trigger.key !== KEYS.question) return undefined;
  const chosen = trigger.choice === REFUSE ? LEAVE_IT.change : meeting.question?.changes[Number(trigger.choice)];
  const fields = Object.entries(chosen ?? {}).map(([field, value]) => [field, value ?? undefined]);
  const change = meetingSchema.parse({ ...meeting, ...Object.fromEntries(fields), question: undefined });
  return { change, progress: change.stage === 'left' ? 'Left to you' : undefined };
};
