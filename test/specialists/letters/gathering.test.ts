import { expect, test } from 'vitest';
import { letterSchema, tableOf } from '../../../core/interactive-letter.ts';
import { loadSpecialists } from '../../../server/built-ins.ts';
import { csvOf } from '../../../server/letters/csv.ts';
import { addTask, dismiss } from '../../../server/tasks/commands.ts';
import { serve } from '../../server/http/client.ts';
import { ADA, at, BO, CY, office, UMA, WIM } from '../office.ts';
import { DINNER, dinner } from './dinner.ts';

const WHOLE = '1. Beef\n2. 2\n3. 14 June';
const ANSWERS = ['Beef', 2, '2027-06-14', null];
const types = ({ tasks }) => tasks.map(({ type, state }) => `${type} ${state}`);

test('a letter goes with leave, asks again only for what is lacking, and ends with a table', async () => {
  const o = await dinner({ settings: { autonomy: 'ask' } });
  expect(await o.report()).toMatchObject({ sent: [], questions: [{ kind: 'approve-action' }] });
  expect((await o.say('yes')).sent).toMatchObject([{ to: [BO, UMA], subject: 'Summer dinner' }]);

  await o.post(UMA, "I'll have the fish. We will arrive on Tuesday 15 June. 40 seats please.");
  const [, again] = (await o.say('yes')).sent;
  expect(again.to).toEqual([UMA]);
  expect(again.text).toMatch(/2\. How many seats.*40 seats/s);
  expect(again.text).not.toMatch(/main course|arrive|allergies/);
  await o.reply(UMA, 'Oops, 4');
  expect((await o.task()).progress).toBe('1 of 2 answered. Waiting for Bo Tran');

  const report = await o.reply(BO, WHOLE);
  expect(types(report)).toEqual(['letter COMPLETED']);
  expect((await o.row(UMA)).answers).toEqual(['Grilled fish', 4, '2027-06-15', null]);

  const { notices, sent } = await o.reply(BO, 'Actually, make that 3.');
  expect((await o.row(BO)).answers).toEqual(['Beef', 3, '2027-06-14', null]);
  expect(notices.map(({ text }) => text).join()).toMatch(/Bo Tran sent new answers/);
  expect(sent).toHaveLength(2);
});

test('a refused letter reaches nobody, and no Radar', async () => {
  const o = await dinner({ settings: { autonomy: 'ask' }, people: { [BO]: { radar: true } } });
  expect(types(await o.say('no'))).toEqual(['letter CANCELLED']);
  expect((await o.report(BO)).tasks).toEqual([]);
});

test('strangers, forgers and automatic replies give no answers, and get no mail', async () => {
  const o = await dinner();
  await o.post(WIM, WHOLE);
  await o.post(BO, WHOLE, { 'Authentication-Results': 'mx; dmarc=fail' });
  await o.post(UMA, 'I am out of the office until 21 June.', { 'Auto-Submitted': 'auto-replied' });
  const { contents } = await o.task();
  expect(tableOf(contents).map(({ standing }) => standing)).toEqual(['silent', 'silent']);
  expect((await o.report()).sent).toHaveLength(1);
  await o.wait('P10D');
  expect((await o.say('yes-to-all')).sent.slice(1).flatMap(({ to }) => to)).toEqual([BO]);
});

test('someone who is never understood is asked again twice, and then the user is told', async () => {
  const o = await dinner({ letter: { to: [UMA] } });
  for (let round = 0; round < 5; round++) await o.reply(UMA, `2. ${100 + round}`);
  const { sent, notices } = await o.report();
  expect(sent).toHaveLength(3);
  expect(notices).toMatchObject([{ text: expect.stringMatching(/type them in/) }]);
});

test('the silent are reminded, a bounce is told, and the user can finish with gaps', async () => {
  const o = await dinner({ letter: { to: [BO, UMA, WIM] } });
  await o.post(BO, `${WHOLE}\n\nCould you send me the parking map by Friday?`);
  await o.post(
    'postmaster@vendor.example',
    `Your message could not be delivered to ${WIM}.`,
    {},
    'Undeliverable: Summer dinner',
  );
  await o.play({ restart: true });
  const { sent, tasks } = await o.wait('P45D');
  expect(tasks.map(({ type }) => type).sort()).toEqual(['letter', 'request']);
  expect(new Set(sent.slice(1).flatMap(({ to }) => to))).toEqual(new Set([UMA]));
  await o.choose(/Finish/);
  const { state, contents } = await o.task();
  expect([state, ...tableOf(contents).map(({ standing }) => standing)]).toEqual([
    'COMPLETED',
    'answered',
    'silent',
    'bounced',
  ]);
});

test("a colleague's Radar shows one form, which checks the answers and sends them back", async () => {
  const radar = { radar: true, settings: { threshold: 0 } };
  const o = await dinner({ letter: { to: [BO, CY, UMA] }, people: { [BO]: radar, [CY]: radar } });
  await o.wait('P7D');
  const { tasks } = await o.report(BO);
  expect(types({ tasks })).toEqual(['letter-form RUNNING']);

  const space = await o.simulation.spaceOf(BO);
  const { call } = await serve({ radar: space.radar, space });
  const submit = (answers) => call(`POST /letters/${tasks[0].id}/answers`, { answers });
  expect((await submit(['Beef', 9, '2027-06-14', null])).body.error.message).toMatch(/seats.*from 0 to 6/);
  expect((await submit([null, 2, '2027-06-14', null])).status).toBe(400);
  expect((await submit(ANSWERS)).body.state).toBe('COMPLETED');
  await o.simulation.settle();
  expect(await o.row(BO)).toMatchObject({ standing: 'answered', answers: ANSWERS });

  await o.reply(CY, "I'll have the beef and I will arrive on 14 June.");
  expect(types(await o.report(CY))).toEqual(['letter-form RUNNING']);
  await o.reply(CY, '2');
  expect(types(await o.report(CY))).toEqual(['letter-form COMPLETED']);
  expect((await o.row(CY)).answers).toEqual(ANSWERS);
});

test('dismissing a letter takes its forms back', async () => {
  const o = await dinner({ people: { [BO]: { radar: true } } });
  const { id } = await o.task();
  await o.write(async (tx) => dismiss(tx, await tx.tasks.get(id)));
  expect(types(await o.report(BO))).toEqual(['letter-form CANCELLED']);
});

test('a specialist starts a letter as a subtask, and gets its table when it ends', async () => {
  const host = {
    name: 'host',
    taskTypes: ['party'],
    contents: letterSchema.pick({ heard: true }),
    recipe: [],
    async run(_, trigger, context) {
      if (trigger.kind === 'started')
        return { effects: [{ kind: 'start', task: { type: 'letter', description: 'Ask', contents: DINNER } }] };
      if (trigger.kind !== 'subtask-ended') return {};
      expect(await context.subtasks()).toMatchObject([{ id: trigger.subtask.id, state: 'COMPLETED' }]);
      const seats = tableOf(letterSchema.parse(trigger.subtask.contents)).map(({ answers }) => answers[1]);
      return { effects: [{ kind: 'finish', state: 'COMPLETED', reason: seats.join(' and ') }] };
    },
  };
  const o = await office();
  await o.simulation.restart({ specialists: [...(await loadSpecialists()), host] });
  await o.mail(CY, 'Party', 'What a good year it has been.');
  await o.write(async (tx) => {
    const [{ id }] = await tx.mail.list({}, { offset: 0, limit: 1 });
    await addTask(tx, { type: 'party', description: 'Hold a party', sourceId: id });
  });
  await o.reply(BO, WHOLE);
  const { tasks } = await o.reply(UMA, 'Fish, 5, 15 June');
  expect(tasks.find(({ type }) => type === 'party')).toMatchObject({ state: 'COMPLETED', progress: '2 and 5' });
});

test('a meeting that came from no mail hears the reply to its offer too', async () => {
  const o = await office();
  const contents = { attendees: [{ email: UMA }], windows: [{ start: at(8, '09:00'), end: at(10, '17:00') }] };
  const { sent } = await o.write((tx) => addTask(tx, { type: 'meeting', description: 'Meet Uma', contents }));
  const { calendar, tasks } = await o.reply(UMA, 'The second one works for me.');
  expect(calendar.filter(({ status }) => status === 'confirmed')).toMatchObject([
    { ...sent[0].offered[1], organizer: ADA, attendees: [UMA] },
  ]);
  expect(tasks).toHaveLength(1);
});

test('in the CSV no text can become a formula, and numbers stay numbers', () => {
  const questions = [
    { kind: 'text', text: '@Note' },
    { kind: 'number', text: 'Balance' },
  ];
  const respondents = { [BO]: { name: '+Bø', answers: ['=1+1,"x"\nmore', -5], answeredAt: at(2, '10:00') } };
  expect(csvOf(letterSchema.parse({ ...DINNER, questions, respondents }))).toBe(
    `\ufeff"Name","Address","Status","'@Note","Balance"\n"'+Bø","${BO}","Answered","'=1+1,""x""\nmore",-5\n,"${UMA}","No answer",,\n`,
  );
});
