import type { Effect, Specialist } from '../../core/specialist.ts';
import { ownSourceOf } from '../../core/task.ts';
import { isOnlyWatched } from '../../core/task-states.ts';
import { KEYS, type Meeting, meetingSchema, type Step, type Turn } from './meeting.ts';
import { ANSWERS, RECIPE, replay, stepAfter } from './recipe.ts';
import { findAmended } from './steps/amend.ts';
import { begin, takeAnswer } from './steps/begin.ts';
import { declareExpectations, noteRemedy } from './steps/expectations.ts';
import { absorbLaterTalk, hearNext } from './steps/hear.ts';
import { askPeers, hearPeer, namePeople } from './steps/people.ts';
import { propose } from './steps/propose.ts';
import { recallNames, takeRejection } from './steps/readings.ts';
import { awaitRoom, notePlan, releaseHolds } from './steps/results.ts';
import { noticeSecondThoughts } from './steps/second-thoughts.ts';
import { INVITED, lapse, noticeInvitation, noticeSettled } from './steps/settled.ts';
import { chase } from './steps/silence.ts';
import { makeWay } from './steps/stuck.ts';
import { findTarget, followTarget } from './steps/target.ts';
import { watchCalendar } from './watch/index.ts';

const untilConfirmed: Step = (_, { task }) => ({ rest: isOnlyWatched(task.state) });

const untilPlanning: Step = ({ stage }) => ({ rest: stage !== 'planning' });

/**
 * Every turn goes through the same steps, whatever set it off: first what has happened, then what to do next.
 * Any step may end the turn, so a later one reads the clock and the contents, and never the trigger.
 */
const stepsFor = ({ since }: Turn): Step[] => [
  begin,
  takeAnswer,
  noteRemedy,
  hearPeer,
  absorbLaterTalk,
  notePlan,
  ...since.map(() => hearNext),
  noticeSecondThoughts,
  noticeInvitation,
  noticeSettled,
  awaitRoom,
  lapse,
  untilConfirmed,
  chase,
  followTarget,
  untilPlanning,
  findAmended,
  findTarget,
  namePeople,
  takeRejection,
  recallNames,
  makeWay,
  askPeers,
  propose,
];

export const scheduling: Specialist<Meeting> = {
  name: 'scheduling',
  title: 'Scheduling',
  about: 'Finds times and rooms, and books, moves and cancels meetings.',
  taskTypes: ['meeting'],
  contents: meetingSchema,
  recipe: RECIPE,
  answers: ANSWERS,
  replay,
  wakesOn: ['calendar.changed', INVITED],
  watch: { events: ['calendar.changed'], run: watchCalendar },

  async run(task, trigger, context) {
    const thread = await (ownSourceOf(task) ? context.thread() : context.correspondence());
    const at = thread.findIndex(({ id }) => id === task.sourceId);
    const plan = (await context.plans()).findLast(({ key }) => key === KEYS.plan);
    const turn: Turn = { task, trigger, context, source: thread[at], since: thread.slice(at + 1), plan };

    let { contents: meeting, progress, type } = task;
    const effects: Effect[] = [];
    const take = async (step: Step): Promise<boolean> => {
      const decision = (await step(meeting, turn)) ?? {};
      meeting = { ...meeting, ...decision.change };
      progress = decision.progress ?? progress;
      type = decision.type ?? type;
      effects.push(...(decision.effects ?? []));
      return decision.rest ?? false;
    };
    for (const step of stepsFor(turn)) if (await take(step)) break;
    if (type !== task.type) return { type, effects };
    await take(releaseHolds);
    if (!isOnlyWatched(task.state) && !effects.some(({ kind }) => kind === 'finish')) await take(declareExpectations);
    return { contents: meeting, progress, effects, step: stepAfter(meeting, effects), options: meeting.fitting };
  },
};
