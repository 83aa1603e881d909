import { z } from 'zod';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { PUT_OFF } from '../../../core/knowledge.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { DAY, later, MINUTE } from '../../../core/time/instant.ts';
import { overlaps, type Span, subtract } from '../../../core/time/spans.ts';
import { type Facts, gather } from '../gather.ts';
import { choose, type Decision, KEYS, LEAVE_IT, type Meeting, type Option, type Step, type Turn } from '../meeting.ts';
import { clockShift } from '../search/rank.ts';
import { type Relaxation, relaxations } from '../search/relax.ts';
import { findSlots, type Party, type Problem } from '../search/slots.ts';
import { aboutEntry } from './target.ts';

const MOST_OPTIONS = 4;

const timesPutOff = async (email: string, { knowledge }: SpecialistContext): Promise<number> =>
  z.int().safeParse(await knowledge.value(email, PUT_OFF)).data ?? 0;

/** Those whose meetings the user has moved before come first, and their managers' last. */
async function readiness({ attendees }: CalendarEntry, context: SpecialistContext): Promise<number> {
  const each = attendees.map(async (email) => {
    const relation = await context.knowledge.relationTo(email);
    return (await timesPutOff(email, context)) - (relation.endsWith('manager') ? 1.5 : 0);
  });
  return Math.min(...(await Promise.all(each))) - attendees.length / 100;
}

/** The user's own meetings with colleagues that stand in the way, in the order that the user would move them. */
async function movable({ problem, entries }: Facts, context: SpecialistContext): Promise<Relaxation[]> {
  const buffer = context.settings.meetingBuffer * MINUTE;
  const candidates = (context.settings.autonomy.move === 'never' ? [] : (entries ?? [])).filter(
    (entry) =>
      entry.organizer === context.me.email &&
      entry.attendees.length > 0 &&
      !entry.attendees.some(context.isOutsider) &&
      entry.status === 'confirmed' &&
      !entry.allDay &&
      problem.windows.some((window) => overlaps(window, entry)),
  );
  const ranked = await Promise.all(
    candidates.map(async (entry) => ({ entry, score: await readiness(entry, context) })),
  );
  return ranked
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => {
      const own = problem.parties[0]?.busy.findIndex(
        ({ start, end }) => start === later(entry.start, -buffer) && end === later(entry.end, buffer),
      );
      const freed = (party: Party, index: number): Party => {
        if (index === 0) return { ...party, busy: party.busy.filter((_, at) => at !== own) };
        return entry.attendees.includes(party.email) ? { ...party, busy: subtract(party.busy, [entry]) } : party;
      };
      return { kind: 'move', id: entry.id, subject: entry.subject, parties: problem.parties.map(freed) };
    });
}

const elsewhen = (window: Span): Option => ({
  label: 'Another time, up to a week later',
  change: { windows: [window], suits: [], picked: undefined, roomOnly: undefined, offeredByUser: false },
});

/** `opened` is the first time that the relaxation opens. */
function optionFor(relaxation: Relaxation, opened: Span, meeting: Meeting, problem: Problem): Option {
  switch (relaxation.kind) {
    case 'shorter': {
      const change = { minutes: problem.minutes - relaxation.by, picked: meeting.picked && opened };
      return { label: `Shorten it to ${change.minutes} minutes`, change };
    }
    case 'stretch': {
      const { party, by } = relaxation;
      const whose = party === problem.parties[0] ? 'your' : `${party.name}'s`;
      return {
        label: `${by} minutes outside ${whose} hours`,
        change: { stretched: { ...meeting.stretched, [party.email]: by } },
      };
    }
    case 'later':
      return elsewhen(relaxation.window);
    case 'no-room':
      return { label: 'Without a room', change: { room: undefined } };
    case 'without':
      return {
        label: `Without ${relaxation.party.name}`,
        change: { attendees: meeting.attendees.filter(({ email }) => email !== relaxation.party.email) },
      };
    case 'move':
      return { label: `Move “${relaxation.subject}”`, change: { makeWay: { id: relaxation.id, wanted: opened } } };
  }
}

/** A series can fail where its first week alone would not. */
function whyNoSeries(problem: Problem): string | undefined {
  const [first] = problem.weeks > 1 ? findSlots({ ...problem, weeks: 1 }) : [];
  if (!first) return undefined;
  const shift = clockShift(first, problem, problem.weeks);
  return `The first week has a time, but not every week${shift ? `. ${shift}` : ''}`;
}

/** Nothing fits, so the user is shown the smallest changes that would help, each with the number of times it opens. */
export async function askWhatToGive(meeting: Meeting, facts: Facts, turn: Turn): Promise<Decision> {
  const { context, task } = turn;
  if (meeting.roomOnly) {
    const start = meeting.entry?.start ?? context.now;
    const text = `“${meeting.topic}” has lost its room, and no other that is large enough is free then. What now?`;
    return choose(meeting, text, [LEAVE_IT, elsewhen({ start, end: later(start, 7 * DAY) })]);
  }
  const { problem, entry } = facts;
  const needed = entry ? problem.parties.map(({ email }) => email) : [task.originator];
  const options: Option[] = [];
  for (const relaxation of relaxations(problem, needed, await movable(facts, context))) {
    // Other days bring back the hours and days off of those who had named a time, so they are counted from new facts.
    const opens =
      relaxation.kind === 'later'
        ? findSlots((await gather({ ...meeting, ...elsewhen(relaxation.window).change }, entry, turn)).problem)
        : relaxation.opens;
    const [first] = opens;
    if (!first || (options.length >= MOST_OPTIONS && relaxation.kind !== 'move')) continue;
    const { label, change } = optionFor(relaxation, { start: first.start, end: first.end }, meeting, problem);
    options.push({ label: `${label} (${opens.length} ${opens.length === 1 ? 'time fits' : 'times fit'})`, change });
  }
  // The first choice must never be one that disturbs another meeting.
  const ordered = options[0]?.change.makeWay ? [LEAVE_IT, ...options] : [...options, LEAVE_IT];
  const text = [`No time fits “${meeting.topic ?? task.description}”`, whyNoSeries(problem), 'What could give?'];
  return choose(meeting, text.filter(Boolean).join('. '), ordered);
}

/** Moves the meeting that the user chose to move, as a subtask, and waits for it to go. */
export const makeWay: Step = async (meeting, { context }) => {
  if (!meeting.makeWay) return undefined;
  const { id, wanted, by } = meeting.makeWay;
  const entry = await context.entry(id);
  const buffer = context.settings.meetingBuffer * MINUTE;
  const clear = { start: later(wanted.start, -buffer), end: later(wanted.end, buffer) };
  // What colleagues' Radars said of their free times is out of date once it has moved.
  if (entry?.status !== 'confirmed' || !overlaps(clear, entry) || meeting.remedies[KEYS.way])
    return { change: { makeWay: undefined, peers: {} } };
  if (by) return { rest: true };

  const patience = later(context.now, DAY);
  const contents = { action: 'move', ...aboutEntry(entry, {}, context.me.email), excluded: [clear] };
  const lessons = entry.attendees.map(async (email): Promise<Effect> => {
    const value = (await timesPutOff(email, context)) + 1;
    const words = `You have moved their meetings to make way for another ${value === 1 ? 'once' : `${value} times`}`;
    return { kind: 'learn', fact: { about: email, property: PUT_OFF, value, words, confidence: value / (value + 1) } };
  });
  const effects: Effect[] = [
    {
      kind: 'start',
      task: {
        type: 'meeting',
        description: `Move “${entry.subject}” to make way`,
        originator: context.me.email,
        contents,
      },
    },
    ...(await Promise.all(lessons)),
  ];
  return {
    change: { makeWay: { id, wanted, by: patience } },
    effects,
    progress: `Waiting for “${entry.subject}” to move`,
    rest: true,
  };
};
