import { z } from 'zod';
import { isMe, nameOf, type Person } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import { DAY, later, latest, MINUTE } from '../../../core/time/instant.ts';
import { spanSchema } from '../../../core/time/spans.ts';
import { listed } from '../../../core/wording.ts';
import { FREE_TIMES } from '../free-times.ts';
import { choose, guestsOf, KEYS, type Meeting, type Step } from '../meeting.ts';
import { meaningsOf } from './readings.ts';

/** Puts addresses to the names that the mail gave. It asks when a name could be several people. */
export const namePeople: Step = async (meeting, { context }) => {
  const named: Meeting['attendees'] = [];
  const effects: Effect[] = [];
  const invited = (people: Person[]): Meeting['attendees'] =>
    people.filter(({ email }) => !isMe(context.me, email)).map(({ email, name }) => ({ email, name }));
  for (const [index, attendee] of meeting.attendees.entries()) {
    const [likeliest, ...others] = attendee.email || !attendee.name ? [] : await meaningsOf(attendee.name, context);
    if (likeliest && others.length > 0) {
      const as = (people: Person[]): Partial<Meeting> => ({
        attendees: [...named, ...invited(people), ...meeting.attendees.slice(index + 1)],
      });
      const options = [likeliest, ...others]
        .slice(0, 5)
        .map((people) => ({ label: listed(people.map((one) => `${nameOf(one)} (${one.email})`)), change: as(people) }));
      return choose(meeting, `Who is “${attendee.name}”?`, [...options, { label: 'Leave them out', change: as([]) }]);
    }
    if (attendee.email) named.push(attendee);
    else if (likeliest) named.push(...invited(likeliest));
    else
      effects.push({
        kind: 'tell',
        text: `Radar has no address for ${attendee.name}, so they are not invited. Add them to the task if they should be.`,
      });
  }
  return { change: { attendees: named }, effects };
};

const PEER_PATIENCE = 5 * MINUTE;
const PEER_HORIZON = 28 * DAY;

/** One that will not say leaves it to free/busy. */
export const hearPeer: Step = ({ peers }, { trigger }) => {
  if (trigger.kind !== 'peer') return undefined;
  const answer = z.array(spanSchema).safeParse(trigger.answer.free).data ?? 'silent';
  return { change: { peers: { ...peers, [trigger.key]: answer } } };
};

/** Colleagues who use Radar are asked through it, since it knows limits of theirs that free/busy does not show. */
export const askPeers: Step = async (meeting, { context }) => {
  if (meeting.action === 'cancel' || meeting.roomOnly) return undefined;
  const { now, me } = context;
  const unasked: string[] = [];
  for (const email of guestsOf(meeting)) {
    if (!(email in meeting.peers) && !context.isOutsider(email) && (await context.usesRadar(email)))
      unasked.push(email);
  }
  const waiting = { progress: "Asking your colleagues' Radars", rest: true };
  if (unasked.length === 0) {
    const silent = Object.keys(meeting.peers).filter((email) => meeting.peers[email] === 'awaited');
    if (silent.length === 0) return undefined;
    if (!meeting.remedies[KEYS.peers]) return waiting;
    return { change: { peers: { ...meeting.peers, ...Object.fromEntries(silent.map((email) => [email, 'silent'])) } } };
  }

  const start = latest(now, meeting.windows.map((window) => window.start).sort()[0] ?? now);
  const about = meeting.peersAsked?.about ?? { start, end: later(start, PEER_HORIZON) };
  const by = later(now, PEER_PATIENCE);
  const task = { type: FREE_TIMES, description: `Tell ${nameOf(me)} when you are free`, contents: about };
  const awaited = Object.fromEntries(unasked.map((email) => [email, 'awaited' as const]));
  return {
    ...waiting,
    change: { peers: { ...meeting.peers, ...awaited }, peersAsked: { about, by } },
    effects: unasked.map((email): Effect => ({ kind: 'ask-peer', key: email, email, task })),
  };
};
