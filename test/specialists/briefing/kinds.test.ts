import { describe, expect, test } from 'vitest';
import { briefingInWords, linesOf, runsOf } from '../../../core/briefing.ts';
import { ADA, at, BO, CY, entry, UMA, WIM } from '../office.ts';
import { desk, lineWith, shown } from './desk.ts';

const like = (pattern) => expect.stringMatching(pattern);

describe('the daily briefing', () => {
  test('sorts the day into sections, and every line leads to its source', async () => {
    const d = await desk({
      calendar: [
        entry('Design review', 3, '14:00', '15:00', { attendees: [BO] }),
        entry('Away day', 4, '10:00', '11:00'),
      ],
    });
    await d.mail(CY, 'Rota', 'Please send me the summer rota by tomorrow.');
    await d.sends(UMA, 'Samples', "I'll send you the fabric samples by Monday.");
    await d.sends(BO, 'Stock', 'Bo, could you send me the stock count by Friday?');
    await d.wait('PT2H');
    await d.mail(
      WIM,
      'Angebot',
      'Guten Tag, könnten Sie mir bitte bis Freitag das überarbeitete Angebot für die neue Halle schicken?',
    );
    await d.wait('PT22H');
    const briefing = await d.brief('daily');
    expect(shown(briefing)).toEqual({
      due: like(/summer rota.*for Cyrus Vale · due Thu 3 Jun/s),
      meetings: like(/Design review\s+14:00–15:00 · with Bo Tran · 1 task open with them$/),
      promised: like(/fabric samples.*promised to Uma Lind/s),
      awaited: like(/stock count.*from Bo Tran/s),
      unread: like(/could not read 1 message\s+- Angebot/),
    });
    const routes = {
      task: 'GET /tasks/',
      mail: 'GET /messages/',
      entry: 'GET /current-briefing?kind=meeting&entryId=',
    };
    for (const { source } of linesOf(briefing))
      expect((await d.call(routes[source.kind] + encodeURIComponent(source.id))).status).toBe(200);
  });

  test('tells what came overnight and what Radar did, but not what the user did', async () => {
    const d = await desk({ settings: { autonomy: { send: 'auto' } } });
    await d.sends(BO, 'Stock', 'Bo, could you send me the stock count by Friday?');
    await d.sends(WIM, 'Invoice', 'Wim, could you send me the May invoice by today?');
    await d.mail(CY, 'Seats', 'Can you tell me how many seats the hall has?');
    await d.reply(ADA, 'It has 30 seats.');
    await d.reply(BO, 'Here is the stock count: 412 rolls.');
    await d.wait('P1D');
    expect(shown(await d.brief('daily'))).toMatchObject({
      changed: like(/^Changed\n- [^\n]*stock count[^\n]*\n.*came Wed 2 Jun[^\n]*$/),
      deeds: like(/Sent “.*Invoice” to wim@vendor.example.*Closed 1 task that your own mail settled/s),
    });
  });

  test('drops a task that is dismissed, even from a briefing that was already made', async () => {
    const d = await desk({ settings: { threshold: 'always' } });
    await d.mail(WIM, 'Survey', 'Could you fill in our supplier survey by Friday?');
    const before = await d.brief('daily');
    expect(shown(before)).toEqual({ questions: like(/supplier survey.*not confirmed/s) });
    await d.say('no');
    expect(shown(await d.must(`GET /briefings/${before.id}`))).toEqual({});
    expect((await d.brief('daily')).remarks).toEqual(['Nothing is due, promised or awaited.']);
  });

  test('does not call it news that an unconfirmed meeting has lapsed', async () => {
    const d = await desk({ settings: { threshold: 'always' } });
    await d.mail(UMA, 'Carpets', 'Can we meet today at 2pm about the carpets?');
    expect((await d.wait('P1D')).tasks).toMatchObject([{ state: 'CANCELLED' }]);
    expect(shown(await d.brief('daily'))).toEqual({});
  });

  test('groups related lines, and says a repeated ask once', async () => {
    const d = await desk();
    await d.mail(BO, 'Slides', 'Please review the office move slides.');
    for (const _ of [1, 2]) await d.must('POST /tasks', { type: 'request', description: 'Water the plants' });
    await d.mail(UMA, 'Costs', 'Please approve the office move budget.');
    const briefing = await d.brief('daily');
    const runs = runsOf(linesOf(briefing)).map(({ group, lines }) => [group, lines.length]);
    expect(runs.sort()).toEqual([
      [undefined, 1],
      ['Office move', 2],
    ]);
    expect(lineWith(briefing, 'plants').note).toMatch(/2 times/);
  });

  test('fits one screen, and counts the rest', async () => {
    const d = await desk();
    for (let room = 1; room <= 26; room += 1)
      await d.must('POST /tasks', { type: 'request', description: `Paint ${room}` });
    const { asked } = shown(await d.brief('daily'));
    expect(asked.match(/- Paint/g)).toHaveLength(20);
    expect(asked).toMatch(/and 6 more$/);
  });
});

describe('the briefing before a meeting', () => {
  test('keeps to its people, and tells what changed since they last met', async () => {
    const withUma = { attendees: [UMA] };
    const d = await desk({
      calendar: [
        entry('Check-in', 2, '10:00', '10:30', withUma),
        entry('Focus', 2, '13:00', '14:00'),
        entry('Check-in', 2, '15:00', '15:30', withUma),
        entry('Stock', 2, '16:00', '16:30', { attendees: [BO] }),
      ],
    });
    await d.sends(UMA, 'Floor plan', 'Uma, could you send me the floor plan?');
    await d.wait('PT2H');
    await d.reply(UMA, 'Here is the floor plan.');
    await d.mail(UMA, 'Prices', 'Please send me the price list by Friday.');
    await d.sends(UMA, 'Order', 'Uma, can you send me the purchase order?');
    await d.mail(BO, 'Leaflet', 'Please proofread the leaflet.');
    const briefing = await d.brief('meeting');
    expect(briefing).toMatchObject({ title: 'Before “Check-in”', about: 'Wed 2 Jun, 15:00, with Uma Lind' });
    expect(shown(briefing)).toEqual({
      owed: like(/price list.*new since you last met/s),
      awaited: like(/purchase order/),
      settled: like(/since you met on Wed 2 Jun.*floor plan/s),
    });
    expect(briefingInWords(briefing)).not.toMatch(/leaflet/);
  });

  test('says when there is no meeting, and refuses one that is gone', async () => {
    const d = await desk();
    expect((await d.brief('meeting')).remarks).toEqual(['You meet nobody in the next 30 days.']);
    expect((await d.call('GET /current-briefing?kind=meeting&entryId=gone')).status).toBe(404);
  });
});

test('a status tells done, slipped, blocked and next, over a period or a topic', async () => {
  const d = await desk({ start: at(1, '09:00'), settings: { autonomy: 'ask' } });
  await d.mail(CY, 'Seats', 'Can you tell me how many seats the hall has?');
  await d.reply(ADA, 'It has 30 seats.');
  await d.wait('P8D');
  await d.mail(CY, 'Desks', 'Can you send me the number of desks?');
  await d.reply(ADA, 'Here you go: we have 41 desks.');
  await d.mail(UMA, 'Prices', 'Please send me the price list by tomorrow.');
  await d.sends(BO, 'Audit', 'Bo, could you send me the audit figures?');
  await d.sends(WIM, 'Auditors', "I'll send you the agenda for the auditors by next Wednesday.");
  await d.wait('P2D');
  const week = await d.brief('status');
  expect(week.readers).toEqual([CY]);
  expect(shown(week)).toEqual({
    done: like(/desks.*done Wed 9 Jun/s),
    slipped: like(/price list.*was due Thu 10 Jun/s),
    blocked: like(/Waiting for Bo to send (me )?the audit figures/),
    next: like(/agenda/),
  });
  expect(briefingInWords(week)).not.toMatch(/seats/);
  expect(shown(await d.brief('status', { days: 14 })).done).toMatch(/seats/);
  expect(Object.keys(shown(await d.brief('status', { topic: 'Audits' })))).toEqual(['blocked', 'next']);
});

test('a catch-up quotes the key sentences and decisions word for word, and lists the open asks', async () => {
  const d = await desk();
  const texts = [
    'Hi all. The warehouse lease ends on 30 September. The landlord wants 12% more rent for a new lease. If you need the lease on paper, please let me know.',
    'Thanks Bo. The Dockside warehouse is cheaper but has no loading bay. If we agreed on Dockside we would need a ramp. It has two extensions that were approved in May.',
    'We have decided to renew the lease for two years. Ada, please send me the signed lease by Friday.',
  ];
  await d.mail(BO, 'Warehouse', texts[0], { to: [ADA, CY, UMA] });
  await d.reply(UMA, texts[1]);
  const { tasks } = await d.reply(CY, texts[2]);
  const { messages } = await d.must('GET /messages');
  const briefing = await d.must(`GET /messages/${messages[0].id}/catch-up`);
  expect(briefing.about).toBe('3 messages from Bo Tran, Uma Lind and Cyrus Vale, Wed 2 Jun');
  expect(shown(briefing)).toEqual({
    key: like(/lease ends on 30 September.*no loading bay/s),
    decided: like(/^Decided\n- We have decided to renew the lease for two years.\n {2}Cyrus Vale · Wed 2 Jun$/),
    open: like(/signed lease/),
  });
  expect(briefingInWords(briefing)).not.toMatch(/on paper/);
  const sources = [...texts, ...tasks.map(({ description }) => description)].join(' ');
  for (const { text } of linesOf(briefing)) expect(sources).toContain(text);
  expect((await d.must('GET /briefings')).briefings).toEqual([]);
  expect((await d.call('GET /messages/unknown/catch-up')).status).toBe(404);
});
