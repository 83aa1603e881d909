import type { Specialist } from '../../core/specialist.ts';
import { ROUTINE_PROGRESS } from '../../core/task.ts';
import { isOnlyWatched } from '../../core/task-states.ts';
import { FOLLOWED_TYPES } from './asks.ts';
import { blockTime } from './block-time.ts';
import { courseOf } from './course.ts';
import { awaited, type Followed, followedSchema, isFinished, KEYS, outcomeOf, type Turn } from './followed.ts';
import { hear, takeAnswer } from './hear.ts';
import { bounceOf, calledAll } from './names.ts';
import { nudge } from './nudge.ts';
import { retire } from './retire.ts';

function sayWhereItStands({ task, mail, context: { now, asOf }, effects }: Turn): void {
  const { due, type, contents } = task;
  const people = type === 'waiting' ? awaited(task) : [];
  const standing = [
    due && due <= asOf && ROUTINE_PROGRESS.overdue,
    people.length > 0 && `Waiting for ${calledAll(people, mail)}`,
    contents.answered.length > 0 && `${calledAll(contents.answered, mail)} answered`,
    ...people.map((email) => (contents.away[email] ?? now) > now && contents.absences[email]),
    contents.bounced.length > 0 && bounceOf(contents.bounced),
    contents.news,
  ];
  task.progress = standing.filter(Boolean).join('. ') || (task.state === 'CREATED' ? '' : ROUTINE_PROGRESS.listed);
  effects.push(due && due > now ? { kind: 'wake', key: KEYS.due, at: due } : { kind: 'withdraw', key: KEYS.due });
}

/** Keeps what was asked, promised and awaited true to the mail that follows. */
export const followUp: Specialist<Followed> = {
  name: 'follow-up',
  title: 'Follow-up',
  about: 'Keeps requests, promises and what you wait for up to date, and drafts reminders.',
  taskTypes: FOLLOWED_TYPES,
  contents: followedSchema,
  recipe: [
    { step: 'do', gloss: 'Do it', by: 'user' },
    { step: 'await', gloss: 'Wait for it', by: 'others' },
    { step: 'remind', gloss: 'Remind those who are late' },
  ],
  answers: ['heard', 'answered', 'bounced', 'away', 'absences', 'asked', 'lastHeardAt'],
  replay: ({ wants, condition, asked }) => ({ wants, condition, asked }),

  async run(stored, trigger, context) {
    // The steps change this copy as they go.
    const task = structuredClone(stored);
    const thread = await context.thread();
    const mail = thread.slice(
      Math.max(
        0,
        thread.findIndex(({ id }) => id === task.sourceId),
      ),
    );
    const turn: Turn = { task, trigger, context, mail, effects: [] };
    if (trigger.kind === 'answered' || (trigger.kind === 'started' && trigger.byUser))
      task.contents.touchedAt = context.now;

    takeAnswer(turn);
    if (mail.length > 1) hear(turn, courseOf(stored, thread, await context.threadTasks()));
    for (const step of isOnlyWatched(task.state) ? [retire] : [retire, blockTime, nudge])
      if (!isFinished(turn)) await step(turn);
    if (!isFinished(turn) && task.state !== 'SUSPENDED') sayWhereItStands(turn);
    const step = task.type !== 'waiting' ? 'do' : task.contents.nudge ? 'remind' : 'await';
    return { ...outcomeOf(turn), step: isFinished(turn) ? undefined : step };
  },
};
