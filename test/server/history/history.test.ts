import { describe, expect, test } from 'vitest';
import { agendaOf } from '../../../core/agenda.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { approve, refuse } from '../../../server/actions/approval.ts';
import { priceOf } from '../../../server/history/cost.ts';
import { focusOf } from '../../../server/history/focus.ts';
import { recentSegments } from '../../../server/history/history.ts';
import { whatNext } from '../../../server/history/next.ts';
import { confirm, correct, markDone } from '../../../server/tasks/commands.ts';
import { handBack, takeOver } from '../../../server/tasks/hand-over.ts';
import { ME, openRadar, proposal, START } from '../harness.ts';

import { BO, desk, stepOf, TUESDAY, UMA } from './desk.ts';

describe('a negotiated meeting', () => {
  test('reads as a tree of goals and acts', async () => {
    const d = await desk({ autonomy: { send: 'auto', book: 'auto', hold: 'never' } });
    expect(await d.transcript((await d.negotiate()).id)).toMatchInlineSnapshot(`
      "(done) Meet about the Lease
        other, parameter: Uma Lind wrote: “Can we meet on Tuesday?”
        (done) Offer times
          radar, step: Ready to offer times [16]
          radar, step: Sent “RE: Lease” to Uma Lind (uma@client.example)
        (done) Agree on a time
          radar, step: Offered times to uma@client.example
        (done) Change the calendar
          other, parameter: Uma Lind wrote: “The second one works.”
          radar, step: Found a time: Tue 9 Mar, 09:30 [1]
          radar, step: Booked “Lease” on Tue 9 Mar, 09:30–10:00, with Uma Lind (uma@client.example)
          radar, step: Sent “RE: Lease” to Uma Lind (uma@client.example)
          radar, achieves: Booked for Tue 9 Mar, 09:30"
    `);
  });

  /** What a transformation adds to the transcript. All that was closed before it must read as it did. */
  async function transformed(how, { pick = (segment) => segment, answered = true, ...rest } = {}) {
    const d = await desk({ autonomy: { send: 'auto', book: 'auto', hold: 'never' } });
    const { id } = await d.negotiate({ answered });
    const acts = (text) => text.split('\n').filter((line) => !line.trim().startsWith('('));
    const before = await d.transcript(id);
    const task = await d.apply(pick(await d.latest(id)), how, rest);
    const after = await d.transcript(id);
    expect(acts(after).slice(0, acts(before).length)).toEqual(acts(before));
    return {
      ...d,
      id,
      transcript:
        task.id === id
          ? after
              .split('\n')
              .filter((line, at) => line !== before.split('\n')[at])
              .join('\n')
          : await d.transcript(task.id),
    };
  }

  test('stop', async () => {
    expect((await transformed('stop', { answered: false })).transcript).toMatchInlineSnapshot(`
      "(stopped) Meet about the Lease
        (stopped) Agree on a time
        user, interruption: You stopped it"
    `);
  });

  test('undo', async () => {
    const d = await transformed('undo');
    expect(d.meetings()).toEqual([]);
    expect(d.transcript).toMatchInlineSnapshot(`
      "(undone) Meet about the Lease
        (undone) Change the calendar
        user, interruption: You undid it
        radar, step: Cancelled “Lease” on Tue 9 Mar, 09:30–10:00, and told Uma Lind (uma@client.example)"
    `);
  });

  test('retry keeps the answer and offers nothing again', async () => {
    const d = await transformed('retry', { changes: { contents: { minutes: 15 } } });
    expect(d.meetings()).toEqual(['confirmed 03-09T09:30-09:45']);
    expect(d.world.state.written.filter(({ mail }) => mail.offered)).toHaveLength(1);
    expect(d.transcript).toMatchInlineSnapshot(`
      "(done retry) Meet about the Lease
        user, recipe: You asked Radar to try again
        radar, step: Cancelled “Lease” on Tue 9 Mar, 09:30–10:00, and told Uma Lind (uma@client.example)
        (done) Change the calendar
          radar, step: Found a time: Tue 9 Mar, 09:30
          radar, step: Booked “Lease” on Tue 9 Mar, 09:30–09:45, with Uma Lind (uma@client.example)
          radar, step: Sent “RE: Lease” to Uma Lind (uma@client.example)
          radar, achieves: Booked for Tue 9 Mar, 09:30"
    `);
  });

  test('revisit picks up a stopped negotiation', async () => {
    const d = await desk({ autonomy: { send: 'auto', book: 'auto', hold: 'never' } });
    const { id, reply } = await d.negotiate({ answered: false });
    await d.apply(await d.latest(id), 'stop');
    await d.apply(await d.latest(id), 'revisit');
    await reply();
    expect(d.meetings()).toEqual(['confirmed 03-09T09:30-10:00']);
    expect((await d.transcript(id)).split('\n(')[1]).toMatchInlineSnapshot(`
      "done revisit) Meet about the Lease
        user, recipe: You went back to it
        (done) Change the calendar
          other, parameter: Uma Lind wrote: “The second one works.”
          radar, step: Found a time: Tue 9 Mar, 09:30 [1]
          radar, step: Booked “Lease” on Tue 9 Mar, 09:30–10:00, with Uma Lind (uma@client.example)
          radar, step: Sent “RE: Lease” to Uma Lind (uma@client.example)
          radar, achieves: Booked for Tue 9 Mar, 09:30"
    `);
  });

  test('replay offers the same hour four weeks on, across the clock change', async () => {
    const d = await transformed('replay');
    expect(d.world.state.written.at(-1).mail.offered).toEqual([
      { start: '2027-04-06T08:30:00.000Z', end: '2027-04-06T09:00:00.000Z' },
    ]);
    expect(d.transcript).toMatchInlineSnapshot(`
      "(open replay) Meet about the Lease
        user, recipe: You asked for the same again
        (done) Offer times
          radar, step: Ready to offer times [1]
          radar, step: Sent “Lease” to Uma Lind (uma@client.example)
        (open) Agree on a time
          radar, step: Offered times to uma@client.example"
    `);
  });

  test('a replay keeps the people when only the length is changed', async () => {
    const d = await transformed('replay', { changes: { contents: { minutes: 60 } } });
    expect(d.world.state.written.at(-1).mail).toMatchObject({
      to: [UMA],
      offered: [{ end: '2027-04-06T09:30:00.000Z' }],
    });
  });

  test('stopping one step leaves the task to the user', async () => {
    const d = await transformed('stop', { answered: false, pick: (go) => stepOf(go, 'Agree on a time') });
    const go = await d.latest(d.id);
    expect([go.standing, stepOf(go, 'Agree on a time').standing, (await d.h.task()).state]).toEqual([
      'open',
      'stopped',
      'SUSPENDED',
    ]);
  });

  test('each transformation applies only where the paper allows it', async () => {
    const d = await desk();
    const { id, reply } = await d.negotiate({ answered: false });
    expect((await d.latest(id)).can).toEqual(['stop', 'undo', 'retry']);
    await reply();
    const done = await d.latest(id);
    expect(done.can).toEqual(['undo', 'retry', 'revisit', 'replay']);
    expect(stepOf(done, 'Offer times').can).toEqual(['retry', 'revisit']);
    await expect(priceOf(d.h.space, done.id, 'stop')).rejects.toThrow('does not apply');
  });
});

test('the user can take a step over, and Radar sees it done by hand', async () => {
  const d = await desk({ autonomy: {} });
  const { id } = await d.wish({ email: BO });
  const on = (command) => d.h.write(async (tx) => command(tx, await tx.tasks.get(id)));
  expect(agendaOf(await d.h.task())).toContain('take-over');
  expect(agendaOf(await on(takeOver))).toContain('hand-back');
  expect(await d.h.read.questions.list()).toEqual([]);
  await on(handBack);
  expect(await d.h.read.questions.list()).toHaveLength(1);
  await on(takeOver);
  d.world.calendars.add(ME.email, {
    subject: 'Lease',
    start: later(TUESDAY.start, 15 * HOUR),
    end: later(TUESDAY.start, 16 * HOUR),
    attendees: [BO],
  });
  await d.look();
  expect(await d.transcript(id)).toMatch(
    /user, who: You took it over\n +user, achieves: It was done by hand in the calendar\n +radar, achieves: It is in your/,
  );
});

test('a proposal is refused, made again, countered and carried out', async () => {
  const d = await desk({ autonomy: {} });
  const { id } = await d.wish({ email: BO, name: 'Bo Tran' });
  const asking = async (tx) => (await tx.plans.ofTask(id)).find(({ state }) => state === 'asking');
  await d.h.write(async (tx) => refuse(tx, await asking(tx)));
  await d.apply(await d.latest(id), 'retry');
  await d.h.write(async (tx) => {
    const plan = await asking(tx);
    const [{ action }] = plan.steps;
    await approve(tx, plan, [{ ...action, event: { ...action.event, subject: 'The new lease' } }]);
  });
  expect(await d.transcript(id)).toMatchInlineSnapshot(`
    "(stopped) Meet about the Lease
      other, parameter: Bo Tran wrote: “Can we meet on Tuesday?”
      (stopped) Change the calendar
        radar, step: Found a time: Tue 9 Mar, 09:00 [16]
        radar, step: Asked you: Book “Lease” on Tue 9 Mar, 09:00–09:30, with Bo Tran?
        user, who: You said no
      (stopped) Deal with it yourself
        radar, step: You said no, so it is left to you
    (done retry) Meet about the Lease
      user, recipe: You asked Radar to try again
      (done) Change the calendar
        radar, step: Found a time: Tue 9 Mar, 09:00
        radar, step: Asked you: Book “Lease” on Tue 9 Mar, 09:00–09:30, with Bo Tran?
        user, parameter: You changed what Radar proposed, and approved that
        radar, step: Booked “The new lease” on Tue 9 Mar, 09:00–09:30, with Bo Tran
        radar, achieves: Booked for Tue 9 Mar, 09:00"
  `);
});

test('"what next" offers a task to confirm only when there is too little else', async () => {
  const h = await openRadar();
  await h.receive({
    proposals: [proposal({ description: 'Unsure', confidence: 0.6 }), proposal({ description: 'Sure' })],
  });
  expect((await whatNext(h.read)).map(({ text }) => text)).toEqual(['Sure', 'Unsure']);
});

test('what next holds still while it is read, and a finished task makes room at the end', async () => {
  const h = await openRadar();
  await h.receive({ proposals: ['A', 'B', 'C'].map((description) => proposal({ description })) });
  const shown = (await whatNext(h.read)).map(({ task }) => task);
  const next = async (ids) => (await whatNext(h.read, ids)).map(({ text }) => text);
  const [ids, texts] = [shown.map(({ id }) => id), shown.map(({ description }) => description)];
  await h.receive({ proposals: [proposal({ description: 'Pressing', due: START })] });
  expect((await next([]))[0]).toBe('Pressing');
  expect(await next(ids)).toEqual(texts);
  await h.write(async (tx) => markDone(tx, await tx.tasks.get(ids[0])));
  expect(await next(ids)).toEqual([texts[1], texts[2], 'Pressing']);
});

test('the focus stack marks interruptions, and pops back', async () => {
  const h = await openRadar();
  await h.receive({ proposals: ['A', 'B', 'C'].map((description) => proposal({ description, confidence: 0.6 })) });
  const on = (description, command) =>
    h.write(async (tx) =>
      command(
        tx,
        (await tx.tasks.list({ show: 'all' })).find((task) => task.description === description),
      ),
    );
  const focus = async () =>
    (await focusOf(h.read)).map(({ purpose, interruption }) => `${purpose}${interruption ? '!' : ''}`).join(' ');
  for (const description of ['A', 'B', 'C']) await on(description, confirm);
  expect(await focus()).toBe('A B! C!');
  await on('C', markDone);
  expect(await focus()).toBe('A B!');
  await on('A', (tx, task) => correct(tx, task, { due: later(START, DAY) }));
  expect(await focus()).toBe('A');
  expect((await recentSegments(h.read, { offset: 0, limit: 2 })).segments.map(({ purpose }) => purpose)).toEqual([
    'A',
    'C',
  ]);
});

test('"what next" offers three things, none of which waits for someone else', async () => {
  const d = await desk({ autonomy: {} });
  const own = ['First', 'Second', 'Third'].map((description, at) =>
    proposal({ description, due: later(START, (at + 1) * DAY) }),
  );
  await d.h.receive({
    proposals: [
      proposal({ type: 'waiting', description: 'Theirs', due: later(START, HOUR) }),
      proposal({ description: 'Unsure', confidence: 0.6 }),
      ...own,
    ],
  });
  await d.wish({ email: BO });
  expect((await whatNext(d.h.read)).map(({ text }) => text.slice(0, 6))).toEqual(['Meet a', 'First', 'Second']);
});
