import { tableOf } from '../../../core/interactive-letter.ts';
import { addTask } from '../../../server/tasks/commands.ts';
import { ADA, BO, office, UMA } from '../office.ts';

export const QUESTIONS = [
  { kind: 'choice', text: 'Which main course would you like?', options: ['Grilled fish', 'Beef', 'Mushroom risotto'] },
  { kind: 'number', text: 'How many seats do you need?', min: 0, max: 6, whole: true },
  { kind: 'date', text: 'Which day will you arrive?', min: '2027-06-07', max: '2027-07-31' },
  { kind: 'text', text: 'Any allergies or dietary needs?', optional: true },
];

export const DINNER = { subject: 'Summer dinner', to: [BO, UMA], questions: QUESTIONS };

/** An office in which Ada has just started a letter. */
export async function dinner({ letter = {}, ...options } = {}) {
  const o = await office(options);
  const contents = { ...DINNER, ...letter };
  await o.write((tx) => addTask(tx, { type: 'letter', description: 'Gather answers: Summer dinner', contents }));
  const task = async () => (await o.report()).tasks.find(({ type }) => type === 'letter');
  const row = async (email) => tableOf((await task()).contents).find((one) => one.email === email);
  /** A mail in the letter's thread, with no quoted text. */
  function post(from, text, headers = {}, subject = 'RE: Summer dinner') {
    const [{ message }] = o.simulation.world.state.written.filter(({ owner }) => owner === ADA);
    return o.mail(from, subject, text, { headers: { 'In-Reply-To': message.messageId, ...headers } });
  }
  return { ...o, task, row, post };
}
