import { expect, test } from 'vitest';
import { storageIn } from '../../server/cli/storage.ts';
import { BO, follower, march, meeting } from '../connectors/ports/worlds.ts';
import { DRAFTS, openPostOffice, relayTo, SENT, scratchFolder } from './servers.ts';

const MAIL = { to: [BO], cc: [], subject: 'Plan', text: 'Fine?\n.\nDate: tomorrow' };

/** The server takes each mail, and the connection breaks before it can say so. */
async function loseAnswers(office) {
  const relay = await relayTo(office.port);
  office.ada.account.smtp.port = relay.port;
  office.onMail = relay.cut;
}

test('a mail is sent once, with one copy in Sent and no draft, even from a restored backup', async () => {
  const { ada, taken } = await openPostOffice({ secure: true });
  const { id } = await ada.connect().writeMail.saveDraft(MAIL, 'key');
  await ada.connect().writeMail.saveDraft(MAIL, 'key');
  expect(await ada.list(DRAFTS)).toEqual([{ subject: 'Plan', flags: ['\\Seen', '\\Draft'] }]);
  await ada.connect().writeMail.send(id);
  const restored = ada.connect({ storage: storageIn(scratchFolder()) }).writeMail;
  await restored.send((await restored.saveDraft(MAIL, 'key')).id);

  expect(taken).toMatchObject([{ to: [BO], mime: expect.stringContaining('\r\n\r\nFine?\r\n.\r\nDate: tomorrow') }]);
  expect(taken[0].mime).not.toMatch(/seal/i);
  expect([await ada.list(SENT), await ada.list(DRAFTS)]).toEqual([[{ subject: 'Plan', flags: ['\\Seen'] }], []]);
});

test('a server that files its own copy in Sent gets no second', async () => {
  const office = await openPostOffice();
  const { writeMail } = office.ada.connect();
  office.onMail = ({ mime }) => office.ada.put(mime, SENT);
  await writeMail.send((await writeMail.saveDraft(MAIL, 'key')).id);
  expect(await office.ada.subjectsIn(SENT)).toEqual(['Plan']);
});

test('after an unclear result no process sends the mail again, and the draft stays', async () => {
  const office = await openPostOffice();
  const { ada } = office;
  await loseAnswers(office);
  const { id } = await ada.connect().writeMail.saveDraft(MAIL, 'key');
  for (const _ of [1, 2]) await expect(ada.connect().writeMail.send(id)).rejects.toMatchObject({ kind: 'unknown' });
  expect([office.taken.length, await ada.connect().writeMail.wasSent(id)]).toEqual([1, false]);
  expect([await ada.subjectsIn(DRAFTS), await ada.subjectsIn(SENT)]).toEqual([['Plan'], []]);
});

test('a refusal is no unclear result, and a recipient who is left out is named', async () => {
  const office = await openPostOffice();
  const { writeMail } = office.ada.connect();
  const { id } = await writeMail.saveDraft({ ...MAIL, cc: ['gone@corp.example'] }, 'key');
  office.answer = 451;
  await expect(writeMail.send(id)).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringMatching(/for now.*451 Not taken/),
  });
  Object.assign(office, { answer: undefined, refused: [BO, 'gone@corp.example'] });
  await expect(writeMail.send(id)).rejects.toMatchObject({
    kind: 'rejected',
    message: expect.stringMatching(/550 No such user/),
  });
  office.refused = ['gone@corp.example'];
  await writeMail.send(id);
  expect(office.taken).toMatchObject([{ to: [BO] }]);
  expect(office.ada.notices).toEqual([expect.stringContaining('did not go to gone@corp.example')]);
});

test('a copy that could not be filed is filed by the next sync', async () => {
  const office = await openPostOffice();
  const { ada } = office;
  const relay = await relayTo(ada.account.imap.port);
  ada.account.imap.port = relay.port;
  const { id } = await ada.connect().writeMail.saveDraft(MAIL, 'key');
  office.onMail = () => Object.assign(relay, { cutAfter: 1 });
  await ada.connect().writeMail.send(id);
  expect(await ada.connect().writeMail.wasSent(id)).toBe(true);
  expect(ada.notices).toEqual([expect.stringContaining('not in your Sent folder yet')]);

  relay.cutAfter = undefined;
  expect((await follower(ada.connect())()).arrived).toMatchObject([{ folder: 'sent' }]);
  expect([office.taken.length, await ada.subjectsIn(DRAFTS)]).toEqual([1, []]);
});

test('a draft whose recipients were changed is not sent', async () => {
  const { ada, taken } = await openPostOffice();
  const { id } = await ada.connect().writeMail.saveDraft(MAIL, 'key');
  await ada.client.mailboxOpen(DRAFTS);
  await ada.put(`Bcc: cy@other.example\r\n${(await ada.client.fetchOne('1', { source: true })).source}`, DRAFTS);
  await ada.client.messageDelete('1');
  await expect(ada.connect().writeMail.send(id)).rejects.toMatchObject({ kind: 'rejected' });
  expect(taken).toEqual([]);
});

test('a refused invitation books nothing, and an unclear one stands, is told of and goes once', async () => {
  const office = await openPostOffice();
  const storage = storageIn(scratchFolder());
  const { calendar, writeCalendar } = office.ada.connect({ storage });
  const book = () => writeCalendar.create(meeting(march(8, 15), { attendees: [BO] }), 'confirmed', 'key');
  office.answer = 554;
  await expect(book()).rejects.toMatchObject({ kind: 'rejected' });
  expect(await calendar.entries(march(8, 0, 24))).toEqual([]);

  office.answer = undefined;
  await loseAnswers(office);
  const id = await book();
  expect(office.ada.notices).toEqual([expect.stringContaining(`cannot tell whether “Review” reached ${BO}`)]);
  // As after a crash between sending and saving the calendar.
  storage.remove(`calendars/${office.ada.account.imap.username}.json`);
  expect([await book(), office.taken.length]).toEqual([id, 1]);
  expect(await calendar.entries(march(8, 0, 24))).toMatchObject([{ id }]);
});

test('an update repeats the place, and only an answer that differs from the last is sent', async () => {
  const { ada, addPerson, taken } = await openPostOffice();
  const bo = (await addPerson({ email: BO, timeZone: 'UTC' })).connect();
  const { writeCalendar } = ada.connect();
  const id = await writeCalendar.create(meeting(march(8, 15), { attendees: [BO], location: 'Café' }), 'confirmed', 'k');
  await writeCalendar.move(id, { ...march(9, 15), room: null });
  const { arrived } = await follower(bo)();
  expect(arrived.map(({ message }) => message.invitation.location)).toEqual(['Café', 'Café']);

  const [entry] = await bo.calendar.entries(march(9, 15));
  for (const answer of ['accepted', 'accepted', 'declined', 'accepted'])
    await bo.writeCalendar.respond(entry.id, answer);
  expect(taken).toHaveLength(2 + 3);
});
