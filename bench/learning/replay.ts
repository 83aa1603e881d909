import type { Reading } from '../../core/reading.ts';
import { settingsSchema } from '../../core/settings.ts';
import type { Task } from '../../core/task.ts';
import { DAY, later, MINUTE } from '../../core/time/instant.ts';
import { loadSpecialists } from '../../server/built-ins.ts';
import { toMail } from '../../server/intake/envelope.ts';
import { takeIn } from '../../server/intake/intake.ts';
import { inlineReader, type ReadMail } from '../../server/intake/read-mail.ts';
import { createLog } from '../../server/log.ts';
import { Radar } from '../../server/radar.ts';
import type { Space } from '../../server/space.ts';
import { addTask, confirm, dismiss } from '../../server/tasks/commands.ts';
import { type Ask, SimulatedUser } from './simulated-user.ts';

export const ANSWERS = 50;
export const FURTHER_ASKS = 100;

/** What became of one of the further asks. */
export interface Outcome {
  wanted: boolean;
  made: boolean;
  /** The task was made, and waits to be confirmed. */
  asked: boolean;
}

const ME = { email: 'ada@corp.example', aliases: [], timeZone: 'UTC' };
const NOW = '2027-03-05T09:00:00.000Z';
const YESTERDAY = later('2027-03-05T00:00:00.000Z', -DAY);

/** The ask as a mail with a dictated reading, which keeps the extractors out of the result. */
function asMail(ask: Ask, number: number): ReadMail {
  const { type, description, confidence, sentence } = ask;
  const other = { name: ask.who, email: `${ask.who.toLowerCase()}@corp.example` };
  const own = type === 'commitment';
  const recipient = own ? other : { email: ME.email };
  const colleagues = Array.from({ length: ask.recipients }, (_, at) => ({ email: `team${at}@corp.example` }));
  const message = {
    messageId: `<${number}@corp.example>`,
    references: [],
    // Numbered, so that each ask is a thread of its own.
    subject: `${ask.subject} (${number})`,
    from: own ? { email: ME.email } : other,
    to: ask.onCc && !own ? colleagues : [recipient, ...colleagues.slice(1)],
    cc: ask.onCc && !own ? [recipient] : [],
    replyTo: [],
    sentAt: later(YESTERDAY, ask.hour * 60 * MINUTE),
    utcOffset: 0,
    text: sentence,
    html: null,
    headers: [],
    attachments: [],
    encrypted: false,
  };
  const proposal = { type, description, confidence, originator: other.email, evidence: [sentence] };
  const reading: Reading = {
    status: 'analysed',
    category: 'personal',
    parts: [{ kind: 'own', text: sentence }],
    sentences: [],
    proposals: [{ ...proposal, due: null, assumed: [], contents: {} }],
  };
  const mail = toMail({ message, folder: own ? 'sent' : 'inbox', source: 'replay' }, reading, NOW);
  return { mail, body: reading.parts };
}

async function deliver(space: Space, read: ReadMail): Promise<Task | undefined> {
  await space.write((tx) => takeIn(tx, read, false));
  await space.radar.runner.settle();
  return (await space.read.tasks.fromMail([read.mail.id]))[0];
}

async function play(space: Space, user: SimulatedUser): Promise<Outcome[]> {
  // Drawn first, so that they are the same however many mails the answers take.
  const further = Array.from({ length: FURTHER_ASKS }, () => user.nextAsk());
  let mails = 0;
  for (let answers = 0; answers < ANSWERS; ) {
    const ask = user.nextAsk();
    const read = asMail(ask, mails++);
    const task = await deliver(space, read);
    const answer = user.answer(ask, task !== undefined);
    if (!answer) continue;
    const added = { type: ask.type, description: ask.description, sourceId: read.mail.id, evidence: [ask.sentence] };
    await space.write((tx) => (task ? (answer === 'confirm' ? confirm : dismiss)(tx, task) : addTask(tx, added)));
    answers += 1;
  }

  const outcomes: Outcome[] = [];
  for (const ask of further) {
    const task = await deliver(space, asMail(ask, mails++));
    outcomes.push({ wanted: user.wants(ask), made: task !== undefined, asked: task?.state === 'CREATED' });
  }
  return outcomes;
}

/** Gives the real server one simulated user's answers, and then further mail, which the user leaves unanswered. */
export async function replay(seed: number, learning: boolean): Promise<Outcome[]> {
  const radar = await Radar.open({
    location: { file: ':memory:', throwAway: true },
    clock: () => NOW,
    reader: inlineReader,
    specialists: await loadSpecialists(),
    connect: () => ({}),
    log: createLog('silent'),
  });
  try {
    const { id } = await radar.store.users.enrol(ME, settingsSchema.parse({ learning }));
    return await play(radar.space(id), new SimulatedUser(seed));
  } finally {
    await radar.close();
  }
}
