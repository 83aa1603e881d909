import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { Unreadable } from '../../../connectors/formats/limits.ts';
import { parseMsg } from '../../../connectors/formats/msg.ts';
import { header } from '../../../core/message.ts';
import { part } from '../mail-fixtures.ts';
import { compressedRtf, msg } from '../msg-fixtures.ts';

const PATH = '/O=NORTH/CN=RECIPIENTS/CN=ADA';
const BO = { '3001001F': 'Bo Chen', '3003001F': '/O=NORTH/CN=BO', '39FE001F': 'Bo@north.example', '0C150003': 1 };
const INTERNAL = {
  '0037001F': 'Plans',
  '1000001F': 'Hello\r\n',
  '0C1A001F': 'Ada Byrne',
  '0C1F001F': PATH,
  '5D01001F': 'ada@north.example',
  '00390040': new Date('2027-03-09T15:00:00Z'),
  recipients: [BO],
};
const fromRtf = (rtf) => parseMsg(msg({ '10090102': compressedRtf(rtf) }));

test('mail that never left Exchange is read from its properties', async () => {
  const copy = (type) => ({ '3003001F': `r${type}@north.example`, '0C150003': type });
  const message = await parseMsg(
    msg({ ...INTERNAL, '1035001F': '<2@n>', '1042001F': '<1@n>', '00360003': 2, recipients: [BO, copy(2), copy(3)] }),
  );
  expect(message).toMatchObject({
    messageId: '<2@n>',
    references: ['<1@n>'],
    subject: 'Plans',
    text: 'Hello\n',
    from: { name: 'Ada Byrne', email: 'ada@north.example' },
    to: [{ name: 'Bo Chen', email: 'bo@north.example' }],
    cc: [{ email: 'r2@north.example' }],
    sentAt: '2027-03-09T15:00:00.000Z',
    utcOffset: null,
  });
  expect(header(message, 'sensitivity')).toBe('Private');
});

test('a sender known only by a directory path keeps the name, and gets an address if the file has it', async () => {
  const sender = { '0C1A001F': 'Ada Byrne', '0C1F001F': PATH };
  expect((await parseMsg(msg(sender))).from).toEqual({ name: 'Ada Byrne', email: '' });
  const recipients = [{ '3003001F': PATH.toLowerCase(), '39FE001F': 'ada@north.example' }];
  expect((await parseMsg(msg({ ...sender, recipients }))).from.email).toBe('ada@north.example');
});

test('transport headers give the sender, the offset and the rest', async () => {
  const headers = 'From: eve@south.example\r\nDate: 9 Mar 2027 10:00 +0100\r\nList-Id: <news>\r\n';
  const message = await parseMsg(msg({ '007D001F': `Microsoft Mail Internet Headers Version 2.0\r\n${headers}` }));
  expect(message).toMatchObject({ from: { email: 'eve@south.example' }, utcOffset: 60 });
  expect(header(message, 'list-id')).toBe('<news>');
});

test.each([
  ['Отчет', 'cp1251', { '3FFD0003': 1251 }],
  ['報告', 'cp932', { '3FDE0003': 50220 }],
  ['Żółć', 'cp1250', { '3FDE0003': 65001, '3FF10003': 1045 }],
  ['Café', 'cp1252', {}],
])('%s in a non-Unicode file', async (subject, charset, pages) => {
  expect((await parseMsg(msg({ '0037001E': iconv.encode(subject, charset), ...pages }))).subject).toBe(subject);
});

test('an RTF-only body, with a code page for each font', async () => {
  const { text } = await fromRtf(
    String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset128 Gothic;}}{\*\generator X;}` +
      String.raw`Caf\'e9 {\f1\'82\'cd\'82\'a2} \{${'\\'}u8364?5\}\par {\pict 00ff}It\rquote s due.}`,
  );
  expect(text).toBe('Café はい {€5}\nIt’s due.');
});

test('HTML wrapped in RTF', async () => {
  const message = await fromRtf(
    String.raw`{\rtf1\ansi\fromhtml1 {\*\htmltag64 <p>}\htmlrtf {\b \htmlrtf0 Caf\'e9{\*\htmltag84 &amp;}` +
      String.raw`\htmlrtf &\par}\htmlrtf0 {\*\htmltag72 </p>}}`,
  );
  expect(message).toMatchObject({ text: null, html: '<p>Café&amp;</p>' });
});

test('an attached item is a forward', async () => {
  const embedded = { '001A001F': 'IPM.Note', '0037001F': 'Inner', '1000001F': 'Please sign.' };
  const { text } = await parseMsg(msg({ ...INTERNAL, attachments: [{ embedded }] }));
  expect(text).toMatch(/^Hello\s+-+ Forwarded message -+\nSubject: Inner\n\nPlease sign\./);
});

test('signed mail is read, and encrypted mail is marked', async () => {
  const smime = (name, content) => parseMsg(msg({ '001A001F': name, attachments: [{ '37010102': content }] }));
  const signed = await smime('IPM.Note.SMIME.MultipartSigned', part('text/plain', 'Signed.\r\n'));
  expect(signed).toMatchObject({ text: 'Signed.\n', encrypted: false });
  expect((await smime('IPM.Note.SMIME', Buffer.from('308006092a864886f70d010703', 'hex'))).encrypted).toBe(true);
});

test('a meeting request and its answer', async () => {
  const meeting = {
    ...INTERNAL,
    '80000040': new Date('2027-03-10T09:00:00Z'),
    '80010040': new Date('2027-03-10T10:00:00Z'),
    '8002001F': 'Loft',
    '80030102': Buffer.from(`${'x'.repeat(40)}vCal-Uid\u0001\0\0\0u1\0`),
  };
  expect((await parseMsg(msg({ ...meeting, '001A001F': 'IPM.Schedule.Meeting.Request' }))).invitation).toEqual({
    method: 'request',
    uid: 'u1',
    subject: 'Plans',
    start: '2027-03-10T09:00:00.000Z',
    end: '2027-03-10T10:00:00.000Z',
    location: 'Loft',
    organizer: 'ada@north.example',
    attendees: [{ email: 'bo@north.example', response: 'none' }],
  });
  expect((await parseMsg(msg({ ...meeting, '001A001F': 'IPM.Schedule.Meeting.Resp.Neg' }))).invitation).toMatchObject({
    method: 'reply',
    organizer: 'bo@north.example',
    attendees: [{ email: 'ada@north.example', response: 'declined' }],
  });
});

test('a contact and a file that is cut short are refused by name', async () => {
  await expect(parseMsg(msg({ '001A001F': 'IPM.Contact' }))).rejects.toThrow('contact');
  await expect(parseMsg(msg(INTERNAL).subarray(0, 1500))).rejects.toThrow('cut short');
});

test('whatever is overwritten, the file is read or refused with a cause', async () => {
  const whole = msg(INTERNAL);
  const wounds = fc.tuple(fc.nat(whole.length - 1), fc.integer({ min: 1, max: 600 }), fc.constantFrom(0, 1, 0xff));
  const property = fc.asyncProperty(wounds, async ([at, length, byte]) => {
    const bytes = Buffer.from(whole).fill(byte, at, Math.min(whole.length, at + length));
    const result = await parseMsg(bytes).catch((error) => error);
    expect(result instanceof Unreadable || typeof result.messageId === 'string').toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
