import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { UNDOS_BEFORE_ASKING } from '../../../server/actions/shrinking-trust.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { latestUndoable } from '../../../server/history/cost.ts';
import { segmentsOf } from '../../../server/history/history.ts';
import { reversalOf } from '../../../server/history/reversal.ts';
import { handBack } from '../../../server/tasks/hand-over.ts';
import { DATABASES, ME, START } from '../harness.ts';
import { serve } from '../http/client.ts';

import { BO, desk, TUESDAY, UMA } from './desk.ts';

describe.each(DATABASES)('undo on %s', (database) => {
  test('shows its true cost first, and refuses a cost that has changed', async () => {
    const d = await desk({ database });
    const { id } = await d.negotiate();
    const { call } = await serve(d.h);
    const [segment] = (await call('GET /history')).body.segments;
    const cost = async () => (await call(`GET /history/${segment.id}/cost?how=undo`)).body;
    const first = await cost();
    expect(first.lines).toEqual([
      '“Lease” on Tue 9 Mar, 09:30 will be cancelled. One person will get a cancellation.',
      `The mail “RE: Lease” has gone to ${UMA}, and cannot be unsent.`,
      'The task is then left to you.',
    ]);
    const booked = d.world.state.events.find(({ status }) => status === 'confirmed');
    booked.end = later(booked.end, HOUR);
    expect((await call(`POST /history/${segment.id}/transform`, { how: 'undo', seal: first.seal })).status).toBe(409);
    const second = await cost();
    expect(second.lines.join()).toContain('changed by someone since, so it stays');
    expect(
      (await call(`POST /history/${segment.id}/transform`, { how: 'undo', seal: second.seal })).body,
    ).toMatchObject({ id, state: 'SUSPENDED' });
    expect(booked.status).toBe('confirmed');
  });
});

test('undoing random approved acts restores the calendar and the tasks', async () => {
  const acts = fc.array(
    fc.record({
      action: fc.constantFrom('arrange', 'move', 'cancel'),
      minutes: fc.constantFrom(30, 60),
      day: fc.integer({ min: 0, max: 3 }),
    }),
    { minLength: 1, maxLength: 4 },
  );
  const restores = fc.asyncProperty(acts, async (wishes) => {
    const d = await desk({ autonomy: {} });
    for (const at of wishes.keys()) {
      d.world.calendars.add(ME.email, {
        subject: `Topic${at}`,
        start: later(TUESDAY.start, (10 + at) * HOUR),
        end: later(TUESDAY.start, (11 + at) * HOUR),
        attendees: [BO],
      });
    }
    const calendar = () =>
      d.world.state.events
        .filter(({ status }) => status !== 'cancelled')
        .map(({ subject, start, end, status, attendees }) => JSON.stringify([subject, start, end, status, attendees]))
        .sort();
    const essence = ({ id, type, description, due, contents: { action, minutes, windows, entry } }) => [
      id,
      { type, description, due, action, minutes, windows, entry },
    ];
    const [before, asked] = [calendar(), []];
    for (const [at, { action, minutes, day }] of wishes.entries()) {
      const windows = [{ start: later(TUESDAY.start, (6 + day) * DAY), end: later(TUESDAY.end, (6 + day) * DAY) }];
      const subject = action === 'arrange' ? `New${at}` : `Topic${at}`;
      const { id, mail } = await d.wish({ email: BO }, { action, minutes, windows }, subject);
      asked.push(essence({ id, ...mail.proposals[0] }));
      const [question] = await d.h.read.questions.list();
      await d.h.write((tx) => answer(tx, question.id, 'yes'));
    }
    expect(calendar()).not.toEqual(before);
    for (const _ of wishes) await d.apply((await latestUndoable(d.h.space)).located.segment, 'undo');
    await d.h.wait(HOUR);
    expect(calendar()).toEqual(before);
    expect(Object.fromEntries((await d.h.tasks('open')).map(essence))).toEqual(Object.fromEntries(asked));
    expect([await d.h.read.questions.list(), await latestUndoable(d.h.space)]).toEqual([[], undefined]);
  });
  await fc.assert(restores, { seed: 4, numRuns: 15 });
});

test('after repeated undos of an automatic kind it asks again, and says so', async () => {
  const d = await desk();
  for (let at = 0; at < UNDOS_BEFORE_ASKING; at += 1)
    await d.apply(await d.latest((await d.wish({ email: BO }, {}, `Topic${at}`)).id), 'undo');
  expect((await d.h.read.account.get()).settings.autonomy).toMatchObject({ book: 'ask', move: 'auto' });
  expect(await d.h.read.notices.list()).toMatchObject([
    { text: expect.stringContaining('ask for leave to book meetings') },
  ]);
});

test.each([
  ['renamed', { subject: 'Lease, with the lawyers' }],
  ['made longer', { end: TUESDAY.end }],
])('a meeting that someone has %s since stays', async (_, change) => {
  const d = await desk();
  const { id } = await d.wish({ email: BO });
  Object.assign(d.world.state.events[0], change);
  await d.apply(await d.latest(id), 'undo');
  expect(d.world.state.events).toMatchObject([{ status: 'confirmed', ...change }]);
});

test('a meeting that Radar both booked and cancelled is not booked anew', async () => {
  const event = { subject: 'Lease', ...TUESDAY, attendees: [BO], zone: 'UTC' };
  const steps = [
    { action: { do: 'book', event }, state: 'done', ref: 'one' },
    { action: { do: 'cancel', entry: { ...event, id: 'one', room: null } }, state: 'done' },
  ];
  expect(await reversalOf(steps, { connector: {}, autonomy: {}, zone: 'UTC', now: START })).toEqual({
    actions: [],
    lines: [],
  });
});

test('booking it by hand after an undo is a new go, and the undone one stays as it was', async () => {
  const d = await desk();
  const { id } = await d.wish({ email: BO });
  await d.apply(await d.latest(id), 'undo');
  const undone = await d.latest(id);
  d.world.calendars.add(ME.email, {
    subject: 'Lease',
    start: later(TUESDAY.start, 15 * HOUR),
    end: later(TUESDAY.start, 16 * HOUR),
    attendees: [BO],
  });
  await d.look();
  expect(await segmentsOf(d.h.read, id)).toMatchObject([
    { standing: 'undone', items: expect.objectContaining({ length: undone.items.length }) },
    { standing: 'done', items: [{ by: 'user', bearing: 'achieves' }, { by: 'radar' }] },
  ]);
});

test('a second try can itself be undone, and handed back', async () => {
  const d = await desk();
  const { id } = await d.wish({ email: BO });
  await d.apply(await d.latest(id), 'retry');
  await d.apply(await d.latest(id), 'undo');
  expect([d.meetings(), (await d.h.task()).state]).toEqual([[], 'SUSPENDED']);
  await d.h.write(async (tx) => handBack(tx, await tx.tasks.get(id)));
  expect(d.meetings()).toEqual(['confirmed 03-09T09:00-09:30']);
});
