import { join } from 'node:path';
import type { Message } from '../core/message.ts';
import type { Reading } from '../core/reading.ts';
import { settingsSchema } from '../core/settings.ts';
import { toMail } from '../server/intake/envelope.ts';
import { takeIn } from '../server/intake/intake.ts';
import { inlineReader } from '../server/intake/read-mail.ts';
import { createLog } from '../server/log.ts';
import { Radar } from '../server/radar.ts';
import { saveRules } from '../server/rules/editing.ts';
import type { Benchmark } from './benchmark.ts';
import { median } from './statistics.ts';

const [RULES, MESSAGES, WARM_UP] = [500, 400, 100];
const NOW = '2027-03-04T14:00:00.000Z';

const KINDS = [
  (n: number) => `If the sender of the message is "sender${n}@example.com" then dismiss the task.`,
  (n: number) => `If the subject of the message contains "project ${n}." then set the priority of the task to "high".`,
  (n: number) =>
    `If the sender is outside my organisation and the text of the message contains "order ${n}" then ask me.`,
  (n: number) => `If the type of the task is "meeting" and the sender is "Person${n}" then offer mornings only.`,
  (n: number) =>
    `If the due date of the task is not known and the subject starts with "ticket ${n}" or "case ${n}" then remind me in 3 days.`,
];

/** Milliseconds of processor time, which other work on the machine disturbs less than it does the clock. */
const cpuTime = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

function mailOf(subject: string, number: number): Parameters<typeof takeIn>[1] {
  const [from, text] = [{ email: `person${number % 40}@example.org` }, 'Could you send the floor plan? '.repeat(30)];
  const envelope = {
    messageId: `<${number}@example.org>`,
    references: [],
    subject,
    from,
    to: [{ email: 'me@corp.example' }],
    cc: [],
    replyTo: [],
  };
  const message: Message = {
    ...envelope,
    sentAt: NOW,
    utcOffset: 0,
    text,
    html: null,
    headers: [],
    attachments: [],
    encrypted: false,
  };
  const proposal = {
    type: 'request',
    description: 'Send the floor plan',
    confidence: 0.95,
    due: null,
    originator: from.email,
    evidence: [],
    assumed: [],
    contents: {},
  };
  const reading: Reading = {
    status: 'analysed',
    category: 'personal',
    parts: [{ kind: 'own', text }],
    sentences: [],
    proposals: [proposal],
  };
  return { mail: toMail({ message, folder: 'inbox', source: 'bench' }, reading, NOW), body: reading.parts };
}

export const benchmark: Benchmark = {
  about: `the CPU time that ${RULES} rules add to a message, from storing it to its ranked task`,
  async *run(_, scratch) {
    const location = { file: join(scratch, 'radar.sqlite'), throwAway: true };
    const radar = await Radar.open({
      location,
      clock: () => NOW,
      reader: inlineReader,
      specialists: [],
      connect: () => ({}),
      log: createLog('silent'),
    });
    try {
      const enrol = async (email: string) =>
        radar.space(
          (await radar.store.users.enrol({ email, aliases: [], timeZone: 'Europe/London' }, settingsSchema.parse({})))
            .id,
        );
      const [without, withRules] = [await enrol('you@corp.example'), await enrol('me@corp.example')];
      await withRules.write((tx) =>
        saveRules(tx, Array.from({ length: RULES }, (_, n) => KINDS[n % KINDS.length]?.(n)).join('\n')),
      );
      let number = 0;
      // The two users get each message in turn, so that a busy machine slows both alike.
      const added = async (subject: string): Promise<number> => {
        const differences: number[] = [];
        for (const last = number + WARM_UP + MESSAGES; number < last; number += 1) {
          const times = new Map<unknown, number>();
          for (const space of number % 2 ? [without, withRules] : [withRules, without]) {
            const [mail, start] = [mailOf(`${subject} ${number}`, number), cpuTime()];
            await space.write((tx) => takeIn(tx, mail, false));
            await radar.runner.settle();
            times.set(space, cpuTime() - start);
          }
          differences.push((times.get(withRules) ?? 0) - (times.get(without) ?? 0));
        }
        return median(differences.slice(WARM_UP));
      };
      const tried = await added('Floor plan');
      yield {
        name: 'all are tried, and none fires',
        value: `${tried.toFixed(2)} ms`,
        target: { text: 'under 2 ms', met: tried < 2 },
      };
      const fired = await added('Project 1. Floor plan');
      yield { name: 'one fires, changes the task and is recorded', value: `${fired.toFixed(2)} ms` };
    } finally {
      await radar.close();
    }
  },
};
