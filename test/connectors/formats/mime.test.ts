import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { parseMime } from '../../../connectors/formats/mime.ts';
import { header } from '../../../core/message.ts';
import { calendar, eml, multipart, part } from '../mail-fixtures.ts';

describe('headers', () => {
  test('people, groups and ancestors', async () => {
    const message = await parseMime(
      eml({
        To: 'Team: bo@south.example, "Cy" <CY@south.example>;, Nobody:;',
        Cc: 'Dunn, Eve <eve@south.example>, Flo Gray',
        Subject: '=?iso-8859-1?Q?Caf=E9?= plans',
        References: '<a@x> <c@x>\r\n <b@x>',
        'In-Reply-To': '<c@x> (from Bo)',
      }),
    );
    expect(message).toMatchObject({
      subject: 'Café plans',
      from: { name: 'Ada Byrne', email: 'ada@north.example' },
      to: [{ email: 'bo@south.example' }, { name: 'Cy', email: 'cy@south.example' }],
      cc: [
        { name: 'Dunn, Eve', email: 'eve@south.example' },
        { name: 'Flo Gray', email: '' },
      ],
      references: ['<a@x>', '<b@x>', '<c@x>'],
    });
  });

  test("Exchange's own headers give names only to the addresses that they fit", async () => {
    const { from, to } = await parseMime(
      eml({
        From: 'abyrne@north.example',
        'X-From': 'Byrne, Ada </O=NORTH/CN=ABYRNE>',
        To: 'bo.chen@north.example, desk@north.example, eve.dunn@north.example',
        'X-To': 'Dunn, Eve </O=NORTH/CN=ED>, Chen, Bo K. </O=NORTH/CN=BC>',
      }),
    );
    expect([from, ...to].map(({ name }) => name)).toEqual(['Byrne, Ada', 'Chen, Bo K.', undefined, 'Dunn, Eve']);
  });

  test.each([
    ['Tue, 9 Mar 2027 10:00:00 +0530', '2027-03-09T04:30:00.000Z', 330],
    ['9 Mar 27 10:00 EST', '2027-03-09T15:00:00.000Z', -300],
    ['Tue Mar  9 10:00:00 2027', '2027-03-09T10:00:00.000Z', null],
    ['Tuesday, March 9, 2027 12:05 AM', '2027-03-09T00:05:00.000Z', null],
    ['2027-03-09T10:00:00+01:00', '2027-03-09T09:00:00.000Z', 60],
    ['mar, 13 apr 2027 10:00:00 +0200', '2027-04-13T08:00:00.000Z', 120],
    ['31 Feb 2027 10:00:00 +0000', null, null],
    ['soon 1', null, null],
  ])('the date %s', async (date, sentAt, utcOffset) => {
    expect(await parseMime(eml({ Date: date }))).toMatchObject({ sentAt, utcOffset });
  });

  test('a broken date gives way to the time of receipt', async () => {
    const message = await parseMime(eml({ Date: '?', Received: 'by mx; Tue, 9 Mar 2027 10:00:00 +0100' }));
    expect(message).toMatchObject({ sentAt: '2027-03-09T09:00:00.000Z', utcOffset: null });
  });

  test('a made-up id follows the content, not the line ends', async () => {
    const idOf = async (body) => (await parseMime(eml({ 'Message-ID': undefined }, body))).messageId;
    expect(await idOf('One\r\nTwo\r\n')).toBe(await idOf('One\nTwo'));
    expect(await idOf('One')).not.toBe(await idOf('Two'));
  });
});

describe('charsets', () => {
  const FRENCH = 'Le café coûte 3 € – c’est trop.';
  const RUSSIAN = 'Пожалуйста, пришлите отчет о продажах до пятницы, потому что он нужен для совещания.';
  const JAPANESE = 'お世話になっております。金曜日までに報告書を送っていただけますか。';
  const CHINESE = '请在星期五之前把这个月的报告发给我，我们要在会上讨论。';

  test.each([
    [FRENCH, 'windows-1252', 'iso-8859-1'],
    [FRENCH, 'windows-1252', undefined],
    [FRENCH, 'windows-1252', 'utf-8'],
    [FRENCH, 'utf-8', 'us-ascii'],
    [FRENCH, 'utf-8', 'no-such-charset'],
    [FRENCH, 'utf-7', 'unicode-1-1-utf-7'],
    [RUSSIAN, 'koi8-r', 'koi8-r'],
    [RUSSIAN, 'windows-1251', undefined],
    [RUSSIAN, 'utf-8', 'iso-8859-1'],
    [JAPANESE, 'shift_jis', undefined],
    [JAPANESE, 'euc-jp', 'utf-8'],
    [CHINESE, 'gbk', undefined],
    ['•••• ———— «»·• déjà', 'utf-8', 'utf-8'],
  ])('%s in %s, labelled %s', async (text, actual, label) => {
    const type = label && `text/plain; charset=${label}`;
    expect((await parseMime(eml({ 'Content-Type': type }, iconv.encode(text, actual)))).text.trim()).toBe(text);
  });

  test('unlabelled ISO-2022-JP', async () => {
    expect((await parseMime(eml({}, '\u001b$B$O$$\u001b(B\r\n'))).text).toBe('はい\n');
  });

  test("raw headers are read in the body's charset", async () => {
    const saved = eml({ Subject: 'Отчет', 'Content-Type': 'text/plain; charset=koi8-r' }).toString();
    expect((await parseMime(iconv.encode(saved, 'koi8-r'))).subject).toBe('Отчет');
  });

  test.each([
    ['a byte order mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text) => iconv.encode(text, 'utf-16le', { addBOM: true })],
    ['big-endian UTF-16 without a mark', (text) => iconv.encode(text, 'utf-16be')],
    ['old Mac line ends', (text) => Buffer.from(text.replaceAll('\r\n', '\r'))],
    ['blank lines on top', (text) => Buffer.from(`\r\n\r\n${text}`)],
  ])('saved with %s', async (_, save) => {
    const original = eml({ Subject: 'Café' }, `${FRENCH}\r\n`);
    expect(await parseMime(save(original.toString()))).toEqual(await parseMime(original));
  });
});

describe('bodies', () => {
  test('flowed lines are joined', async () => {
    const message = await parseMime(eml({ 'Content-Type': 'text/plain; format=flowed' }, 'Send it \r\ntoday.\r\n'));
    expect(message.text).toBe('Send it today.\n');
  });

  test('an attached mail stands below the text and the HTML, as a forward', async () => {
    const attached = part('message/rfc822', eml({}, 'Is 1 < 2?'), { 'Content-Disposition': 'attachment' });
    const { text } = await parseMime(multipart('mixed', [part('text/plain', 'Yours, I think.'), attached]));
    expect(text).toMatch(/^Yours, I think\.\s+-+ Forwarded message -+\nFrom: Ada Byrne <ada@.*\n\nIs 1 < 2\?/s);
    const { html } = await parseMime(multipart('mixed', [part('text/html', '<body>Yours</body>'), attached]));
    expect(html).toMatch(/Yours<div>.*Is 1 &lt; 2\?.*<\/body>/s);
  });

  test('a delivery report names the recipient, and leaves out the returned mail', async () => {
    const message = await parseMime(
      multipart('report', [
        part('text/plain', 'It failed.'),
        part('message/delivery-status', 'Final-Recipient: rfc822; gone@south.example\r\nAction: failed'),
        part('message/rfc822', eml({}, 'Please sign.')),
      ]),
    );
    expect(message.text).toContain('gone@south.example\nAction: failed');
    expect(message.text).not.toContain('Please sign');
    expect(header(message, 'content-type')).toContain('multipart/report');
  });

  test("a calendar part becomes the invitation, read at the mail's offset when it has no zone", async () => {
    const invite = part('text/calendar', calendar(['DTSTART:20270310T090000']));
    const { invitation } = await parseMime(multipart('alternative', [part('text/plain', 'Come'), invite]));
    expect(invitation).toMatchObject({ method: 'request', start: '2027-03-10T14:00:00.000Z' });
  });

  test('a multipart without its parts is read as text, or named as cut short', async () => {
    const type = { 'Content-Type': 'multipart/mixed; boundary=edge' };
    expect((await parseMime(eml(type))).text).toBe('Hello\n');
    await expect(parseMime(eml(type, ''))).rejects.toThrow('cut short');
  });
});

describe('protected mail', () => {
  const smime = (hex) =>
    eml(
      { 'Content-Type': 'application/pkcs7-mime; name=smime.p7m', 'Content-Transfer-Encoding': 'base64' },
      Buffer.from(hex, 'hex').toString('base64'),
    );
  const octets = (text) => `04${text.length.toString(16).padStart(2, '0')}${Buffer.from(text).toString('hex')}`;

  test('opaque-signed S/MIME is read', async () => {
    const chunks = octets('Content-Type: text/plain\r\n\r\nSigned, ') + octets('not sealed.\r\n');
    const signed = `308006092a864886f70d010702a08030800201013100308006092a864886f70d010701a0802480${chunks}00000000`;
    expect(await parseMime(smime(signed))).toMatchObject({ text: 'Signed, not sealed.\n', encrypted: false });
  });

  test.each([
    ['S/MIME', smime('308006092a864886f70d010703a080')],
    ['PGP/MIME', multipart('encrypted', [part('application/pgp-encrypted', 'Version: 1')])],
    ['inline PGP', eml({}, '-----BEGIN PGP MESSAGE-----\r\n\r\nabc\r\n-----END PGP MESSAGE-----')],
    ['rights-protected', multipart('mixed', [part('application/octet-stream; name=message_v2.rpmsg', 'x')])],
  ])('%s is marked as encrypted', async (_, bytes) => {
    expect(await parseMime(bytes)).toMatchObject({ subject: 'Plans', encrypted: true });
  });
});

describe('limits', () => {
  const nested = (depth, wrap) => Array.from({ length: depth }).reduce((inner, _, level) => wrap(inner, level), eml());

  test('parts nested too deeply, too many parts and oversized headers are refused by name', async () => {
    const deep = nested(101, (inner, level) => multipart('mixed', [inner], `edge${level}x`));
    await expect(parseMime(deep)).rejects.toThrow('limit is 100 levels');
    await expect(parseMime(multipart('mixed', Array(10_001).fill('')))).rejects.toThrow('too many parts');
    await expect(parseMime(eml({ Subject: 'x'.repeat(3e6) }))).rejects.toThrow('limit is 2 MB');
  });

  test('forwards are opened ten deep', async () => {
    const { text } = await parseMime(nested(12, (inner) => eml({ 'Content-Type': 'message/rfc822' }, inner)));
    expect(text.match(/Forwarded message/g)).toHaveLength(10);
  });
});
