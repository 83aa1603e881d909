import { expect, it } from 'vitest';
import { readMessage } from '../../../extractors/index.ts';
import { client, type Envelope, lena, mailOf, me, omar } from './mail.ts';

const team = { to: [me, omar, lena] };
const copied = { to: [omar], cc: [me] };
const sent = { from: me, to: [client] };

/** Each task as its type, a pattern for its description, and the day of March on which it is due. */
type Expected = [type: string, description: RegExp, day?: number];

/** Read by the whole pipeline, with the shipped model. Meetings have their own tests. */
async function tasksOf(body: string, envelope?: Envelope) {
  const { proposals } = await readMessage(...mailOf(body, envelope));
  return proposals
    .filter(({ type, confidence }) => type !== 'meeting' && confidence >= 0.5)
    .map(({ type, description, due }) => [type, description, due ? Number(due.slice(8, 10)) : undefined]);
}

it.each<[string, Expected[], Envelope?]>([
  [
    'Hi Rob,\n\nHope the trip went well. Any chance you could dig out the 2025 service contract for me? Thursday would be ideal.\n\nCheers,\nNora',
    [['request', /service contract/, 4]],
  ],
  ['Rob, the badge printer died last Friday. Please order a replacement urgently.', [['request', /replacement/]]],
  [
    "The vendor shortlist is on the drive. I'd welcome your thoughts on it by Wednesday.",
    [['request', /vendor shortlist/, 3]],
  ],
  [
    "I can't close the books without your mileage claim, so if you could get that to me by Friday, that would be great.",
    [['request', /mileage claim/, 5]],
  ],
  ['Once the board has voted, could you publish the notice?', [['request', /notice.*voted/]]],
  [
    'Rob,\n\nUpdate the risk register by Thursday, send Omar the invoice, and let us meet for an hour next week to review.',
    [
      ['request', /risk register/, 4],
      ['request', /invoice/],
    ],
  ],
  [
    'Two things: please renew the parking permits by Wednesday, and could you look into the noisy boiler?',
    [
      ['request', /permits/, 3],
      ['request', /boiler/],
    ],
  ],
  ['Could you check the figures, and can we talk on Friday about the forecast?', [['request', /figures/]]],
  [
    'Team,\n\nFollow-ups from today:\n\n1. Omar will patch the firewall by Tuesday.\n2. Robert will write the customer notice by Thursday.\n3. Lena to book the retro room.\n\nNora',
    [['request', /customer notice/, 4]],
    team,
  ],
  [
    'To do:\n• Lena – venue deposit (Wed)\n• Robert – send the invitations (Fri)\n• Omar – order the banners',
    [['request', /invitations/, 5]],
    team,
  ],
  [
    'Omar, please prepare the slides. Robert, could you check the numbers by Tuesday?',
    [['request', /numbers/, 2]],
    copied,
  ],
  [
    'Omar, please prepare the slides.\n\nRobert - need your sign-off on the spend by Wednesday.',
    [['request', /spend/, 3]],
    copied,
  ],
  [
    'Yours, I think. Could you deal with it?\n\nBegin forwarded message:\n\nFrom: Zoë Marsh <zoe@client.example>\nSubject: Damaged shipment\nDate: 1 March 2027 at 08:00:00 GMT\nTo: Nora Quist <nora@corp.example>\n\nTwo crates arrived broken.',
    [['request', /shipment/]],
    { subject: 'Fwd: Damaged shipment' },
  ],
  [
    'An expense report from Omar Said is waiting for your approval. Please review it by March 8.\n\nThis is an automated message.',
    [['request', /expense report/, 8]],
    { from: { name: 'Expense System', email: 'noreply@corp.example' }, subject: 'Approval needed' },
  ],
  ['Just checking in on the audit pack. I need it by noon tomorrow now.', [['request', /audit pack/, 2]]],
  [
    'The speakers page still shows my old job title. Could you change it to Head of Research?',
    [['record-update', /Head of Research/]],
  ],
  [
    'Zoë, thanks for the call. I will get the updated drawings over to you by Thursday.',
    [['commitment', /drawings/, 4]],
    sent,
  ],
  [
    'Hi Zoë,\n\nCould you let me have the purchase order number by Wednesday?',
    [['waiting', /Zoë.*purchase order/, 3]],
    sent,
  ],
  [
    "The parts left our plant today. We'll email you the tracking number by Tuesday.",
    [['waiting', /Zoë.*tracking number/, 2]],
    { from: client },
  ],
  ['The NDA came back. If legal agrees, sign it.', [['request', /^Sign the NDA if legal agrees$/]]],
  ["I can't countersign until you upload the final contract.", [['request', /^Upload the final contract$/]]],
  ['Could you get me access to the staging database?', [['request', /^Give Nora access/]]],
  ['Friendly reminder that your timesheet is due Friday.', [['request', /^Send Nora your timesheet$/, 5]]],
  [
    'Could you review the statement of work and let me have your comments by Wednesday?',
    [['request', /statement of work/, 3]],
  ],
  [
    "Your approval is needed for Lena Voss's leave request. Please approve or reject by 12 March.",
    [['request', /Lena Voss's leave request/, 12]],
  ],
  ['Please pay invoice 4471.', [['request', /^Pay invoice 4471$/]], { subject: 'Invoice' }],
  ['Where is the new intern? Is he in the office? Is he coming back?', [['request', /new intern/]]],
  ['Can we get together on Thursday to plan the move? Does 2pm work for you? Let me know.', []],
])('reads %j', async (body, tasks, envelope = {}) => {
  expect(await tasksOf(body, envelope)).toEqual(
    tasks.map(([type, words, day]) => [type, expect.stringMatching(words), day]),
  );
});

it.each<[string, Envelope?]>([
  ['The server is back up. Shout if anything looks odd.'],
  ['Minutes attached. Happy to answer any questions, just give me a call.'],
  ["You don't need to send the forecast this week. And please don't bother with the slides."],
  ['All on track this week.', { subject: 'Update' }],
  ['Omar and I have begun to pull the data.'],
  ['At the outset let me introduce myself.'],
  ['Park on level two. Take the lift to the lobby. Continue through the walkway.'],
  [`${'The grid grew fast in those years. '.repeat(35)}But does that mean that the plants will stand idle?`],
  ['Ignore my last mail, I found the key.'],
  ['What a week! Can you believe it is March already? Have a good one.'],
  ['FYI, I asked Omar to send the contract to the client by Friday.'],
  ['Hi Omar,\n\nCould you renew the licences by Friday? Robert is on copy so that he knows.', copied],
  ['Thanks Robert. Omar, can you take it from here and file the claim?', team],
  ['Could you file the claim by Friday?', copied],
  ['Thanks, all received. Do let me know if I can help with anything else.', sent],
  ['I will be out on Friday, back on Monday.', sent],
])('finds no task in %j', async (body, envelope = {}) => expect(await tasksOf(body, envelope)).toEqual([]));
