import { z } from 'zod';
import type { Profile } from '../../../core/knowledge.ts';
import { isMe, nameOf } from '../../../core/person.ts';
import type { Effect } from '../../../core/specialist.ts';
import { DAY, later, latest, MINUTE } from '../../../core/time/instant.ts';
import { spanSchema } from '../../../core/time/spans.ts';
import { FREE_TIMES } from '../free-times.ts';
import { choose, guestsOf, KEYS, type Meeting, type Step, withdraw } from '../meeting.ts';
import { listed } from '../wording.ts';

/** Puts addresses to the names that the mail gave. It asks when a name could be several people. */
export const namePeople: Step = async (meeting, { context }) => {
  const named: Meeting['attendees'] = [];
  const effects: Effect[] = [];
  const invited = (people: Profile[]): Meeting['attendees'] =>
    people.filter(({ email }) => !isMe(context.me, email)).map(({ email, name }) => ({ email, name }));
  for (const [index, attendee] of meeting.attendees.entries()) {
    const [likeliest, ...others] = attendee.email || !attendee.name ? [] : await context.knowledge.find(attendee.name);
    if (likeliest && others.length > 0) {
      const as = (people: Profile[]): Partial<Meeting> => ({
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

/** Colleagues who use Radar are asked through it, since it knows limits of theirs that free/busy does not show. */
export const askPeers: Step = async (meeting, { context, trigger }) => {
  const peers = { ...meeting.peers };
  if (trigger.kind === 'peer') peers[trigger.key] = z.array(spanSchema).safeParse(trigger.answer.free).data ?? null;
  const start = latest(context.now, meeting.windows[0]?.start ?? '');
  const range = meeting.peersAskedAbout ?? { start, end: later(start, PEER_HORIZON) };
  // One that is slow or will not say counts as free throughout, which leaves it to free/busy.
  for (const [email, answer] of Object.entries(peers)) {
    const givenUp =
      (trigger.kind === 'overdue' && trigger.key === KEYS.peers) || (trigger.kind === 'peer' && trigger.key === email);
    if (answer === null && givenUp) peers[email] = [range];
  }
  const effects: Effect[] = [];
  for (const email of meeting.action === 'cancel' || meeting.roomOnly ? [] : guestsOf(meeting)) {
    if (email in peers || !(await context.usesRadar(email))) continue;
    peers[email] = null;
    const description = `Tell ${nameOf(context.me)} when you are free`;
    effects.push({ kind: 'ask-peer', key: email, email, task: { type: FREE_TIMES, description, contents: range } });
  }
  if (Object.keys(peers).length === 0) return undefined;
  const change = { peers, peersAskedAbout: range };
  if (!Object.values(peers).includes(null)) return { change, effects: withdraw(KEYS.peers) };
  if (effects.length > 0)
    effects.push({
      kind: 'expect',
      key: KEYS.peers,
      by: later(context.now, PEER_PATIENCE),
      what: "an answer from a colleague's Radar",
    });
  return { change, effects, progress: "Asking your colleagues' Radars", rest: true };
};
