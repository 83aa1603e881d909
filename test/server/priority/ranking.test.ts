import { describe, expect, test } from 'vitest';
import { PUT_OFF } from '../../../core/knowledge.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { learn } from '../../../server/knowledge/learn.ts';
import { soundsUrgent } from '../../../server/priority/urgency.ts';
import { byRadar } from '../../../server/space.ts';
import { DATABASES, ME, openRadar, START } from '../harness.ts';
import { serve } from '../http/client.ts';
import { ask, BO, CY, DEV, importHabits } from './desk.ts';

async function desk(options = {}) {
  const h = await openRadar(options);
  const { call } = await serve(h);
  return {
    h,
    async call(...request) {
      const reply = await call(...request);
      await h.radar.runner.settle();
      return reply;
    },
    list: async () => (await h.tasks('open')).map(({ description, rankedFor }) => `${description}: ${rankedFor}`),
    habits: async () => (await call('GET /priorities/habits')).body.habits,
  };
}

const NO_REASON = 'No date, and nothing says that it is urgent';

test('with nothing learned: urgent first, then near dates and the manager, and last what others owe', async () => {
  const d = await desk();
  await d.call('PUT /facts', { kind: 'person', about: ME.email, property: 'manager', value: DEV.email });
  await d.h.receive(ask('Quote', BO, { type: 'waiting' }));
  await d.h.receive(ask('Toner'));
  await d.h.receive(ask('Audit', BO, { due: later(START, 12 * DAY) }));
  await d.h.receive(ask('Headcount', DEV));
  await d.h.receive(ask('Slides', BO, { due: later(START, DAY) }));
  await d.h.receive(ask('Sign ASAP'));
  expect(await d.list()).toEqual([
    'Sign ASAP: They call it urgent',
    'Slides: Due tomorrow',
    'Headcount: From your manager',
    'Audit: Due in 12 days',
    `Toner: ${NO_REASON}`,
    'Quote: It is someone else’s move',
  ]);
});

test('the order holds still during a day, and a new rank overtakes no write', async () => {
  const d = await desk();
  await d.h.receive(ask('Slides', BO, { due: later(START, 2 * DAY) }));
  const { priority, version } = await d.h.task();
  await d.h.wait(9 * HOUR);
  await d.h.receive(ask('Toner'));
  expect(await d.h.task()).toMatchObject({ priority, rankedFor: 'Due in 2 days' });
  await d.h.wait(2 * HOUR);
  expect(await d.h.task()).toMatchObject({ version, rankedFor: 'Due tomorrow' });
});

test('urgency fades, and counts for little in mail to everyone', async () => {
  const d = await desk();
  await d.h.receive(ask('Vote ASAP', CY, {}, { to: [{ email: 'everyone@corp.example' }] }));
  await d.h.receive(ask('Sign ASAP'));
  await d.h.receive(ask('Slides', DEV, { due: later(START, 16 * DAY) }));
  expect(await d.list()).toEqual([
    'Sign ASAP: They call it urgent',
    'Slides: Due in 16 days',
    'Vote ASAP: It came through a list. They call it urgent',
  ]);
  await d.h.wait(15 * DAY);
  expect((await d.list()).slice(0, 2)).toEqual(['Slides: Due tomorrow', 'Sign ASAP: Marked urgent 15 days ago']);
});

test('a doubtful task ranks below a sure one', async () => {
  const d = await desk();
  await d.h.receive(ask('Card', BO, { confidence: 0.55 }));
  await d.h.receive(ask('Toner', CY));
  expect(await d.list()).toEqual([`Toner: ${NO_REASON}`, 'Card: It may not be a task']);
});

test('an overdue task that nobody confirmed ranks below one that is due soon', async () => {
  const d = await desk();
  await d.h.receive(ask('Early bird', BO, { confidence: 0.8, due: later(START, HOUR) }));
  await d.h.receive(ask('Slides', CY, { due: later(START, 4 * DAY) }));
  await d.h.wait(DAY);
  expect(await d.list()).toEqual(['Slides: Due in 3 days', 'Early bird: Overdue']);
});

test('a forged mail gains nothing from its urgency, its date or its sender', async () => {
  const d = await desk();
  await d.call('PUT /facts', { kind: 'person', about: ME.email, property: 'manager', value: DEV.email });
  const headers = [{ name: 'authentication-results', value: 'corp.example; dmarc=fail' }];
  await d.h.receive(ask('Pay ASAP', DEV, { due: later(START, HOUR) }, { headers }));
  await d.h.receive(ask('Toner'));
  expect(await d.list()).toEqual([`Toner: ${NO_REASON}`, 'Pay ASAP: Its sender could not be verified']);
});

test('someone whose meetings the user puts off ranks lower', async () => {
  const d = await desk();
  await d.h.receive(ask('Toner', BO));
  await d.h.receive(ask('Paper', CY));
  const fact = { about: BO.email, property: PUT_OFF, value: 2, words: 'Put off twice', confidence: 0.6 };
  await d.h.write((tx) => learn(tx, fact, byRadar()));
  expect(await d.list()).toEqual([`Paper: ${NO_REASON}`, 'Toner: You have put off their meetings twice']);
});

test('a pin beats everything until it is taken out, and a closed task takes none', async () => {
  const d = await desk();
  await d.h.receive(ask('Sign ASAP', BO, { due: later(START, HOUR) }));
  await d.h.receive(ask('Toner'));
  const command = async (name, body = {}) => {
    const { id, version } = (await d.h.tasks()).find(({ description }) => description === 'Toner');
    return d.call(`POST /tasks/${id}/${name}`, { version, ...body });
  };
  await command('pin', { pinned: true });
  expect((await d.list())[0]).toBe('Toner: You pinned it');
  await command('pin', { pinned: false });
  expect((await d.list())[1]).toBe(`Toner: ${NO_REASON}`);
  await command('done');
  expect((await command('pin', { pinned: true })).status).toBe(409);
});

describe.each(DATABASES)('on %s', (database) => {
  test('habits come from Sent Items, give their reason, and stay forgotten', async () => {
    const d = await desk({ database });
    await importHabits(d.h);
    await d.h.receive(ask('Toner', BO));
    await d.h.receive(ask('Paper', CY));
    expect(await d.list()).toEqual([
      'Paper: You deal with mail from Cy Vale sooner than most',
      'Toner: You tend to leave mail from Bo Tran',
    ]);
    // The export's last two days are too new to count.
    const habit = (await d.habits()).find(({ weight }) => weight > 0);
    expect(habit).toMatchObject({ about: 'mail from Cy Vale', seen: 10, dealtWith: 10, usualMinutes: 60 });

    const forget = () => d.call(`DELETE /priorities/habits/${encodeURIComponent(habit.id)}`);
    await forget();
    expect((await d.list()).join()).not.toContain('Cy Vale');
    await d.h.wait(DAY);
    const people = (await d.habits()).filter(({ id }) => id.startsWith('person:'));
    expect(people.map(({ about }) => about)).toEqual(['mail from Bo Tran']);
    expect((await forget()).status).toBe(404);
  });
});

test('with learning switched off, no habit counts', async () => {
  const d = await desk();
  await importHabits(d.h);
  await d.h.receive(ask('Toner', BO));
  await d.call('PUT /settings', { learning: false });
  expect(await d.list()).toEqual([`Toner: ${NO_REASON}`]);
});

test.each([
  ['URGENT: the lease', true],
  ['If you could send it asap, that would help.', true],
  ['This is time-sensitive.', true],
  ['Nothing urgent, whenever you can.', false],
  ['It isn’t very urgent.', false],
  ['Call my mobile if it is urgent.', false],
  ['The insurgent brand is growing.', false],
])('“%s” sounds urgent: %s', (text, expected) => expect(soundsUrgent(text)).toBe(expected));
