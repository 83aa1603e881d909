import { expect, test } from 'vitest';
import { briefingInWords, linesOf } from '../../../core/briefing.ts';
import { isDelicate } from '../../../core/delicate.ts';
import { DAY } from '../../../core/time/instant.ts';
import { previewBriefing } from '../../../server/briefings/requests.ts';
import { isSocial } from '../../../specialists/briefing/topics.ts';
import { openConnected } from '../../server/connected.ts';
import { ADA, BO, CY, entry, UMA } from '../office.ts';
import { desk, lineWith } from './desk.ts';

test('a status leaves out what is marked, personal or about a private appointment', async () => {
  const d = await desk({
    calendar: [
      entry('Notary', 2, '10:00', '11:00', { private: true, attendees: [UMA] }),
      entry('PT', 2, '11:00', '12:00', { private: true }),
      entry('Grievance hearing', 2, '12:00', '13:00', { attendees: [BO] }),
      entry('Lunch', 2, '13:00', '14:00', { attendees: [BO] }),
      entry('Range planning', 2, '14:00', '15:00', { attendees: [BO] }),
    ],
  });
  const label = 'MSIP_Label_1_Enabled=true; MSIP_Label_1_Name=Highly Confidential';
  await d.mail(BO, 'Falcon', 'Please review the Falcon terms.', { headers: { Sensitivity: 'Company-Confidential' } });
  await d.mail(BO, 'Heron', 'Please review the Heron terms.', { headers: { msip_labels: label } });
  await d.mail(BO, '[Private] Osprey', 'Please review the Osprey terms.');
  await d.mail(BO, 'Kestrel', 'Please review the Kestrel terms. Keep this confidential.');
  await d.mail(BO, 'Numbers', "Please send me Devika's salary. Could you also book a room to go over it?");
  await d.mail(UMA, 'Papers', 'Please bring the deeds to the notary.');
  await d.mail(UMA, 'Video', 'Please review the script. Sorry for the delay, I was at the dentist.');
  await d.wait('PT7H');
  const briefing = await d.brief('status');
  const [mail] = (await d.send(briefing, CY).then(() => d.report())).sent;
  for (const text of [briefingInWords(briefing), mail.text]) {
    expect(text).toMatch(/script.*Range planning/s);
    expect(text).not.toMatch(/room|falcon|heron|osprey|kestrel|salary|notary|grievance|lunch|more/i);
  }
  expect(lineWith(briefing, 'Falcon').leftOut).toBe('private');

  await d.edit(briefing, 'Falcon', { keep: true });
  await d.send(briefing, CY);
  expect((await d.report()).sent[1].text).toMatch(/Falcon/);
  expect(lineWith(await d.brief('status'), 'Falcon').leftOut).toBe('private');
});

test("a daily briefing's private line is mailed to the user alone, even after a cut is taken back", async () => {
  const d = await desk();
  await d.mail(BO, 'Numbers', "Please send me Devika's salary.");
  await d.mail(UMA, 'Video', 'Please review the script.');
  const briefing = await d.brief('daily');
  for (const keep of [false, true]) await d.edit(briefing, 'salary', { keep });
  await d.send(briefing, ADA);
  await d.send(briefing, ADA, CY);
  expect((await d.report()).sent.map(({ text }) => text.includes('salary'))).toEqual([true, false]);
});

test('a thread stays private once its text is no longer kept, and a catch-up says what it lacks', async () => {
  const { h, connector, start, fromBo } = await openConnected();
  connector.pollEvery = undefined;
  fromBo('The deal is off the record.\nPlease call', { subject: 'Kestrel' });
  await start();
  await h.wait(15 * DAY);
  const { sourceId } = await h.task();
  expect((await h.read.mail.get(sourceId)).sentences).toMatchObject([{ text: 'Please call' }]);
  expect(linesOf(await previewBriefing(h.space, { kind: 'status', days: 7 }))).toMatchObject([{ leftOut: 'private' }]);
  const { remarks } = await previewBriefing(h.space, { kind: 'thread', mailId: sourceId });
  expect(remarks).toEqual([expect.stringMatching(/^Of 1 older message/)]);
});

test.each([
  ['Personal: Friday', true],
  ['Sick leave in July', true],
  ['Is he going to be retained?', true],
  ['Personal computers for the lab', false],
  ['Private equity report', false],
  ['Database performance', false],
])('“%s” is delicate: %s', (text, expected) => expect(isDelicate(text)).toBe(expected));

test('a meal is social unless it has a topic', () => {
  expect(['lunch?', 'Birthday drinks', 'Lunch about the renewal', 'Third-party audit'].map(isSocial)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
