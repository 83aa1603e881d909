import { backAt, furthestTimeIn } from '../../../core/absence.ts';
import { isOwn, type Mail, participantsOf } from '../../../core/mail.ts';
import { nameOf } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import type { Proposal } from '../../../core/task.ts';
import type { Window } from '../../../core/task-contents.ts';
import { later, MINUTE } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { overlaps, type Span, subtract } from '../../../core/time/spans.ts';
import { lengthOf } from '../gather.ts';
import {
  choose,
  type Decision,
  finish,
  guestsOf,
  isDone,
  KEYS,
  LEAVE_IT,
  type Meeting,
  type Step,
  type Turn,
  withdraw,
} from '../meeting.ts';
import { onlyPutsOff, onlyTakesATime, type Reply, readReply, type Wish } from '../replies/index.ts';
import { takeAmendment } from './amend.ts';
import { excusing, stopChasing } from './silence.ts';

const exactly = (times: Span[]): Window[] => times.map((time) => ({ ...time, exact: true }));

/** Only the people of the thread have a say, and only when it is really them. */
function hasSay(mail: Mail, meeting: Meeting, { source }: Turn): boolean {
  const people = [...(source ? participantsOf(source).map(({ email }) => email) : []), ...guestsOf(meeting)];
  return !mail.forged && mail.byRadar !== 'ours' && (isOwn(mail) || people.includes(mail.from.email));
}

/** A wish to cancel is a task of its own beside one to move, and the other way round. */
const isOpposite = ({ contents }: Proposal, { action }: Meeting): boolean =>
  action !== 'arrange' && contents.action === (action === 'move' ? 'cancel' : 'move');

/** Until the meeting is placed, later talk of a meeting in the thread is about this one, and makes no second task. */
export const absorbLaterTalk: Step = (meeting, turn) => {
  const [first] = turn.plan?.steps ?? [];
  const isJustPlaced =
    first && !('mail' in first.action) && isDone(first) && !meeting.heard.includes(turn.plan?.id ?? '');
  if (meeting.stage === 'booked' || isJustPlaced) return undefined;
  const unheard = turn.since.filter((mail) => !meeting.heard.includes(mail.id) && hasSay(mail, meeting, turn));
  const offer = { times: meeting.offered, zone: meeting.offeredIn ?? turn.context.me.timeZone };
  const isAboutThis = (one: Proposal, { sentences, from }: Mail): boolean => {
    if (one.type === 'meeting') return !isOpposite(one, meeting);
    const evidence = sentences.filter(({ text }) => one.evidence.includes(text));
    // This task waits for their answer already, and a second would remind them twice.
    if (one.type === 'waiting') return !!meeting.awaited?.emails.includes(from.email) && evidence.some(onlyPutsOff);
    return one.type === 'request' && evidence.some((said) => onlyTakesATime(said, offer));
  };
  return {
    effects: unheard.flatMap((mail) =>
      mail.proposals.flatMap((one, proposal): Effect[] =>
        isAboutThis(one, mail) ? [{ kind: 'absorb', mailId: mail.id, proposal }] : [],
      ),
    ),
  };
};

const sayingThat = ({ suits = [] }: Meeting, email: string, windows: Window[]): Meeting['suits'] => [
  ...suits.filter((one) => one.email !== email),
  { email, windows },
];

const exactTimes = (windows: Window[], minutes: number): Span[] =>
  windows.filter(({ exact }) => exact).map(({ start }) => ({ start, end: later(start, minutes * MINUTE) }));

/** A mail that has been read, and the length of the meeting that it is about. */
interface Heard {
  mail: Mail;
  reply: Reply;
  minutes: number;
}

/** New limits are added to the old. The meeting keeps its people, and its length if it had one. */
function withWish(meeting: Meeting, { only, never = [], excluded = [], minutes }: Wish): Partial<Meeting> {
  return {
    only: only ?? meeting.only,
    never: [...(meeting.never ?? []), ...never],
    excluded: [...(meeting.excluded ?? []), ...excluded],
    minutes: meeting.minutes ?? (meeting.entry ? undefined : minutes),
    picked: undefined,
  };
}

/** A counter-proposal passes over the times that were offered, and overrides what its author had ruled out before. */
function counterProposal(wish: Wish, { mail, minutes }: Heard, meeting: Meeting, { task }: Turn): Partial<Meeting> {
  const { windows, authorIsFree } = wish;
  const { email } = mail.from;
  const wanted = windows.map(({ start, end }) => ({ start, end: end ?? later(start, minutes * MINUTE) }));
  const passedOver = meeting.offered.filter((time) => !wanted.some((span) => overlaps(span, time)));
  const excluded = [...(meeting.excluded ?? []), ...passedOver];
  if (windows.length === 0 || !(authorIsFree || windows.every(({ exact }) => exact))) {
    const where = windows.length > 0 ? windows : meeting.windows;
    return { ...withWish({ ...meeting, excluded }, wish), suits: [], windows: where };
  }
  const offered = exactTimes(windows, minutes);
  const lifted = email === task.originator ? { only: undefined, never: undefined } : {};
  return {
    ...withWish({ ...meeting, ...lifted, excluded: subtract(excluded, offered) }, wish),
    suits: [{ email, windows }],
    offered,
    offeredIn: undefined,
  };
}

function fromUser({ mail, reply, minutes }: Heard, meeting: Meeting): Decision | undefined {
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
        offered: exactTimes(windows, minutes),
        offeredByUser: true,
        stage: 'offered' as const,
      };
      return {
        change,
        effects: withdraw(KEYS.plan, KEYS.question),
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

function fromGuest(heard: Heard, meeting: Meeting, turn: Turn): Decision | undefined {
  const { mail, reply } = heard;
  const [{ email }, name] = [mail.from, nameOf(mail.from)];
  const replan = { stage: 'planning', unanswered: 0, question: undefined, again: undefined } as const;
  const effects: Effect[] = [
    { kind: 'met', key: KEYS.answer, who: email, at: mail.sentAt },
    ...withdraw(KEYS.question),
  ];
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
    case 'these': {
      // With others still to be suited, every time that would do is kept.
      const times = (guestsOf(meeting).length === 1 && reply.best) || reply.times;
      const suits = sayingThat(meeting, email, exactly(times));
      return { change: { ...replan, picked: undefined, suits, minutes: reply.minutes ?? meeting.minutes }, effects };
    }
    case 'other-times': {
      const again = meeting.letters > 0 ? ('declined' as const) : undefined;
      const times = counterProposal(reply.wish, heard, meeting, turn);
      return { change: { ...replan, ...times, offeredByUser: false, again }, effects };
    }
    case 'none-of-these':
      return { change: offerAgain, effects };
    case 'no': {
      const text = `${name} has declined “${turn.task.description}”. What now?`;
      const asking = choose(meeting, text, [LEAVE_IT, { label: 'Offer other times', change: offerAgain }]);
      return { ...asking, change: { ...asking.change, stage: 'left', awaited: undefined }, rest: false };
    }
    case 'later':
      return { change: excusing(meeting, email, furthestTimeIn(mail) ?? mail.sentAt) };
    default: {
      if (!awaited || (mail.sentences.length === 0 && mail.attachments.length === 0)) return undefined;
      if (reply.says === 'yes' && meeting.offeredByUser)
        return { change: { ...replan, suits: sayingThat(meeting, email, meeting.windows) }, effects };
      const options = meeting.offered.map((time) => ({
        label: spokenTime(time.start, turn.context.me.timeZone),
        change: { ...replan, suits: sayingThat(meeting, email, exactly([time])) },
      }));
      const text = `${name} has replied, but Radar cannot tell which time suits them. Which is it?`;
      const asking = choose(meeting, text, [{ label: 'None yet: keep waiting', change: {} }, ...options]);
      return { ...asking, change: { ...asking.change, ...excusing(meeting, email, mail.sentAt) }, rest: false };
    }
  }
}

/** The plan to cancel is off when its mail is taken back, or the meeting is to be moved instead. */
function onCancelling({ id, sentences, proposals }: Mail, meeting: Meeting): Decision | undefined {
  if (proposals.some((one) => one.type === 'meeting' && one.confidence >= 0.5 && isOpposite(one, meeting)))
    return finish('CANCELLED', 'It is to be moved instead', id);
  const isTakenBack = sentences.some(({ acts }) => (acts.withdraw ?? 0) >= 0.5 && (acts.cancel ?? 0) < 0.5);
  return isTakenBack ? finish('CANCELLED', 'It is going ahead after all', id) : undefined;
}

async function hear(mail: Mail, meeting: Meeting, turn: Turn): Promise<Decision | undefined> {
  const { context } = turn;
  if (!hasSay(mail, meeting, turn) || meeting.stage === 'booked') return undefined;
  if (mail.invitation?.method === 'request' && meeting.action !== 'cancel')
    return finish('COMPLETED', 'An invitation has been sent', mail.id);
  if (mail.category === 'auto-reply' && !isOwn(mail))
    return { change: excusing(meeting, mail.from.email, backAt(mail, context.me.timeZone)) };
  if (mail.category !== 'personal') return undefined;
  if (meeting.action === 'cancel') return onCancelling(mail, meeting);

  const minutes = await lengthOf(meeting, meeting.entry ? await context.entry(meeting.entry.id) : null, context);
  const times = meeting.offered.length > 0 ? meeting.offered : exactTimes(meeting.windows, minutes);
  const zone = (!meeting.offeredByUser && meeting.offeredIn) || context.me.timeZone;
  const heard = { mail, minutes, reply: readReply(mail, { times, zone }) };
  return isOwn(mail) ? fromUser(heard, meeting) : fromGuest(heard, meeting, turn);
}

/** Takes in the oldest mail that has not been heard yet. */
export const hearNext: Step = async (meeting, turn) => {
  const mail = turn.since.find(({ id }) => !meeting.heard.includes(id));
  if (!mail) return undefined;
  const breaksSilence = hasSay(mail, meeting, turn) && meeting.awaited?.emails.includes(mail.from.email);
  const stopped = breaksSilence ? stopChasing(meeting) : {};
  const amended =
    hasSay(mail, meeting, turn) && meeting.stage !== 'booked' ? await takeAmendment(mail, meeting, turn) : undefined;
  const change = { ...stopped.change, ...amended?.change };
  const decision = await hear(amended?.rest ?? mail, { ...meeting, ...change }, turn);
  return {
    ...stopped,
    ...decision,
    change: { ...change, ...decision?.change, heard: [...meeting.heard, mail.id] },
    effects: [...(decision?.effects ?? []), ...(stopped.effects ?? [])],
  };
};
