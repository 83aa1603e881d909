import { z } from 'zod';
import type { CalendarEntry } from '../../../core/calendar.ts';
import { PUT_OFF } from '../../../core/knowledge.ts';
import type { Effect, SpecialistContext } from '../../../core/specialist.ts';
import { DAY, later, MINUTE } from '../../../core/time/instant.ts';
import { overlaps, subtract } from '../../../core/time/spans.ts';
import type { Facts } from '../gather.ts';
import { choose, type Decision, KEYS, LEAVE_IT, type Meeting, type Option, type Step, type Turn } from '../meeting.ts';
import { type Relaxation, relaxations } from '../search/relax.ts';
import type { Party, Problem } from '../search/slots.ts';
import { aboutEntry } from './target.ts';

const MOST_OPTIONS = 4;

const timesPutOff = async (email: string, { knowledge }: SpecialistContext): Promise<number> =>
  z.int().safeParse(await knowledge.value(email, PUT_OFF)).data ?? 0;

/** Those whose meetings the user has moved before come first, and their managers' last. */
async function readiness({ attendees }: CalendarEntry, context: SpecialistContext): Promise<number> {
  const each = attendees.map(async (email) => {
    const relation = await context.knowledge.relationTo(email);
    return (await timesPutOff(email, context)) - (relation.endsWith('manager') || relation === 'outsider' ? 1.5 : 0);
  });
  return Math.min(...(await Promise.all(each))) - attendees.length / 100;
}

/** The user's own meetings that stand in the way, in the order that the user would move them. */
async function movable({ problem, entries }: Facts, context: SpecialistContext): Promise<Relaxation[]> {
  const buffer = context.settings.meetingBuffer * MINUTE;
  const candidates = (context.settings.autonomy.move === 'never' ? [] : (entries ?? [])).filter(
    (entry) =>
      entry.organizer === context.me.email &&
      entry.attendees.length > 0 &&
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

function optionFor(relaxation: Relaxation, meeting: Meeting, problem: Problem): Option {
  switch (relaxation.kind) {
    case 'shorter':
      return { label: `${relaxation.by} minutes shorter`, change: { minutes: problem.minutes - relaxation.by } };
    case 'stretch': {
      const { party, by } = relaxation;
      const whose = party === problem.parties[0] ? 'your' : `${party.name}'s`;
      return {
        label: `${by} minutes outside ${whose} hours`,
        change: { stretched: { ...meeting.stretched, [party.email]: by } },
      };
    }
    case 'later':
      return {
        label: 'Another time, up to a week later',
        change: {
          windows: [relaxation.window],
          suits: [],
          picked: undefined,
          roomOnly: undefined,
          offeredByUser: false,
        },
      };
    case 'no-room':
      return { label: 'Without a room', change: { room: undefined } };
    case 'without':
      return {
        label: `Without ${relaxation.party.name}`,
        change: { attendees: meeting.attendees.filter(({ email }) => email !== relaxation.party.email) },
      };
    case 'move':
      return { label: `Move “${relaxation.subject}”`, change: { makeWay: { id: relaxation.id } } };
  }
}

/** Nothing fits, so the user is shown the smallest changes that would help, each with the number of times it opens. */
export async function askWhatToGive(meeting: Meeting, facts: Facts, { context, task }: Turn): Promise<Decision> {
  if (meeting.roomOnly) {
    const window = {
      start: meeting.entry?.start ?? context.now,
      end: later(meeting.entry?.start ?? context.now, 7 * DAY),
    };
    const elsewhen = optionFor({ kind: 'later', window }, meeting, facts.problem);
    return choose(
      meeting,
      `“${meeting.topic}” has lost its room, and no other that is large enough is free then. What now?`,
      [LEAVE_IT, elsewhen],
    );
  }
  const needed = meeting.entry ? facts.problem.parties.map(({ email }) => email) : [task.originator];
  const helpful = relaxations(facts.problem, needed, await movable(facts, context));
  const shown = helpful.filter(({ kind }, index) => kind === 'move' || index < MOST_OPTIONS);
  const options = shown.map((relaxation) => {
    const { label, change } = optionFor(relaxation, meeting, facts.problem);
    return { label: `${label}: ${relaxation.opens} ${relaxation.opens === 1 ? 'time' : 'times'}`, change };
  });
  // The first choice must never be one that disturbs another meeting.
  const ordered = shown[0]?.kind === 'move' ? [LEAVE_IT, ...options] : [...options, LEAVE_IT];
  return choose(meeting, `No time fits for “${task.description}”. What could give?`, ordered);
}

/** Moves the meeting that the user chose to move, as a subtask, and waits for it to go. */
export const makeWay: Step = async (meeting, { context, trigger }) => {
  if (!meeting.makeWay) return undefined;
  const entry = await context.entry(meeting.makeWay.id);
  const wanted = meeting.windows.map(({ start, end }) => ({
    start,
    end: end ?? later(start, (meeting.minutes ?? context.settings.meetingMinutes) * MINUTE),
  }));
  const inTheWay =
    entry?.status === 'confirmed' &&
    (wanted.length === 0 ? !meeting.makeWay.started : wanted.some((span) => overlaps(span, entry)));
  if (!entry || !inTheWay || (trigger.kind === 'overdue' && trigger.key === KEYS.way))
    return { change: { makeWay: undefined } };
  if (meeting.makeWay.started) return { rest: true };

  const contents = { action: 'move', ...aboutEntry(entry, {}, context.me.email), excluded: wanted };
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
    { kind: 'expect', key: KEYS.way, by: later(context.now, DAY), what: 'the other meeting to move' },
    ...(await Promise.all(lessons)),
  ];
  return {
    change: { makeWay: { id: entry.id, started: true } },
    effects,
    progress: `Waiting for “${entry.subject}” to move`,
    rest: true,
  };
};
