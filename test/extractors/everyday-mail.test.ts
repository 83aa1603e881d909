import { expect, test } from 'vitest';
import { readMessage } from '../../extractors/index.ts';
import { client, type Envelope, lena, mailOf, me, omar } from './asks/mail.ts';

const team = { to: [me, omar, lena] };
const from = (email: string, subject: string) => ({ from: { email }, subject });

/** Read by the whole pipeline. Each task is its description, with the day of March on which it is due. */
async function listed(body: string, envelope?: Envelope) {
  const [message, context] = mailOf(body, envelope);
  const { proposals } = await readMessage(body.startsWith('<') ? { ...message, html: body } : message, context);
  return proposals
    .filter(({ confidence }) => confidence >= 0.5)
    .map(({ description, due }) => description + (due ? ` @${Number(due.slice(8, 10))}` : ''));
}

const table = (...rows: string[][]) =>
  `<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>')}</td></tr>`).join('')}</table>`;

test.each<[string, string[], Envelope?]>([
  [
    table(['Who', 'What', 'When'], ['Omar', 'Order the signs', 'March 4'], ['Robert', 'Renew the permit', 'March 9']),
    ['Renew the permit @9'],
    team,
  ],
  [
    table(
      ['Action', 'Owner', 'Due'],
      ['Order the signs', 'Omar', 'March 4'],
      ['Renew the permit', 'Robert', 'March 9'],
    ),
    ['Renew the permit @9'],
    team,
  ],
  ['', ['Sign the van lease @3'], { subject: 'Please sign the van lease by Wednesday (EOM)' }],
  ['All staff must return their old badges by March 12.', ['Return your old badges @12'], team],
  ['Aisle or window?', [expect.stringMatching(/^Answer Nora.*isle or window\?$/)]],
  ['pls send me ur slides b4 friday', [expect.stringMatching(/^Send Nora your slides @/)]],
  ['PFA the duty roster. Kindly approve the same. Please do the needful.', ['Approve the duty roster']],
  ["I understand if you're swamped, but could you proofread the brochure?", ['Proofread the brochure']],
  ["If you could renew the permit I'd be very grateful.", ['Renew the permit']],
  ['Please sign the deed. Should you have any questions, do not hesitate to contact me.', ['Sign the deed']],
  ['Are you kidding me? Please refund the deposit.', ['Refund the deposit']],
  ['No action needed on the lease. Could you renew the permit?', ['Renew the permit']],
  ['Next steps:\n\n1. Robert to renew the permit\n2. Omar to order the signs', ['Renew the permit'], team],
  [
    'REVIEW NOW\n\nPlease approve the travel request by March 4.',
    ['Approve the travel request @4'],
    from('noreply@trips.example', 'Approval needed'),
  ],
  [
    'Please confirm your appointment by March 3.',
    [expect.stringMatching(/^Confirm your appointment.* @3$/)],
    from('desk@clinic.example', 'Appointment reminder'),
  ],
  [
    "We need to look at the roof together. I'm free Thursday morning or Friday after 2.",
    [expect.stringMatching(/^Meet Zoë/)],
    { from: client, subject: 'Roof' },
  ],
  ["Let's find some time when you're back.", [expect.stringMatching(/^Meet Nora/)]],
])('reads %j', async (body, tasks, envelope = {}) => expect(await listed(body, envelope)).toEqual(tasks));

test.each<[string, Envelope?]>([
  ['', { subject: 'RE: Please sign the van lease' }],
  ['Can you resend the door code? Oh wait, never mind, I have it.'],
  ['Here is how to clear the jam:\n\n1. Open the side panel.\n2. Remove the toner.\n3. Close the panel.'],
  ['My notes from the fair, no action needed.\n\nIs the market turning? Hard to say.'],
  ['FYI the town hall has been moved to Friday at 3pm. Nothing for you to do.', team],
  ["Drop by for a beer some time when you're in the area."],
  ["Got it, thanks. I'll pass it along.", { from: client, subject: 'RE: Permit' }],
  [
    'It is on its way. How did we do? Tell us what you think.',
    from('shop@tools.example', 'Your order 5512 has shipped'),
  ],
  ["Your code is 112233. If it wasn't you, please reset your password.", from('id@bank.example', 'Your sign-in code')],
  [
    'Hi Robert, I came across your profile. We help firms like yours reduce freight costs by 30%. Open to a quick call on Thursday?',
    from('max@pitch.example', 'Freight'),
  ],
])('finds no task in %j', async (body, envelope = {}) => expect(await listed(body, envelope)).toEqual([]));

test('a pitch from someone whom the user deals with is read', async () => {
  const body = 'We help firms like yours reduce freight costs by 30%. Open to a quick call on Thursday?';
  expect(await listed(body, { from: client, known: [client] })).toHaveLength(1);
});
