import { LocalOrganisation } from '../../../connectors/local/index.ts';
import { lookForChanges } from '../../../server/attend.ts';
import { priceOf } from '../../../server/history/cost.ts';
import { segmentsOf } from '../../../server/history/history.ts';
import { transform } from '../../../server/history/transform.ts';
import { ME, openRadar, proposal, readMail } from '../harness.ts';

export const [BO, UMA] = ['bo@corp.example', 'uma@client.example'];
export const TUESDAY = { start: '2027-03-09T00:00:00.000Z', end: '2027-03-10T00:00:00.000Z' };

/** The real specialists and the local connector. Mail that Radar wrote is read back without the model. */
export async function desk({ autonomy = 'auto', ...options } = {}) {
  const people = [ME, { email: BO, name: 'Bo Tran', timeZone: ME.timeZone }];
  const world = new LocalOrganisation({ domains: ['corp.example'], people, rooms: [] }, () => h.space.now);
  const reader = {
    read: async ({ item: { message, folder } }) => readMail({ ...message, folder }),
    close: async () => {},
  };
  const h = await openRadar({
    connect: () => world.connectorFor(ME.email),
    reader,
    grace: 0,
    settings: { autonomy },
    ...options,
  });
  const look = () => h.write(lookForChanges);
  await look();

  async function wish(from, contents, subject = 'Lease') {
    const meeting = { topic: subject, attendees: [from], windows: [TUESDAY], ...contents };
    const wanted = proposal({
      type: 'meeting',
      description: `Meet about the ${subject}`,
      originator: from.email,
      evidence: ['Can we meet on Tuesday?'],
      contents: meeting,
    });
    const mail = await h.receive({ from, subject, proposals: [wanted] });
    await look();
    return { mail, id: (await h.read.tasks.fromMail([mail.id]))[0].id };
  }
  const latest = async (id) => (await segmentsOf(h.read, id)).at(-1);
  async function apply(segment, how, rest = {}) {
    const { seal } = await priceOf(h.space, segment.id, how);
    const task = await transform(h.space, segment.id, { how, seal, weeks: 4, ...rest });
    await h.radar.runner.settle();
    await look();
    return task;
  }
  return {
    h,
    world,
    wish,
    look,
    latest,
    apply,
    meetings: () =>
      world.state.events
        .filter(({ status }) => status !== 'cancelled')
        .map(({ start, end, status }) => `${status} ${start.slice(5, 16)}-${end.slice(11, 16)}`),
    transcript: async (id) => (await segmentsOf(h.read, id)).flatMap((segment) => lines(segment, '')).join('\n'),
    /** Uma asks, is offered times and, unless told not to, takes the second. */
    async negotiate({ answered = true } = {}) {
      const from = { email: UMA, name: 'Uma Lind' };
      const { mail, id } = await wish(from);
      const sentences = [{ text: 'The second one works.', acts: { accept: 1 }, times: [] }];
      const reply = async () => {
        await h.receive({
          from,
          subject: 'RE: Lease',
          references: [mail.messageId, world.state.written[0].message.messageId],
          sentences,
        });
        await look();
      };
      if (answered) await reply();
      return { id, reply };
    },
  };
}

function lines(item, indent) {
  if (item.text !== undefined)
    return [
      `${indent}${item.by}, ${item.bearing}: ${item.text}${item.options === undefined ? '' : ` [${item.options}]`}`,
    ];
  return [
    `${indent}(${[item.standing, item.begunAs].filter(Boolean).join(' ')}) ${item.purpose}`,
    ...item.items.flatMap((inner) => lines(inner, `${indent}  `)),
  ];
}

export const stepOf = (segment, purpose) => segment.items.find((item) => item.purpose === purpose);
