import { afterEach, beforeEach, expect, test } from 'vitest';
import { toWallClock } from '../../addin/wording/wall-clock.ts';
import { button, eventually, layoutAndAccessFaults, withBrowser } from './setup/browser.ts';
import { TestRadar } from './setup/radar.ts';

const open = withBrowser();
let radar: TestRadar;

// A booking makes Radar plan the other meetings anew, so no two tests share a sample.
beforeEach(async () => {
  radar = await TestRadar.withSample();
}, 180_000);
afterEach(() => radar?.remove());

/** The meeting that this person asked for, confirmed if need be, once Radar asks something about it. */
async function meetingWith(mailbox: string) {
  const { tasks } = await radar.api('GET /tasks', { query: { type: 'meeting' } });
  const { id, state, version } = tasks.find(({ originator }) => originator.startsWith(mailbox));
  if (state === 'CREATED') await radar.api('POST /tasks/:id/confirm', { id, body: { version } });
  await eventually(async () => (await radar.api('GET /questions', {})).questions.map(({ taskId }) => taskId)).toContain(
    id,
  );
  return radar.api('GET /tasks/:id', { id });
}

const calendar = async () => (await radar.api('GET /calendar', {})).entries;
const planned = async ({ id }) =>
  (await radar.api('GET /plans', { query: { taskId: id } })).plans.find(({ state }) => state === 'asking')?.steps[0]
    .action;

test('in the narrow pane, the user picks another of the times, and it is booked with its room, and undone', async () => {
  const task = await meetingWith('wen');
  const second = task.contents.suggestions[1];
  const page = await open(radar, `/pane.html#message=${task.sourceId}`, { viewport: { width: 320, height: 720 } });
  const times = page.getByRole('region', { name: 'Suggested times' });
  const day = times.getByRole('list', { name: 'Everyone’s day' });
  await eventually(() => day.getByRole('img', { name: 'Free' }).count()).toBe(3);
  const [mine, , callums] = (await day.getByRole('listitem').allInnerTexts()).map((row) => /\d\d:\d\d/.exec(row)[0]);
  expect(callums).not.toBe(mine);
  const approve = await button(page, 'Approve').boundingBox();
  expect(approve.y + approve.height).toBeLessThan(720);
  expect(await layoutAndAccessFaults(page)).toEqual([]);

  await times.getByRole('button', { expanded: false }).first().click();
  await button(times, 'Use this time').click();
  await eventually(() => planned(task)).toMatchObject({ event: { start: second.start } });
  await times.getByRole('button', { expanded: true, name: /In the plan/ }).waitFor();
  await button(page, 'Approve').click();
  await page.getByText(/^Booked for .*, in The /).waitFor();
  expect(await calendar()).toContainEqual(
    expect.objectContaining({ start: second.start, room: second.room, people: ['Wen Jiang', 'Callum Strachan'] }),
  );

  const booked = (await calendar()).length;
  await button(page, 'Undo booking…').click();
  await page.getByText(/Two people will get a cancellation/).waitFor();
  expect(await calendar()).toHaveLength(booked);
  await button(page, 'Undo it').click();
  await eventually(calendar).toHaveLength(booked - 1);
}, 120_000);

test('times are offered to an outsider, the user answers as him after a restart, and his choice is booked', async () => {
  const task = await meetingWith('hugh');
  const { offered } = (await planned(task)).mail;
  const page = await open(radar, `/#page=inbox&message=${task.sourceId}`);
  await page.getByRole('region', { name: 'Times to offer' }).getByRole('img', { name: 'Cannot see' }).waitFor();
  await button(page, 'Approve').click();
  const holds = async () => (await calendar()).filter(({ status }) => status === 'hold').map(({ start }) => start);
  await eventually(holds).toEqual(offered.map(({ start }) => start));
  await page.getByText(/^Offered times to/).waitFor();

  await radar.stop();
  await radar.start('start');
  await page.reload();
  const form = page.getByRole('form', { name: 'Answer as the other party' });
  await button(form, 'The second one works for me.').click();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
  await button(form, 'Send their reply').click();
  await eventually(() => planned(task)).toMatchObject({ do: 'book', event: offered[1] });
  await button(page, 'Approve').click();
  await page.getByText(/^Booked for/).waitFor();
  expect(await holds()).toEqual([]);

  await page.getByRole('link', { name: 'See its calendar' }).click();
  await page.getByRole('heading', { name: 'Calendar', level: 1 }).waitFor();
  await page.getByRole('listitem').filter({ hasText: 'Hugh Pemberton' }).waitFor();
  expect(await layoutAndAccessFaults(page)).toEqual([]);
}, 180_000);

test('in the review queue, a typed time that clashes is questioned, and one that fits is planned', async () => {
  const task = await meetingWith('oskar');
  const { me } = await radar.api('GET /status', {});
  const { day } = toWallClock(task.contents.suggestions[1].start, me.timeZone);
  const page = await open(radar, '/#page=review');
  await page
    .getByRole('list', { name: 'Questions' })
    .getByRole('button', { name: /Oskar/ })
    .filter({ hasText: 'Book' })
    .click();
  const tryTime = async (opener: string, time: string) => {
    await button(page, opener).click();
    await page.getByLabel('Day', { exact: true }).fill(day);
    await page.getByLabel('Start').fill(time);
    await button(page, 'Try this time').click();
  };

  await tryTime('Another time', '12:30');
  await page.getByRole('group', { name: /No time fits/ }).waitFor();
  await tryTime('Another time', '13:20');
  await page
    .getByRole('region', { name: 'Waiting for your approval' })
    .getByText(/13:20–13:50/)
    .waitFor();
  await page.keyboard.press('1');
  await eventually(async () => (await radar.api('GET /tasks/:id', { id: task.id })).progress).toMatch(/^Booked.*13:20/);
}, 120_000);

test('the settings for meetings are saved, and hours that run backwards are not', async () => {
  const page = await open(radar, '/#page=settings');
  const form = page.getByRole('form', { name: 'Meetings' });
  await form.getByLabel('Usual length').selectOption('45');
  await form.getByLabel('Gap between meetings').selectOption('10');
  await form.getByLabel('Sign-off').fill('Cheers,\nNoor');
  await form.getByLabel(/certain hours/).check();
  await form.getByLabel('Until').fill('08:00');
  await form.getByText('This must be later than the start.').waitFor();
  expect(await button(form, 'Save').getAttribute('aria-disabled')).toBe('true');
  await form.getByLabel('Until').fill('12:00');
  await button(form, 'Save').click();
  await eventually(() => radar.api('GET /settings', {})).toMatchObject({
    meetingMinutes: 45,
    meetingBuffer: 10,
    meetingHours: '09:00-12:00',
    signOff: 'Cheers,\nNoor',
  });
});
