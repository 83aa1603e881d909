import { expect, test } from 'vitest';
import { ADA, at, CY, office } from '../office.ts';
import { desk } from './desk.ts';

const ASK = [CY, 'Rota', 'Please send me the summer rota by 25 June.'];
const times = ({ briefings }) => briefings.map(({ kind, at: time }) => `${kind} ${time.slice(8, 16)}`);

test('it comes once on each working day that has something to say, through a restart', async () => {
  const o = await office({ settings: { briefingAt: '08:30' } });
  expect(times(await o.wait('P1D'))).toEqual([]);
  await o.mail(...ASK);
  await o.wait('P1D');
  await o.play({ restart: true });
  const report = await o.wait('P3D');
  expect(times(report)).toEqual(['daily 04T08:30', 'daily 07T08:30']);
  expect(report.sent).toEqual([]);
});

test('it follows the setting and the zone, and a day gets no second one', async () => {
  const d = await desk({ start: at(2, '07:00') });
  await d.mail(...ASK);
  await d.must('PUT /settings', { briefingAt: '08:00' });
  await d.wait('PT2H');
  const { me } = await d.must('GET /status');
  await d.must('PUT /profile', { name: me.name, aliases: me.aliases, timeZone: 'America/New_York' });
  await d.wait('P2D');
  await d.must('PUT /settings', {});
  const { briefings } = await d.wait('P4D');
  expect(briefings.map(({ at: time }) => new Date(time).toISOString().slice(8, 16))).toEqual(['02T07:00', '03T12:00']);
});

test('mailed to the user, it never becomes a task or a line of the next', async () => {
  const o = await office({ settings: { briefingAt: '08:30', briefingByMail: true } });
  await o.mail(...ASK);
  const { sent, tasks } = await o.wait('P2D');
  expect(sent.map(({ to, subject }) => [to, subject])).toEqual([
    [[ADA], 'Daily briefing: Thursday 3 June 2027'],
    [[ADA], 'Daily briefing: Friday 4 June 2027'],
  ]);
  expect(sent[1].text).not.toMatch(/Thursday/);
  expect(tasks).toHaveLength(1);
});

test('the weekly status is drafted on its day, and sent to nobody', async () => {
  const o = await office({ settings: { briefingAt: '08:30', statusOn: 5 } });
  await o.mail(...ASK);
  const report = await o.wait('P3D');
  expect(times(report)).toEqual(['daily 03T08:30', 'daily 04T08:30', 'status 04T08:30']);
  expect(report).toMatchObject({ sent: [], notices: [{ text: expect.stringMatching(/weekly status/) }] });
});
