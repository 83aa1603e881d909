import { describe, expect, test } from 'vitest';
import { linesOf } from '../../../core/briefing.ts';
import { briefingInHtml } from '../../../specialists/briefing/html.ts';
import { CY } from '../office.ts';
import { desk, lineWith, shown } from './desk.ts';

async function withTasks(descriptions, options = {}) {
  const d = await desk(options);
  const add = async (...some) => {
    for (const description of some) await d.must('POST /tasks', { type: 'request', description });
  };
  await add(...descriptions);
  return { ...d, add };
}

const texts = (briefing) => linesOf(briefing).flatMap(({ text, leftOut }) => (leftOut ? [] : [text]));
const WORK = ['Sign the lease', 'Order toner', 'Draft the tender'];
const PARKING = ['Renew parking permits', 'Repaint parking bays', 'Price parking barriers'];

test('lines are cut, moved and reworded, and the next briefing remembers the cut and the words', async () => {
  const d = await withTasks(WORK);
  const briefing = await d.brief('status');
  await d.edit(briefing, 'toner', { keep: false });
  await d.edit(briefing, 'lease', { before: null });
  const after = await d.edit(briefing, 'tender', { text: 'Tender: first draft' });
  expect(texts(after)).toEqual(['Tender: first draft', 'Sign the lease']);
  expect(lineWith(after, 'Tender').original).toBe('Draft the tender');
  expect(texts(await d.brief('status')).sort()).toEqual(['Sign the lease', 'Tender: first draft']);
});

test('a wrong edit is refused by its cause, and changes nothing', async () => {
  const d = await withTasks(WORK);
  const briefing = await d.brief('status');
  await expect(d.edit(briefing, 'toner', { line: 'x', keep: false })).rejects.toThrow('no such line');
  await expect(d.edit(briefing, 'toner', { before: 'x' })).rejects.toThrow('only before another line');
  await expect(d.edit(briefing, 'toner', { text: ' ' })).rejects.toThrow('text');
  await expect(d.send(briefing, 'cy')).rejects.toThrow('to');
  await expect(d.send({ id: 'x' }, CY)).rejects.toThrow('no such briefing');
  expect(await d.must(`GET /briefings/${briefing.id}`)).toEqual(briefing);
});

describe('learning', () => {
  async function cutParking(options) {
    const d = await withTasks([...WORK, ...PARKING], options);
    const briefing = await d.brief('status');
    for (const words of PARKING) await d.edit(briefing, words, { keep: false });
    await d.add('Count parking tickets', 'Plan the launch');
    return d;
  }

  test('new lines like those that were cut are left out, until the lesson is removed', async () => {
    const d = await cutParking();
    const next = await d.brief('status');
    expect(lineWith(next, 'tickets').leftOut).toBe('learned');
    expect(texts(next)).toContain('Plan the launch');
    expect(texts(await d.brief('daily'))).toContain('Count parking tickets');

    const facts = (await d.must('GET /knowledge?kind=preference&search=briefings')).subjects.flatMap(
      (one) => one.facts,
    );
    const lesson = facts.find(
      ({ text }) => text === 'In status briefings you tend to cut lines that mention “parking”',
    );
    await d.must(`DELETE /facts/${lesson.id}`);
    expect(texts(await d.brief('status'))).toContain('Count parking tickets');
  });

  test('new lines like those that were moved up come first', async () => {
    const d = await withTasks([...WORK, ...PARKING]);
    let briefing = await d.brief('status');
    for (const words of WORK) briefing = await d.edit(briefing, words, { before: null });
    await d.add('Plan the launch', 'Count parking tickets');
    expect(
      texts(await d.brief('status'))
        .slice(0, 4)
        .sort(),
    ).toEqual(['Count parking tickets', ...PARKING].sort());
  });

  test('switched off, it learns nothing', async () => {
    const d = await cutParking({ settings: { learning: false } });
    expect(texts(await d.brief('status'))).toContain('Count parking tickets');
  });
});

describe('sending', () => {
  test('it waits for leave, and an edit meanwhile withdraws the old mail', async () => {
    const d = await withTasks(WORK, { settings: { autonomy: 'ask' } });
    const briefing = await d.brief('status');
    expect((await d.send(briefing, CY)).planId).toBeDefined();
    expect(await d.report()).toMatchObject({ sent: [], questions: [{ kind: 'approve-action' }] });
    await d.edit(briefing, 'toner', { keep: false });
    expect((await d.report()).questions).toEqual([]);

    await d.send(briefing, CY);
    const { sent } = await d.say('yes');
    expect(sent).toMatchObject([{ to: [CY], subject: 'Status: Wed 26 May to Wed 2 Jun 2027' }]);
    expect(sent[0].text).toContain(shown(await d.must(`GET /briefings/${briefing.id}`)).next);
    expect(sent[0].text).not.toMatch(/toner/);
    expect((await d.must(`GET /briefings/${briefing.id}`)).delivery).toBe(`Sent to ${CY} on Wed 2 Jun, 09:00.`);
  });

  test('it says so when sending is not allowed, or there is nothing to send', async () => {
    const d = await withTasks([], { settings: { autonomy: 'never' } });
    await expect(d.send(await d.brief('status'), CY)).rejects.toThrow('no line to send');
    await d.add(...WORK);
    const briefing = await d.brief('status');
    await d.send(briefing, CY);
    expect((await d.must(`GET /briefings/${briefing.id}`)).delivery).toMatch(/^It was not sent/);
    expect((await d.report()).sent).toEqual([]);
  });

  test("in the mail's HTML, text stays text and nothing is fetched", async () => {
    const d = await withTasks(['Fix <img src=x> & "co"']);
    const html = briefingInHtml(await d.brief('status'));
    expect(html).toContain('Fix &#60;img src=x&#62; &#38; &#34;co&#34;');
    expect(new Set(html.match(/(?<=<)\w+/g))).toEqual(new Set(['div', 'h1', 'h2', 'p', 'ul', 'li', 'br', 'span']));
  });
});
