import { expect, test } from 'vitest';
import { REFUSE } from '../../../core/dialog.ts';
import { settingsSchema } from '../../../core/settings.ts';
import { DAY, HOUR } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { correct, reopen } from '../../../server/tasks/commands.ts';
import { ME } from '../../server/harness.ts';
import { at, BO, CY, dictated, ELM, exactly, OAK, sentence, span, UMA, WIM } from './dictated.ts';

const AUTO = { autonomy: 'auto' };
const TUESDAY = { topic: 'Rota', windows: [span(9, 9, 17)] };
const NEXT_WEEK = { topic: 'Tender', windows: [{ start: at(8, 0), end: at(13, 0) }] };
const FIRST = [sentence('The first one.', 'accept')];
const startsOf = (times) => times.map(({ start }) => start);

test('an approval that waits for days is kept up to date, and not given up', async () => {
  const d = await dictated();
  await d.ask(BO, { topic: 'Rota' });
  await d.h.wait(12 * DAY);
  expect(await d.questions()).toMatchObject([{ kind: 'approve-action', text: expect.stringContaining('Wed 17 Mar') }]);
});

test('the user hears of it when an approved time has gone', async () => {
  const d = await dictated();
  await d.ask(BO, TUESDAY);
  d.world.calendars.add(BO, { subject: 'Own', ...span(9, 9, 10) });
  await d.choose(/Approve/);
  expect(JSON.stringify(await d.h.read.notices.list())).toContain('no longer free');
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('10:00–10:30') }]);
});

test('an approved booking that is being retried yields to a new time from the guest', async () => {
  const d = await dictated();
  const mail = await d.ask(BO, TUESDAY);
  d.world.faults.plan('book', 'error', 1);
  await d.choose(/Approve/);
  await d.reply(mail, BO, [sentence('Wednesday at 11 instead?', 'propose')], { windows: exactly(10, 11) });
  await d.h.wait(HOUR);
  expect(d.meetings()).toEqual([]);
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('Wed 10 Mar, 11:00') }]);
});

test('a booking cannot be retimed while its mail gives the old time', async () => {
  const d = await dictated();
  await d.ask(UMA, { topic: 'Tender', windows: exactly(9, 10) });
  const [plan] = await d.h.read.plans.unfinished();
  const [book, send] = plan.steps.map(({ action }) => action);
  const retimed = { ...book, event: { ...book.event, ...span(9, 15, 16) } };
  await expect(d.h.write((tx) => approve(tx, plan, [retimed, send]))).rejects.toThrow('old time');
  await d.h.write((tx) => approve(tx, plan, [retimed, { ...send, mail: { ...send.mail, text: 'At 3, then.' } }]));
  expect(startsOf(d.meetings())).toEqual([at(9, 15)]);
});

test('someone who has declined is neither chased nor booked', async () => {
  const d = await dictated(AUTO);
  const mail = await d.ask(UMA, NEXT_WEEK);
  await d.reply(mail, UMA, [sentence('I must pass.', 'decline')]);
  await d.byHand(ME.email, 'Dentist', span(11, 15, 16));
  await d.h.wait(10 * DAY);
  expect([d.sent().length, d.holds().length]).toEqual([1, 0]);
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('has declined') }]);
});

test('an unclear answer keeps the holds and brings no reminder, and a clear one after it is booked', async () => {
  const d = await dictated(AUTO);
  const mail = await d.ask(UMA, NEXT_WEEK);
  await d.reply(mail, UMA, [sentence('Sounds good.', 'accept')]);
  await d.h.wait(5.5 * DAY);
  expect([d.sent().length, d.holds().length]).toEqual([1, 3]);
  await d.reply(mail, UMA, [sentence('The last one.', 'accept')]);
  expect(startsOf(d.meetings())).toEqual([at(10, 9)]);
});

test('a reminder goes only to the one who has not answered, and the other answer still counts', async () => {
  const d = await dictated(AUTO);
  const attendees = [{ email: UMA }, { email: WIM }];
  const mail = await d.ask(UMA, { ...NEXT_WEEK, attendees }, { to: [WIM] });
  await d.reply(mail, UMA, [sentence('The last one.', 'accept')]);
  await d.h.wait(5 * DAY);
  expect(d.sent().map(({ to }) => to)).toEqual([[UMA, WIM], [WIM]]);
  await d.reply(mail, WIM, [sentence('That works.', 'accept')]);
  expect(startsOf(d.meetings())).toEqual([at(10, 9)]);
});

test('a counter-proposal that does not fit brings new times, not the ones that were passed over', async () => {
  const d = await dictated(AUTO);
  await d.byHand(ME.email, 'Dentist', span(11, 15, 16));
  const mail = await d.ask(UMA, NEXT_WEEK);
  await d.reply(mail, UMA, [sentence('Could we do the 11th at 3?', 'propose')], { windows: exactly(11, 15) });
  const [first, second] = d.sent().map(({ offered }) => startsOf(offered));
  expect(second.filter((start) => !first.includes(start))).toHaveLength(3);
});

test('a time that the asker names overrides their own earlier limits', async () => {
  const d = await dictated(AUTO);
  const mail = await d.ask(UMA, { ...NEXT_WEEK, only: [{ from: '12:00', zone: ME.timeZone }] });
  await d.reply(mail, UMA, [sentence('Could we do the 11th at 10?', 'propose')], { windows: exactly(11, 10) });
  expect(startsOf(d.meetings())).toEqual([at(11, 10)]);
});

test('an offer that stays a draft ends when its times have passed', async () => {
  const d = await dictated({ autonomy: { send: 'never', hold: 'auto' } });
  await d.ask(UMA, NEXT_WEEK);
  await d.h.wait(8 * DAY);
  expect(await d.tasks()).toMatchObject([{ state: 'CANCELLED' }]);
  expect(d.holds()).toEqual([]);
});

test.each([undefined, 'Our lowest price'])(
  "an outsider never sees an internal mail's subject (topic: %s)",
  async (topic) => {
    const d = await dictated(AUTO);
    const contents = { ...NEXT_WEEK, topic, attendees: [{ email: BO }, { email: UMA }] };
    await d.ask(BO, contents, { subject: 'Our lowest price' });
    expect(d.sent()).toMatchObject([{ to: [UMA] }]);
    expect(JSON.stringify(d.sent())).not.toContain('price');
  },
);

test('talk of the booked time in the thread, and reopening the task, leave the one meeting as it is', async () => {
  const d = await dictated(AUTO);
  const mail = await d.ask(BO, TUESDAY);
  const [task] = await d.tasks();
  await d.h.write((tx) => reopen(tx, task));
  await d.reply(mail, BO, [], { attendees: [{ email: BO }], windows: exactly(9, 9) });
  expect(startsOf(d.meetings())).toEqual([at(9, 9)]);
  expect(await d.questions()).toEqual([]);
});

test('a large meeting that the asker is also in does not settle the request', async () => {
  const d = await dictated();
  await d.ask(BO, TUESDAY);
  await d.byHand(CY, 'All hands', span(9, 15, 16), { attendees: [ME.email, BO] });
  expect(await d.questions()).toMatchObject([{ kind: 'approve-action' }]);
});

test("one request's booking does not settle another while its mail waits", async () => {
  const d = await dictated({ autonomy: { book: 'auto' } });
  await d.ask(UMA, NEXT_WEEK);
  await d.ask(UMA, { topic: 'Invoice', windows: exactly(11, 10) });
  expect(startsOf(d.meetings())).toEqual([at(11, 10)]);
  expect(await d.tasks()).toMatchObject([{ state: 'RUNNING' }, { state: 'RUNNING' }]);
});

test('a room that is named is waited for', async () => {
  const d = await dictated(AUTO);
  await d.byHand(ELM, 'Taken', span(9, 9, 11));
  await d.ask(BO, { ...TUESDAY, room: { email: ELM } });
  expect(d.meetings()).toMatchObject([{ start: at(9, 11), room: ELM }]);
});

test('one approval of the earliest time teaches no taste', async () => {
  const d = await dictated();
  await d.ask(BO, { topic: 'Audit', windows: [span(8, 14, 17)] });
  await d.choose(/Approve/);
  await d.ask(CY, TUESDAY);
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('09:00–09:30') }]);
});

test('a picked time can be made shorter', async () => {
  const d = await dictated();
  await d.byHand(BO, 'Own', span(9, 10.75, 12));
  await d.ask(BO, TUESDAY);
  const [task] = await d.tasks();
  await d.h.write((tx) => correct(tx, task, { contents: { ...task.contents, picked: span(9, 10, 11) } }));
  await d.choose(/Shorten it/);
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('10:00–10:45') }]);
});

test("later times are counted within the asker's own hours and calendar", async () => {
  const d = await dictated({ meetingHours: '15:00-19:00' });
  await d.ask(BO, { topic: 'Rota', windows: exactly(9, 10) });
  await d.choose(/a week later \(20 times/);
  expect((await d.tasks())[0].contents.considered.starts).toHaveLength(20);
});

test('refusing to say who is meant ends the asking', async () => {
  const d = await dictated();
  const others = ['lee', 'moss'].map((name) => ({ email: `sam.${name}@corp.example`, name: `Sam ${name}` }));
  for (const from of others) await d.h.receive({ from });
  await d.ask(BO, { ...TUESDAY, attendees: [{ email: BO }, { name: 'Sam' }] });
  const [{ id, text }] = await d.questions();
  expect(text).toContain('Who is');
  await d.h.write((tx) => answer(tx, id, REFUSE));
  expect(await d.questions()).toEqual([]);
});

const MOVE = { action: 'move', topic: 'Review', existing: exactly(9, 10)[0], windows: [span(10, 9, 17)] };

test('an attendee leaves a move to the organiser who was asked as well', async () => {
  const d = await dictated(AUTO);
  const event = await d.byHand(CY, 'Review', span(9, 10, 11), { attendees: [ME.email, BO] });
  await d.ask(BO, MOVE, { to: [CY] });
  expect(event.responses).toEqual({});
  expect(await d.tasks()).toMatchObject([{ progress: 'Waiting for its organiser to move it' }]);
});

test('a move makes room for someone who was added meanwhile', async () => {
  const d = await dictated();
  const event = await d.byHand(ME.email, 'Review', span(9, 10, 11), { attendees: [BO], room: OAK });
  await d.ask(BO, MOVE);
  event.attendees.push(CY);
  await d.byHand(CY, 'Own', span(10, 9, 12));
  await d.choose(/Approve/);
  expect(event).toMatchObject({ ...span(10, 12, 13), room: OAK });
});

test('a wish to cancel takes the place of a wish to move, and the other way round', async () => {
  const d = await dictated();
  await d.byHand(ME.email, 'Review', span(9, 10, 11), { attendees: [BO] });
  const mail = await d.ask(BO, MOVE);
  await d.reply(mail, BO, [sentence("Let's drop it.", 'cancel')], { ...MOVE, action: 'cancel', windows: [] });
  expect(await d.questions()).toMatchObject([{ text: expect.stringMatching(/^Cancel/) }]);
  await d.reply(mail, BO, [sentence("Let's move it after all.", 'move')], MOVE);
  expect(await d.questions()).toMatchObject([{ text: expect.stringMatching(/^Move/) }]);
});

test('leave whose days change is announced with the new ones', async () => {
  const d = await dictated();
  await d.byHand(ME.email, '1:1', span(2, 10, 11), { attendees: [BO], rrule: 'FREQ=WEEKLY' });
  const leave = await d.byHand(ME.email, 'Off', span(11, 0, 24), { showAs: 'away' });
  Object.assign(leave, span(12, 0, 24));
  await d.look();
  expect(await d.questions()).toMatchObject([{ text: expect.stringContaining('Friday 12 March') }]);
});

test("an outsider's Radar on this server is asked nothing", async () => {
  const d = await dictated(AUTO);
  const uma = await d.h.radar.store.users.enrol({ ...ME, email: UMA }, settingsSchema.parse({}));
  const mail = await d.ask(UMA, NEXT_WEEK);
  expect(await d.h.radar.space(uma.id).read.tasks.list({ show: 'all' })).toEqual([]);
  await d.reply(mail, UMA, FIRST);
  expect(startsOf(d.meetings())).toEqual([at(8, 9)]);
});
