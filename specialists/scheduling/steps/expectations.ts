import type { Expectation } from '../../../core/expectation.ts';
import { nameOf } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import { latest } from '../../../core/time/instant.ts';
import { listed } from '../../../core/wording.ts';
import { KEYS, type Meeting, type Step, withdraw } from '../meeting.ts';
import { readingsOf } from './readings.ts';

const MOST_UNANSWERED = 3;

/** It stands while a reminder is being written, and while the user is asked what to do about the silence. */
function answer(
  { awaited, excused, stage, again, question, offered, offeredByUser, unanswered, attendees }: Meeting,
  hasThread: boolean,
): Expectation[] {
  const stands = stage === 'offered' || (stage === 'left' ? question : again === 'silence');
  if (!awaited || offeredByUser || !stands) return [];
  const { emails, ...times } = awaited;
  const names = emails.map((email) => nameOf({ ...attendees.find((one) => one.email === email), email }));
  return [
    {
      key: KEYS.answer,
      of: 'person',
      what: `an answer from ${listed(names)} to the offered times`,
      who: emails.map((email) => ({ email, since: times.since, remindedAt: times.remindedAt, away: excused[email] })),
      by: times.by,
      latest: offered.map(({ start }) => start).reduce(latest, times.remindedAt ?? times.since),
      // Where Radar cannot see the mail that it wrote, an answer may have come unseen too.
      remedies: hasThread && unanswered < MOST_UNANSWERED ? ['remind', 'ask-user'] : ['ask-user'],
    },
  ];
}

function room({ stage, roomAwaited }: Meeting): Expectation[] {
  if (stage !== 'booked' || !roomAwaited) return [];
  return [{ key: KEYS.room, of: 'room', what: 'the room to accept', ...roomAwaited, remedies: ['another-way'] }];
}

function peers({ peers, peersAsked }: Meeting): Expectation[] {
  if (!peersAsked || !Object.values(peers).includes('awaited')) return [];
  const what = "an answer from a colleague's Radar";
  return [{ key: KEYS.peers, of: 'specialist', what, by: peersAsked.by, remedies: ['another-way'] }];
}

const way = ({ makeWay }: Meeting): Expectation[] =>
  makeWay?.by
    ? [{ key: KEYS.way, of: 'calendar', what: 'the other meeting to move', by: makeWay.by, remedies: ['another-way'] }]
    : [];

/** Keeps the remedy that Radar has chosen until the step that it concerns is reached. */
export const noteRemedy: Step = ({ remedies }, { trigger }) =>
  trigger.kind === 'overdue' ? { change: { remedies: { ...remedies, [trigger.key]: trigger.remedy } } } : undefined;

/** Declares all that the meeting now waits for, and takes back the rest. */
export const declareExpectations: Step = async (meeting, turn) => {
  const standing = [
    ...answer(meeting, turn.source !== undefined || turn.since.length > 0),
    ...room(meeting),
    ...peers(meeting),
    ...way(meeting),
    ...(await readingsOf(meeting, turn)),
  ];
  const expecting = standing.map(({ key }) => key);
  return {
    change: {
      expecting,
      remedies: Object.fromEntries(Object.entries(meeting.remedies).filter(([key]) => expecting.includes(key))),
    },
    effects: [
      ...withdraw(...meeting.expecting.filter((key) => !expecting.includes(key))),
      ...standing.map((expectation): Effect => ({ kind: 'expect', ...expectation })),
    ],
  };
};
