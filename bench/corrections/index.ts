import { dirname } from 'node:path';
import type { Register } from '../../core/register.ts';
import { addRegister } from '../../server/registers/registers.ts';
import { parseScenario } from '../../server/simulate/scenario.ts';
import { Simulation } from '../../server/simulate/simulation.ts';
import { stepSchema } from '../../server/simulate/steps.ts';
import type { Benchmark, Figure } from '../benchmark.ts';
import { answerTo, asAnswer, type Case, casesIn, registersIn, senderOf, verdictOn } from './score.ts';

const FILES = ['staff-page.csv', 'speaker-list.json', 'programme.yaml', 'volunteer-rota.csv'];
const USER = { email: 'ada@uni.example', name: 'Ada Quill', timeZone: 'Europe/London' };

/** The mail arrives at a whole server. Its user confirms each task and approves nothing, so no file is written. */
async function delivered(mail: Case, registers: Register[]): Promise<Partial<Case> | undefined> {
  const sender = { ...senderOf(mail), timeZone: USER.timeZone };
  const policy = { registerFolders: registers.map(({ path }) => dirname(path)) };
  const simulation = await Simulation.open(
    parseScenario({
      start: '2027-03-04T09:00:00+00:00',
      organisation: { domains: ['uni.example'], policy },
      people: [{ ...USER, radar: true, settings: { threshold: 0 } }, sender],
      steps: [],
    }),
  );
  try {
    const space = await simulation.spaceOf(USER.email);
    for (const register of registers) await addRegister(space, register);
    const { subject, text } = mail;
    await stepSchema({ mail: { from: sender.email, to: [USER.email], subject, text } }).play(simulation);
    await simulation.settle();
    const task = (await space.read.tasks.list({ show: 'open' })).find(({ type }) => type === 'record-update');
    if (!task) return undefined;
    const action = (await space.read.plans.unfinished(task.id))[0]?.steps[0]?.action;
    return action?.do === 'update-record' && action.changes[0]
      ? asAnswer(action.register.name, action.changes[0])
      : { ask: true };
  } finally {
    await simulation.close();
  }
}

function figure(name: string, verdicts: string[]): Figure {
  const count = (verdict: string): number => verdicts.filter((one) => one === verdict).length;
  return {
    name,
    value: ['right', 'asked', 'missed', 'wrong'].map((verdict) => `${count(verdict)} ${verdict}`).join(', '),
    target: { text: '85% right, none wrong', met: count('right') >= 0.85 * verdicts.length && count('wrong') === 0 },
  };
}

export const benchmark: Benchmark = {
  about: 'model-written correction mails, each read against four registers at once',
  async *run() {
    const [registers, cases] = [await registersIn(FILES), casesIn('held-out.yaml')];
    yield figure(
      'the reader alone',
      cases.map((mail) => verdictOn(mail, answerTo(mail, registers))),
    );
    const verdicts: string[] = [];
    for (const mail of cases) verdicts.push(verdictOn(mail, await delivered(mail, registers)));
    yield figure('from arrival to the approval', verdicts);
  },
};
