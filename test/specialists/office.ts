import { onTestFinished } from 'vitest';
import { answer } from '../../server/dialog/answer.ts';
import { reportOn } from '../../server/simulate/report.ts';
import { parseScenario } from '../../server/simulate/scenario.ts';
import { Simulation } from '../../server/simulate/simulation.ts';
import { stepSchema } from '../../server/simulate/steps.ts';

export const [ADA, BO, CY, DEV] = ['ada', 'bo', 'cy', 'dev'].map((name) => `${name}@firm.example`);
export const [UMA, WIM] = ['uma@client.example', 'wim@vendor.example'];

/** Monday 7 June 2027, 09:00 in London, is `at(7, '09:00')`. */
export const at = (day, time) => `2027-06-${String(day).padStart(2, '0')}T${time}:00+01:00`;

export const entry = (subject, day, from, until, rest = {}) => ({
  subject,
  start: at(day, from),
  end: at(day, until),
  ...rest,
});

const PEOPLE = {
  [ADA]: { name: 'Ada Quill', radar: true, manager: CY },
  [BO]: { name: 'Bo Tran', manager: ADA },
  [CY]: { name: 'Cyrus Vale' },
  [DEV]: { name: 'Devika Rao', timeZone: 'Asia/Kolkata' },
  [UMA]: { name: 'Uma Lind' },
  [WIM]: { name: 'Wim de Groot', timeZone: 'Europe/Amsterdam' },
};

const ROOMS = [
  { email: 'nook@firm.example', name: 'Nook', building: 'East', capacity: 3 },
  { email: 'loft@firm.example', name: 'Loft', building: 'East', capacity: 10, features: ['projector'] },
  { email: 'hall@firm.example', name: 'Hall', building: 'West', capacity: 30 },
];

/** The whole product, model and all, in a small firm. It starts on Wednesday 2 June 2027, and Ada is the user. */
export async function office({ settings = {}, calendar = [], people = {}, start = at(2, '09:00') } = {}) {
  const ada = { settings: { threshold: 0, autonomy: 'auto', ...settings }, calendar };
  const cast = Object.entries(PEOPLE).map(([email, person]) => ({
    email,
    timeZone: 'Europe/London',
    ...person,
    ...(email === ADA && ada),
    ...people[email],
  }));
  const simulation = await Simulation.open(
    parseScenario({ start, organisation: { domains: ['firm.example'] }, people: cast, rooms: ROOMS, steps: [] }),
  );
  onTestFinished(() => simulation.close());

  const report = async (user = ADA) => (await reportOn(simulation))[user];
  const space = () => simulation.spaceOf(ADA);
  async function play(step) {
    await stepSchema(step).play(simulation);
    await simulation.settle();
    return report();
  }
  async function write(change) {
    await (await space()).write(change);
    await simulation.settle();
    return report();
  }
  return {
    simulation,
    report,
    space,
    play,
    write,
    mail: (from, subject, text, rest = {}) => play({ mail: { from, to: [ADA], subject, text, ...rest } }),
    reply: (from, text) => play({ reply: { from, text } }),
    wait: (duration) => play({ wait: duration }),
    say: (word) => play({ answer: { user: ADA, with: word } }),
    choices: async () => (await (await space()).read.questions.list())[0]?.choices.map(({ label }) => label),
    /** Takes the choice whose label matches, in the oldest question. */
    choose: (label) =>
      write(async (tx) => {
        const [question] = await tx.questions.list();
        await answer(tx, question.id, question.choices.find((choice) => label.test(choice.label)).id);
      }),
  };
}

/** The confirmed meetings that have attendees, as `8 10:00-10:30`. */
export const meetings = ({ calendar }) =>
  calendar
    .filter(({ status, attendees }) => status === 'confirmed' && attendees.length > 0)
    .map(({ start, end }) => `${Number(start.slice(8, 10))} ${start.slice(11, 16)}-${end.slice(11, 16)}`);
