import { expect, test } from 'vitest';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { segmentsOf } from '../../../server/history/history.ts';
import { why } from '../../../server/history/why/why.ts';
import { ME, openRadar, proposal, START } from '../harness.ts';
import { serve } from '../http/client.ts';

import { BO, desk, stepOf } from './desk.ts';

test('"why?" follows the record from an action back to the sentence, with the threshold of that moment', async () => {
  const d = await desk();
  const { id } = await d.wish({ email: BO, name: 'Bo Tran' });
  await d.h.write((tx) =>
    tx.account.save({
      ...tx.user,
      settings: { ...tx.user.settings, threshold: 0.2, autonomy: { ...tx.user.settings.autonomy, book: 'never' } },
    }),
  );
  const booking = stepOf(await d.latest(id), 'Change the calendar').items.find(({ text }) =>
    text.startsWith('Booked “'),
  );
  const chain = [];
  for (let next = booking.id; next; ) {
    const { because } = await why(d.h.space, next);
    chain.push(...because.map(({ text }) => text));
    next = because.find((reason) => /^(event|task):/.test(reason.id))?.id;
  }
  expect(chain).toEqual(
    expect.arrayContaining([
      'Your settings let Radar book meetings by itself.',
      'Radar was 95% sure, and your threshold was 90%. With a higher threshold you would have been asked.',
      'Bo Tran wrote “Lease”',
    ]),
  );
});

test('"why?" explains a field and a question, and "why not?" a mail without a task', async () => {
  const h = await openRadar();
  const mail = await h.receive({
    proposals: [
      proposal({ confidence: 0.7, due: later(START, DAY), assumed: ['London time'] }),
      proposal({ confidence: 0.31, evidence: ['Thoughts?'] }),
    ],
  });
  const reasons = async (subject) => (await why(h.space, subject)).because.map(({ text }) => text).join(' | ');
  expect(await reasons(`field:${(await h.task()).id}:due`)).toMatch(
    /The mail says: “Could you send the floor plan\?” \| Radar assumed: London time/,
  );
  expect(await reasons(`question:${(await h.read.questions.list())[0].id}`)).toContain(
    '70% sure, and your threshold was 90%',
  );
  expect(await reasons(`mail:${mail.id}`)).toContain(
    '“Thoughts?”: Radar was 31% sure, and was set to make no task below 50%',
  );
  for (const subject of [
    'event:1e99',
    'task:none',
    'nonsense',
    'rank:none',
    'person:nobody',
    'setting:x:floor',
    `field:${(await h.task()).id}:contents`,
  ])
    await expect(why(h.space, subject)).rejects.toThrow(/no record|no such/);
});

/** An answer with every reason asked about in turn, to the bottom. */
async function unfolded(space, subject, indent = '') {
  const lines = [];
  for (const { text, id } of (await why(space, subject)).because)
    lines.push(`${indent}${text}`, ...(id ? [await unfolded(space, id, `${indent}  `)] : []));
  return lines.join('\n');
}

test('"why is it not done?" leads through the question, the plan and the settings of that moment to the mail', async () => {
  const d = await desk({ autonomy: {} });
  const { call } = await serve(d.h);
  const set = async (change) => call('PUT /settings', { ...(await call('GET /settings')).body, ...change });
  await set({ threshold: 0.8 });
  const { id } = await d.wish({ email: BO, name: 'Bo Tran' });
  await d.h.wait(HOUR);
  await set({ threshold: 0.99 });
  expect(await unfolded(d.h.space, `standing:${id}`)).toMatchInlineSnapshot(`
    "Radar waits for your answer: Book “Lease” on Tue 9 Mar, 09:00–09:30, with Bo Tran?
      Your settings have Radar ask before it does this.
        It had not been changed since Radar was set up.
      Radar planned this: Book “Lease” on Tue 9 Mar, 09:00–09:30, with Bo Tran
        Where it stood: Found a time: Tue 9 Mar, 09:00
        Radar went ahead without asking
          Radar was 95% sure, and your threshold was 80%. With a higher threshold you would have been asked.
            You set it on Thu 4 Mar, 14:00.
          Bo Tran wrote “Lease”"
  `);
});

test('"why?" explains a rank by its grounds, each of which can be asked about', async () => {
  const h = await openRadar();
  const { call } = await serve(h);
  await call('PUT /facts', { kind: 'person', about: ME.email, property: 'manager', value: BO });
  await h.receive({ proposals: [proposal({ description: 'Other' })] });
  const mail = await h.receive({
    from: { email: BO, name: 'Bo Tran' },
    subject: 'Plan',
    proposals: [proposal({ originator: BO, due: later(START, DAY) })],
  });
  const [{ id }] = await h.read.tasks.fromMail([mail.id]);
  expect((await call(`GET /why/rank:${id}`)).body.text).toMatch(/^It is number 1 of 2 on your list/);
  expect(await unfolded(h.space, `rank:${id}`)).toMatchInlineSnapshot(`
    "Due tomorrow (+6.8 points)
      The mail says: “Could you send the floor plan?”
      “Send the floor plan” became a task
        The mail says: “Could you send the floor plan?”
        Radar was 95% sure, and your threshold was 90%. With a higher threshold you would have been asked.
          It had not been changed since Radar was set up.
        Bo Tran wrote “Plan”
    From your manager (+3.0 points)
      To you: Your manager. Because your manager is Bo Tran.
      Name: Bo Tran. Learned from your mail.
      Mail: 0 from you, 2 from them. Learned from your mail."
  `);
});

test('whatever the history shows, and whatever it offers to explain, has a reason', async () => {
  const d = await desk();
  const { id } = await d.negotiate();
  await d.apply(await d.latest(id), 'retry');
  await d.apply(await d.latest(id), 'undo');
  const acts = ({ items, ...act }) => (items ? items.flatMap(acts) : [act]);
  const subjects = [...(await segmentsOf(d.h.read, id)).flatMap(acts), ...(await why(d.h.space, `task:${id}`)).also];
  expect(subjects.length).toBeGreaterThan(20);
  for (const { id: subject, text } of subjects)
    expect(await unfolded(d.h.space, subject), text).not.toMatch(/^\s*$|undefined/m);
});
