import { isOwn, type Mail, participantsOf } from '../../../core/mail.ts';
import { nameOf } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import type { Window } from '../../../core/task-contents.ts';
import { later, MINUTE } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import type { Span } from '../../../core/time/spans.ts';
import {
  choose,
  type Decision,
  finish,
  guestsOf,
  KEYS,
  LEAVE_IT,
  type Meeting,
  type Step,
  type Turn,
  withdraw,
} from '../meeting.ts';
import { type Reply, readReply } from '../replies.ts';

const exactly = (times: Span[]): Window[] => times.map((time) => ({ ...time, exact: true }));

/** Only the people of the thread have a say, and only when it is really them. */
function hasSay(mail: Mail, meeting: Meeting, { source }: Turn): boolean {
  const people = [...(source ? participantsOf(source).map(({ email }) => email) : []), ...guestsOf(meeting)];
  return !mail.forged && mail.byRadar !== 'ours' && (isOwn(mail) || people.includes(mail.from.email));
}

/** Later talk of a meeting in the thread is about this one, and makes no second task. */
export const absorbLaterTalk: Step = (meeting, turn) => ({
  effects: turn.since
    .filter((mail) => !meeting.heard.includes(mail.id) && hasSay(mail, meeting, turn))
    .flatMap(({ id, proposals }) =>
      proposals.flatMap(({ type }, proposal): Effect[] =>
        type === 'meeting' ? [{ kind: 'absorb', mailId: id, proposal }] : [],
      ),
    ),
});

const sayingThat = ({ suits = [] }: Meeting, email: string, windows: Window[]): Meeting['suits'] => [
  ...suits.filter((one) => one.email !== email),
  { email, windows },
];

function exactTimes(windows: Window[], meeting: Meeting, { context }: Turn): Span[] {
  const minutes = meeting.minutes ?? context.settings.meetingMinutes;
  return windows.filter(({ exact }) => exact).map(({ start }) => ({ start, end: later(start, minutes * MINUTE) }));
}

/** New limits are added to the old. The meeting keeps its length and its people unless the mail says otherwise. */
function withWish(
  meeting: Meeting,
  { only, never = [], excluded = [], minutes }: Extract<Reply, { says: 'other-times' }>['wish'],
): Partial<Meeting> {
  return {
    only: only ?? meeting.only,
    never: [...(meeting.never ?? []), ...never],
    excluded: [...(meeting.excluded ?? []), ...excluded],
    minutes: meeting.minutes ?? minutes,
    picked: undefined,
  };
}

function fromUser(reply: Reply, mail: Mail, meeting: Meeting, turn: Turn): Decision | undefined {
  switch (reply.says) {
    case 'invited':
      return finish('COMPLETED', 'You are sending the invitation yourself', mail.id);
    case 'off':
    case 'no':
      return finish('CANCELLED', 'You declined it', mail.id);
    case 'these':
      return { change: { picked: reply.times[0], stage: 'planning' } };
    case 'other-times': {
      const { windows } = reply.wish;
      const change = {
        ...withWish(meeting, reply.wish),
        windows,
        suits: [],
        offered: exactTimes(windows, meeting, turn),
        offeredByUser: true,
        stage: 'offered' as const,
      };
      return {
        change,
        effects: withdraw(KEYS.plan, KEYS.question, KEYS.answer),
        progress: 'Waiting for an answer to the time that you suggested',
      };
    }
    case 'none-of-these':
      return {
        change: { stage: 'left' },
        effects: withdraw(KEYS.plan, KEYS.question),
        progress: 'You answered it yourself',
      };
    default:
      return undefined;
  }
}

function fromGuest(reply: Reply, mail: Mail, meeting: Meeting, turn: Turn): Decision | undefined {
  const [{ email }, name] = [mail.from, nameOf(mail.from)];
  const replan = { stage: 'planning', unanswered: 0, question: undefined } as const;
  const effects = withdraw(KEYS.answer, KEYS.question);
  const offerAgain = {
    ...replan,
    again: 'declined' as const,
    suits: [],
    picked: undefined,
    offeredByUser: false,
    excluded: [...(meeting.excluded ?? []), ...meeting.offered],
  };
  const awaited = meeting.stage === 'offered' && guestsOf(meeting).includes(email);
  switch (reply.says) {
    case 'invited':
      return finish('COMPLETED', `${name} is sending the invitation`, mail.id);
    case 'off':
      return email === turn.task.originator || guestsOf(meeting).length === 1
        ? finish('CANCELLED', `${name} called it off`, mail.id)
        : undefined;
    case 'these':
      return {
        change: { ...replan, picked: undefined, suits: sayingThat(meeting, email, exactly(reply.times)) },
        effects,
      };
    case 'other-times': {
      const { windows, authorIsFree } = reply.wish;
      const suits = windows.length > 0 && (authorIsFree || windows.every(({ exact }) => exact));
      const times = suits
        ? { suits: [{ email, windows }], offered: exactTimes(windows, meeting, turn) }
        : { suits: [], windows: windows.length > 0 ? windows : meeting.windows };
      const again = meeting.letters > 0 ? ('declined' as const) : undefined;
      return {
        change: { ...replan, ...withWish(meeting, reply.wish), ...times, offeredByUser: false, again },
        effects,
      };
    }
    case 'none-of-these':
      return { change: offerAgain, effects };
    case 'no':
      return choose(meeting, `${name} has declined “${turn.task.description}”. What now?`, [
        LEAVE_IT,
        { label: 'Offer other times', change: offerAgain },
      ]);
    case 'later':
      return undefined;
    default: {
      if (!awaited) return undefined;
      if (reply.says === 'yes' && meeting.offeredByUser)
        return { change: { ...replan, suits: sayingThat(meeting, email, meeting.windows) }, effects };
      const options = meeting.offered.map((time) => ({
        label: spokenTime(time.start, turn.context.me.timeZone),
        change: { ...replan, suits: sayingThat(meeting, email, exactly([time])) },
      }));
      const wait = { label: 'None yet: keep waiting', change: {} };
      return choose(meeting, `${name} has replied, but Radar cannot tell which time suits them. Which is it?`, [
        wait,
        ...options,
      ]);
    }
  }
}

/** Takes in the oldest mail that has not been heard yet. */
export const hearNext: Step = (meeting, turn) => {
  const mail = turn.since.find(({ id }) => !meeting.heard.includes(id));
  if (!mail) return undefined;
  const heard = { heard: [...meeting.heard, mail.id] };
  if (!hasSay(mail, meeting, turn) || meeting.stage === 'booked') return { change: heard };
  if (mail.invitation?.method === 'request' && meeting.action !== 'cancel')
    return finish('COMPLETED', 'An invitation has been sent', mail.id);
  if (mail.category !== 'personal' || meeting.action === 'cancel') return { change: heard };

  const onTable = meeting.offered.length > 0 ? meeting.offered : exactTimes(meeting.windows, meeting, turn);
  const decision = (isOwn(mail) ? fromUser : fromGuest)(readReply(mail, onTable), mail, meeting, turn);
  return { ...decision, change: { ...decision?.change, ...heard } };
};
