import { LocalOrganisation } from '../../../connectors/local/index.ts';
import { HOUR, later } from '../../../core/time/instant.ts';
import { lookForChanges } from '../../../server/attend.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { ME, openRadar, proposal } from '../../server/harness.ts';

export const [BO, CY, OAK, ELM] = ['bo', 'cy', 'oak', 'elm'].map((name) => `${name}@corp.example`);
export const [UMA, WIM] = ['uma@client.example', 'wim@vendor.example'];

/** In March 2027, when London is on UTC. The clock starts on Thursday the 4th at 14:00. */
export const at = (day, hour) => later('2027-03-01T00:00:00.000Z', ((day - 1) * 24 + hour) * HOUR);
export const span = (day, from, until) => ({ start: at(day, from), end: at(day, until) });
export const exactly = (day, hour) => [{ start: at(day, hour), exact: true }];

export const sentence = (text, act, times = []) => ({ text, acts: { [act]: 0.9 }, times });

/** The real server, specialist and calendars, with readings that the test dictates in place of the model's. */
export async function dictated(settings = {}) {
  const people = [ME, ...[BO, CY].map((email) => ({ email, timeZone: ME.timeZone }))];
  const rooms = [OAK, ELM].map((email) => ({ email, name: email.slice(0, 3), capacity: 6 }));
  const world = new LocalOrganisation({ domains: ['corp.example'], people, rooms }, () => h.space.now);
  const h = await openRadar({ connect: () => world.connectorFor(ME.email), grace: 0, settings });
  const look = () => h.write(lookForChanges);
  await look();

  async function receive({ from, contents, to = [], ...mail }) {
    const proposals = contents ? [proposal({ type: 'meeting', description: 'Meet', originator: from, contents })] : [];
    const recipients = [ME.email, ...to].map((email) => ({ email }));
    const received = await h.receive({ from: { email: from }, to: recipients, proposals, ...mail });
    await look();
    return received;
  }
  const questions = () => h.read.questions.list();
  return {
    h,
    world,
    look,
    questions,
    ask: (from, contents, mail = {}) =>
      receive({
        from,
        subject: contents.topic ?? 'Hello',
        contents: { attendees: [{ email: from }], ...contents },
        ...mail,
      }),
    async reply(parent, from, sentences, contents) {
      await h.wait(1000);
      return receive({ from, subject: `RE: ${parent.subject}`, references: [parent.messageId], sentences, contents });
    },
    async byHand(owner, subject, time, rest = {}) {
      const event = world.calendars.add(owner, { subject, ...time, ...rest });
      await look();
      return event;
    },
    /** Takes the choice whose label matches, in the oldest question. */
    async choose(label) {
      const [{ id, choices }] = await questions();
      await h.write((tx) => answer(tx, id, choices.find((choice) => label.test(choice.label)).id));
      await look();
    },
    meetings: () =>
      world.state.events.filter(({ status, attendees }) => status === 'confirmed' && attendees.length > 0),
    holds: () => world.state.events.filter(({ status }) => status === 'hold'),
    sent: () => world.state.written.filter(({ sent }) => sent).map(({ mail }) => mail),
    tasks: async () => (await h.tasks()).filter(({ type }) => type === 'meeting'),
  };
}
