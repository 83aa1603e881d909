import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LocalOrganisation } from '../../../connectors/local/index.ts';
import { agendaOf } from '../../../core/agenda.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { UNDOS_BEFORE_ASKING } from '../../../server/actions/shrinking-trust.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { latestUndoable, priceOf } from '../../../server/history/cost.ts';
import { focusOf } from '../../../server/history/focus.ts';
import { recentSegments, segmentsOf } from '../../../server/history/history.ts';
import { whatNext } from '../../../server/history/next.ts';
import { transform } from '../../../server/history/transform.ts';
import { why } from '../../../server/history/why.ts';
import { lookForChanges } from '../../../server/radar.ts';
import { confirm, correct, markDone } from '../../../server/tasks/commands.ts';
import { handBack, takeOver } from '../../../server/tasks/hand-over.ts';
import { DATABASES, ME, openRadar, proposal, readMail, START } from '../harness.ts';
import { serve } from '../http/client.ts';

const [BO, UMA] = ['bo@corp.example', 'uma@client.example'];
const TUESDAY = { start: '2027-03-09T00:00:00.000Z', end: '2027-03-10T00:00:00.000Z' };

/** The real specialists and the local connector. Mail that Radar wrote is read back without the model. */
async function desk({ autonomy = 'auto', ...options } = {}) {
  const people = [ME, { email: BO, name: 'Bo Tran', timeZone: ME.timeZone }];
  const world = new LocalOrganisation({ domains: ['corp.example'], people, rooms: [] }, () => h.space.now);
  const reader = {
    read: async ({ item: { message, folder } }) => readMail({ ...message, folder }),
    close: async () => {},
  };
  const h = await openRadar({
    connect: () => world.connectorFor(ME.email),
    reader,
    grace: 0,
    settings: { autonomy },
    ...options,
  });
  const look = () => h.write(lookForChanges);
  await look();

  async function wish(from, contents, subject = 'Lease') {
    const meeting = { topic: subject, attendees: [from], windows: [TUESDAY], ...contents };
    const wanted = proposal({
      type: 'meeting',
      description: `Meet about the ${subject}`,
      originator: from.email,
      evidence: ['Can we meet on Tuesday?'],
      contents: meeting,
    });
    const mail = await h.receive({ from, subject, proposals: [wanted] });
    await look();
    return { mail, id: (await h.read.tasks.fromMail([mail.id]))[0].id };
  }
  const latest = async (id) => (await segmentsOf(h.read, id)).at(-1);
  async function apply(segment, how, rest = {}) {
    const { seal } = await priceOf(h.space, segment.id, how);
    const task = await transform(h.space, segment.id, { how, seal, weeks: 4, ...rest });
    await h.radar.runner.settle();
    await look();
    return task;
  }
  return {
    h,
    world,
    wish,
    look,
    latest,
    apply,
    meetings: () =>
      world.state.events
        .filter(({ status }) => status !== 'cancelled')
        .map(({ start, end, status }) => `${status} ${start.slice(5, 16)}-${end.slice(11, 16)}`),
    transcript: async (id) => (await segmentsOf(h.read, id)).flatMap((segment) => lines(segment, '')).join('\n'),
    /** Uma asks, is offered times and, unless told not to, takes the second. */
    async negotiate({ answered = true } = {}) {
      const from = { email: UMA, name: 'Uma Lind' };
      const { mail, id } = await wish(from);
      const sentences = [{ text: 'The second one works.', acts: { accept: 1 }, times: [] }];
      const reply = async () => {
        await h.receive({
          from,
          subject: 'RE: Lease',
          references: [mail.messageId, world.state.written[0].message.messageId],
          sentences,
        });
        await look();
      };
      if (answered) await reply();
      return { id, reply };
    },
  };
}

function lines(item, indent) {
  if (item.text !== undefined)
    return [
      `${indent}${item.by}, ${item.bearing}: ${item.text}${item.options === undefined ? '' : ` [${item.options}]`}`,
    ];
  return [
    `${indent}(${[item.standing, item.begunAs].filter(Boolean).join(' ')}) ${item.purpose}`,
    ...item.items.flatMap((inner) => lines(inner, `${indent}  `)),
  ];
}

const stepOf = (segment, purpose) => segment.items.find((item) => item.purpose === purpose);

describe('a negotiated meeting', () => {
  test('reads as a tree of goals and acts', async () => {
    const d = await desk({ autonomy: { send: 'auto', book: 'auto', hold: 'never' } });
    expect(await d.transcript((await d.negotiate()).id)).toMatchInlineSnapshot(`
      "(done) Meet about the Lease
        other, parameter: Uma Lind wrote: “Can we meet on Tuesday?”
        (done) Offer times
          radar, step: Ready to offer times
          radar, step: Done: Send “RE: Lease” to uma@client.example
        (done) Agree on a time
          radar, step: Offered times to uma@client.example
        (done) Change the calendar
          other, parameter: Uma Lind wrote: “The second one works.”
          radar, step: Found a time: Tue 9 Mar, 09:30
          radar, step: Done: Book “Lease” on Tue 9 Mar, 09:30–10:00, with uma@client.example
          radar, step: Done: Send “RE: Lease” to uma@client.example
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
        user, interruption: You stopped it
        radar, interruption: Radar closed it as no longer needed"
    `);
  });

  test('undo', async () => {
    const d = await transformed('undo');
    expect(d.meetings()).toEqual([]);
    expect(d.transcript).toMatchInlineSnapshot(`
      "(undone) Meet about the Lease
        (undone) Change the calendar
        user, interruption: You undid it
        radar, step: Done: Cancel “Lease” on Tue 9 Mar, 09:30–10:00, and tell uma@client.example"
    `);
  });

  test('retry keeps the answer and offers nothing again', async () => {
    const d = await transformed('retry', { changes: { contents: { minutes: 15 } } });
    expect(d.meetings()).toEqual(['confirmed 03-09T09:30-09:45']);
    expect(d.world.state.written.filter(({ mail }) => mail.offered)).toHaveLength(1);
    expect(d.transcript).toMatchInlineSnapshot(`
      "(done retry) Meet about the Lease
        user, recipe: You asked to try it again
        radar, step: Done: Cancel “Lease” on Tue 9 Mar, 09:30–10:00, and tell uma@client.example
        radar, step: Found a time: Tue 9 Mar, 09:30
        radar, step: Done: Book “Lease” on Tue 9 Mar, 09:30–09:45, with uma@client.example
        radar, step: Done: Send “RE: Lease” to uma@client.example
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
          radar, step: Found a time: Tue 9 Mar, 09:30
          radar, step: Done: Book “Lease” on Tue 9 Mar, 09:30–10:00, with uma@client.example
          radar, step: Done: Send “RE: Lease” to uma@client.example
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
        user, recipe: You added it
        user, recipe: You confirmed it
        (done) Offer times
          radar, step: Ready to offer times
          radar, step: Done: Send “Lease” to uma@client.example
        (open) Agree on a time
          radar, step: Offered times to uma@client.example"
    `);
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

describe.each(DATABASES)('undo on %s', (database) => {
  test('shows its true cost first, and refuses a cost that has changed', async () => {
    const d = await desk({ database });
    const { id } = await d.negotiate();
    const { call } = await serve(d.h);
    const [segment] = (await call('GET /history')).body.segments;
    const cost = async () => (await call(`GET /history/${segment.id}/cost?how=undo`)).body;
    const first = await cost();
    expect(first.lines).toEqual([
      `The mail “RE: Lease” has gone to ${UMA}, and cannot be unsent.`,
      '“Lease” on Tue 9 Mar, 09:30 will be cancelled. One person will get a cancellation.',
      'The task is then left to you.',
    ]);
    const booked = d.world.state.events.find(({ status }) => status === 'confirmed');
    booked.end = later(booked.end, HOUR);
    expect((await call(`POST /history/${segment.id}/transform`, { how: 'undo', seal: first.seal })).status).toBe(409);
    const second = await cost();
    expect(second.lines[1]).toContain('changed by someone since, so it stays');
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
    const before = d.meetings().sort();
    for (const [at, { action, minutes, day }] of wishes.entries()) {
      const windows = [{ start: later(TUESDAY.start, (6 + day) * DAY), end: later(TUESDAY.end, (6 + day) * DAY) }];
      await d.wish({ email: BO }, { action, minutes, windows }, action === 'arrange' ? `New${at}` : `Topic${at}`);
      const [question] = await d.h.read.questions.list();
      await d.h.write((tx) => answer(tx, question.id, 'yes'));
    }
    expect(d.meetings().sort()).not.toEqual(before);
    for (const _ of wishes) await d.apply((await latestUndoable(d.h.space)).located.segment, 'undo');
    await d.h.wait(HOUR);
    expect(d.meetings().sort()).toEqual(before);
    expect((await d.h.tasks('open')).map(({ contents }) => [contents.action, contents.entry])).toEqual(
      wishes.map(({ action }) => [action, undefined]),
    );
    expect([await d.h.read.questions.list(), await latestUndoable(d.h.space)]).toEqual([[], undefined]);
  });
  await fc.assert(restores, { seed: 4, numRuns: 8 });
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
  expect(await d.transcript(id)).toMatch(/user, who: You took it over\n +radar, achieves: It is in your calendar/);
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
  expect((await whatNext(d.h.read)).map(({ text }) => text.slice(0, 6))).toEqual(['Book “', 'First', 'Second']);
});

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
    text.startsWith('Done: Book'),
  );
  const chain = [];
  for (let next = booking.id; next; ) {
    const { because } = await why(d.h.read, next);
    chain.push(...because.map(({ text }) => text));
    next = because.find((reason) => reason.id)?.id;
  }
  expect(chain).toEqual(
    expect.arrayContaining([
      'Your settings let Radar book by itself.',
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
  const reasons = async (subject) => (await why(h.read, subject)).because.map(({ text }) => text).join(' | ');
  expect(await reasons(`field:${(await h.task()).id}:due`)).toMatch(
    /The mail says: “Could you send the floor plan\?” \| Radar assumed: London time/,
  );
  expect(await reasons(`question:${(await h.read.questions.list())[0].id}`)).toContain(
    '70% sure, and your threshold was 90%',
  );
  expect(await reasons(`mail:${mail.id}`)).toContain('“Thoughts?”: Radar was 31% sure, and your floor was 50%');
  for (const subject of ['event:1e99', 'task:none', 'nonsense', `field:${(await h.task()).id}:contents`])
    await expect(why(h.read, subject)).rejects.toThrow(/no record|no such/);
});
