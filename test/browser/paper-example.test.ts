import { Temporal } from 'temporal-polyfill';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createApi, sender } from '../../addin/api/client.ts';
import { instantOf } from '../../core/time/local-time.ts';
import { type Connected, startConnected } from '../../testing/stand-in/connected.ts';
import { addressIn } from '../../testing/stand-in/graph/letter.ts';
import { button, eventually, withPages } from './setup/browser.ts';

// The example of the RADAR paper's section on information flow, against the stand-in for Microsoft 365.

const ZONE = 'America/New_York';
const IN_OUTLOOK = 'Eastern Standard Time';
const FRED = 'fred@a.example';

const newPage = withPages();
let radar: Connected;

beforeAll(async () => {
  radar = await startConnected();
});
afterAll(() => radar?.close());

/** "Next Tuesday" can mean two days, so the mail gives the date too. */
const today = Temporal.Now.plainDateISO(ZONE);
const tuesday = today.add({ days: 9 - today.dayOfWeek });
const at = (plainTime: string) => instantOf(tuesday.toZonedDateTime({ timeZone: ZONE, plainTime }));
const local = (time: string) => ({ dateTime: `${tuesday}T${time}:00`, timeZone: IN_OUTLOOK });

test("Fred asks to meet John and Melinda; John's Radar asks hers, books the time, and tells Fred", async () => {
  const melinda = radar.addUser({ email: 'melinda@corp.example', name: 'Melinda Ortiz', timeZone: IN_OUTLOOK });
  const john = radar.addUser({
    email: 'john@corp.example',
    name: 'John Ames',
    timeZone: IN_OUTLOOK,
    manager: melinda.email,
  });
  john.mailbox.calendar.add({ subject: 'Team meeting', start: local('09:00'), end: local('10:00') });
  melinda.mailbox.calendar.add({ subject: 'Salary review', start: local('10:00'), end: local('11:00') });
  const apiOf = (user) => createApi(sender(radar.url, () => radar.entra.apiToken(user)));
  const [johns, melindas] = [apiOf(john), apiOf(melinda)];
  await johns('PUT /settings', { body: { threshold: 'always' } });
  // The stand-in shares this process, so on a busy machine eager polling leaves it little time for the first sync.
  const patiently = { timeout: 60_000, interval: 2000 };
  for (const api of [johns, melindas])
    await expect.poll(async () => (await api('GET /status', {})).lastReadAt, patiently).not.toBeNull();

  const date = tuesday.toLocaleString('en-US', { month: 'long', day: 'numeric' });
  john.mailbox.receive({
    from: `Fred Baker <${FRED}>`,
    subject: 'Meeting',
    text: `Hi John,\n\nI would like to organize a meeting with you and Melinda next Tuesday, ${date}. I am free from 9am to noon.\n\nFred`,
  });

  const page = await newPage();
  radar.entra.session = john;
  await page.goto(radar.url);
  await button(page, 'Sign in with Microsoft').click();
  await page.getByRole('link', { name: /Fred Baker/ }).click();
  await button(page, 'Confirm').click();

  const day = page.getByRole('region', { name: 'Suggested times' }).getByRole('list', { name: 'Everyone’s day' });
  await eventually(() => day.getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringMatching(/You\s+11:00.*New York/),
    expect.stringMatching(/Fred Baker\s+11:00/),
    expect.stringMatching(/Melinda Ortiz\s+11:00.*New York/),
  ]);
  const { tasks: hers } = await melindas('GET /tasks', { query: { show: 'all' } });
  expect(hers).toMatchObject([{ originator: john.email, state: 'COMPLETED' }]);
  expect(JSON.stringify(await johns('GET /tasks', { query: { show: 'all' } }))).not.toContain('Salary');
  expect(john.mailbox.in('sentitems')).toEqual([]);

  await button(page, 'Approve').click();
  await page.getByText(/^Booked for Tue .*11:00/).waitFor();
  const slot = { start: at('11:00'), end: at('11:30') };
  for (const { mailbox } of [john, melinda]) {
    const [entry, ...others] = mailbox.calendar.within(slot);
    expect([mailbox.calendar.spanOf(entry), others]).toEqual([slot, []]);
    expect(entry.attendees.map(addressIn).sort()).toEqual([FRED, melinda.email]);
  }
  const [{ message }, ...more] = john.mailbox.in('sentitems');
  expect([message.toRecipients.map(addressIn), more]).toEqual([[FRED], []]);
  expect(message.body.content).toContain(`Tuesday, ${date}, 11:00 am`);
  expect(radar.graph.breaches).toEqual([]);
}, 180_000);
