import { expect, test } from 'vitest';
import { BY_USER } from '../../../server/space.ts';
import { changeTask, taskById } from '../../../server/tasks/manager.ts';
import { ADA, at, BO, CY, DEV, office, UMA, WIM } from '../office.ts';

/** Plays `[from, text, fields]` in turn, an hour apart. The first mail's other side gets all of Ada's. */
async function thread(other, ...mails) {
  const o = await office({ settings: { autonomy: {} } });
  for (const [index, [from, text, fields]] of mails.entries()) {
    const reply = index > 0 ? { inReplyTo: 'first' } : { id: 'first' };
    const to = [from === ADA ? other : ADA];
    await o.mail(from, index > 0 ? 'RE: Depot move' : 'Depot move', text, { to, ...reply, ...fields });
    await o.wait('PT1H');
  }
  const { tasks } = await o.report();
  return tasks.filter(({ state }) => !['COMPLETED', 'CANCELLED', 'DELETED'].includes(state));
}

const about = (pattern, fields) => ({ description: expect.stringMatching(pattern), ...fields });

test.each([
  [
    'a question back, its answer, and then the delivery',
    [
      CY,
      [CY, 'Could you put together the removal budget by 11 June?'],
      [ADA, 'Should it include insurance?'],
      [CY, 'Yes, include it.'],
      [ADA, 'Budget attached, insurance included.'],
    ],
    [],
  ],
  [
    'an attachment of something else',
    [
      CY,
      [CY, 'Please send me the floor plan by Friday.'],
      [ADA, 'Attached is the parking permit, in case you need it.'],
    ],
    [about(/floor plan/)],
  ],
  [
    'a promise that slips twice',
    [
      WIM,
      [ADA, 'Wim, can you send me the shelving quote by Friday?'],
      [WIM, 'Sorry, Friday is too tight. You will have it on Tuesday.'],
      [WIM, 'Our supplier is late, so make that 10 June.'],
    ],
    [about(/quote/, { type: 'waiting', due: expect.stringContaining('2027-06-10') })],
  ],
  [
    'a question that is only going to be looked into',
    [UMA, [ADA, 'Uma, how many pallets are you storing with us?'], [UMA, "Good question. I don't know offhand."]],
    [about(/pallets/, { type: 'waiting' })],
  ],
  [
    'an ask that is swapped for another',
    [
      CY,
      [CY, 'Can you book the removal van for 14 June?'],
      [CY, "Don't bother with the van, Bo has hired one. Could you order packing crates instead?"],
    ],
    [about(/crates/)],
  ],
  [
    'an answer without headers',
    [
      WIM,
      [ADA, 'Wim, please send me the signed contract.'],
      [WIM, 'The signed contract is enclosed.', { inReplyTo: undefined, subject: 'AW: Depot move' }],
    ],
    [],
  ],
  [
    'a promise of the user’s own that is kept',
    [
      UMA,
      [ADA, "I'll send you the new address and the access codes tomorrow."],
      [ADA, 'As promised: we are at 4 Mill Lane, and the access code is 7731.'],
    ],
    [],
  ],
  [
    'thanks in advance',
    [
      CY,
      [CY, 'Could you review the fire certificate?'],
      [ADA, 'Sure, I will look at it on Monday.'],
      [CY, 'Great, got it. Thanks!'],
    ],
    [about(/certificate/, { due: at(7, '17:00') })],
  ],
  [
    'a delivery that is taken for granted too soon',
    [
      WIM,
      [ADA, 'Wim, could you send me the insurance policy?'],
      [WIM, 'I have received your request and passed it to our legal team.'],
    ],
    [about(/policy/, { type: 'waiting' })],
  ],
  [
    'a withdrawal that is denied',
    [
      CY,
      [CY, 'Please update the staff rota by Friday.'],
      [CY, 'Please ignore my typo in the subject. I still need the rota by Friday.'],
    ],
    [about(/rota/)],
  ],
  [
    'the user no longer needs it',
    [BO, [ADA, 'Bo, can you dig out the old lease?'], [ADA, 'Found it myself, so no need to look.']],
    [],
  ],
  [
    'one of two is delivered and the other refused',
    [
      DEV,
      [ADA, 'Devika, please send me the server inventory. Could you also renew the domain?'],
      [DEV, "Inventory attached. I can't renew the domain, as I have no access."],
    ],
    [],
  ],
  ...['slammed. tuesday ok?', 'Looks like Tuesday now.', 'How about Tuesday?'].map((text) => [
    `a new day and little else: ${text}`,
    [WIM, [ADA, 'Wim, can you send me the shelving quote by Friday?'], [WIM, text]],
    [about(/quote/, { type: 'waiting', due: expect.stringContaining('2027-06-08') })],
  ]),
  [
    'a day that answers a question',
    [WIM, [ADA, 'Wim, when does the shelving arrive?'], [WIM, 'Probably Tuesday.']],
    [],
  ],
])('%s', async (_, mails, left) => {
  expect(await thread(...mails)).toMatchObject(left);
});

test('a reminder that repeats its request makes no second task, until the first is done', async () => {
  const o = await office();
  const remind = async (subject, claim) => {
    await o.mail('noreply@firm.example', subject, `Please approve claim ${claim}.`);
    return (await o.wait('P1D')).tasks;
  };
  await remind('Claim to approve', 71);
  await remind('Claim to approve', 71);
  const [task, ...others] = await remind('Second reminder: Claim to approve', 71);
  expect([task.progress, others]).toEqual([expect.stringContaining('chased it twice'), []]);
  expect(await remind('Claim to approve', 72)).toHaveLength(2);
  await o.write(async (tx) => changeTask(tx, await taskById(tx, task.id), { state: 'COMPLETED' }, BY_USER));
  expect((await remind('Claim to approve', 71)).map(({ state }) => state)).toEqual(['RUNNING', 'RUNNING', 'COMPLETED']);
});

test('the same words with another due date are another request', async () => {
  const o = await office();
  await o.mail(CY, 'Timesheet', 'Please submit your timesheet by Friday.');
  await o.wait('P7D');
  expect((await o.mail(CY, 'Timesheet', 'Please submit your timesheet by Friday.')).tasks).toHaveLength(2);
});
