import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ownWords } from '../../../core/reading.ts';
import { splitBody } from '../../../extractors/zones/index.ts';
import { sampleMail } from '../sample-mail.ts';

const parts = (text, subject = 'RE: Pallets') => splitBody(sampleMail({ text, subject }));
const own = (text, subject?) => ownWords(parts(text, subject));
const kinds = (text, subject?) => parts(text, subject).map(({ kind }) => kind);
const NEW = 'Please count the crates.';
const OLD = 'Can you send the manifest?';

describe('earlier mail', () => {
  test.each([
    [
      'old Outlook',
      ' -----Original Message-----\nFrom: \tAmes, John\nSent:\tMonday, May 3, 2027 9:00 AM\nTo:\tFred\nSubject:\tPallets\n\n',
    ],
    [
      'Outlook',
      '________________________________\nFrom: John Ames <john@corp.example>\nSent: 03 May 2027 09:00\nTo: Fred\nSubject: Pallets\n\n',
    ],
    ['Outlook for Mac', 'From: John Ames\nDate: Monday, 3 May 2027 at 09:00\nTo: Fred\nSubject: Pallets\n\n'],
    ['bold fields', '*From:* John Ames\n*Sent:* Monday\n*To:* Fred\n\n'],
    ['German Outlook', 'Von: John Ames\nGesendet: Montag, 3. Mai 2027 09:00\nAn: Fred\nBetreff: Pallets\n\n'],
    ['French Outlook', 'De : John Ames\nEnvoyé : lundi 3 mai 2027 09:00\nÀ : Fred\nObjet : Pallets\n\n'],
    ['Chinese Outlook', '发件人: John Ames\n发送时间: 2027年5月3日\n收件人: Fred\n主题: Pallets\n\n'],
    ['Gmail, wrapped', 'On Mon, May 3, 2027 at 9:00 AM John Ames <\njohn@corp.example>\nwrote:\n\n> '],
    ['Apple Mail', '> On 3 May 2027, at 09:00, John Ames <john@corp.example> wrote:\n>\n> '],
    ['German Gmail', 'Am Mo., 3. Mai 2027 um 09:00 Uhr schrieb John Ames <john@corp.example>:\n> '],
    ['Thunderbird', 'John Ames wrote:\n> '],
    ['Yahoo, without marks', 'On Monday, May 3, 2027, 09:00:00 AM EDT, John Ames <john@corp.example> wrote:\n\n'],
    ['GroupWise', '>>> John Ames <john@corp.example> 05/03/27 09:00AM >>>\n'],
    ['Lotus Notes', 'John Ames@CORP\n05/03/2027 09:00 AM\nTo: Fred Becker/NY/A@A\ncc:\nSubject: Pallets\n\n'],
    [
      'Lotus Notes, from outside',
      '"John Ames" <john@corp.example> on 05/03/2027 09:00:00 AM\nPlease respond to john\nTo: Fred\ncc:\nSubject: Pallets\n\n',
    ],
    [
      'Lotus Notes, as a table',
      '   john@corp\n   .example     To: Fred\n                cc:\n   05/03/2027   Subject: Pallets\n   09:00 AM\n\n',
    ],
  ])('%s', (_, header) => {
    const text = `${NEW}\n\n${header}${OLD}`;
    expect(kinds(text)).toEqual(['own', 'quote']);
    expect(own(text)).toBe(NEW);
  });

  test.each([
    ['FW: Pallets', 'From: Ann\nSent: Monday\nTo: Fred\nSubject: Pallets\n\n'],
    ['Pallets', '---------- Forwarded message ---------\nFrom: Ann <ann@a.example>\n\n'],
    ['Pallets', 'Begin forwarded message:\n\n> From: Ann <ann@a.example>\n>\n> '],
    ['RE: Pallets', '------- Forwarded by Fred Becker/NY/A on 05/03/2027\n09:00 AM -------\n\n'],
  ])('is a forward under "%s" and %j', (subject, header) => {
    expect(kinds(`${NEW}\n\n${header}${OLD}`, subject)).toEqual(['own', 'forward']);
  });

  test('answers between and below quoted lines are the author’s', () => {
    expect(own(`On 3 May 2027, John wrote:\n> ${OLD}\nAttached.\n\n> And the rest?\n\n${NEW}`)).toBe(
      `Attached.\n\n${NEW}`,
    );
  });

  test('tagged answers inside an Outlook quote are the author’s', () => {
    const text = `Answers below.\n\nFrom: John\nSent: Monday\nSubject: Pallets\n\n${OLD}\n[FB] ${NEW}\n[JA] Is it late?`;
    expect(own(text)).toBe(`Answers below.\n\n[FB] ${NEW}`);
  });

  test('the unmarked tail of a wrapped quoted line is quoted', () => {
    expect(
      own(`${NEW}\n> When the ship has docked and the customs people have gone, please\ncall me\n> at home.`),
    ).toBe(NEW);
  });
});

test.each([
  'On Friday 7 May 2027 bring the keys',
  'Noted.\n\n-----\n\nOrder more tape by Monday.',
  'Noted.\n--\nCould you order more tape?',
  'Book this train:\n\nFrom: Leeds\nTo: York\nDate: 3 May',
  'Chase invoices that are\n> 30 days old.',
  'Here is what the auditor wrote:\n\nThe stock is short. Please recount it.',
  'Hi John,\n\nThanks!',
  'The figures add up.\nApproved',
  'Hi John,\nThat helps.\nThanks!\nSign the lease',
  'Keep this confidential and delete it afterwards. It is intended only for the board.',
  'Please review the legal notice',
  'This email came from outside, can you check that it is real?',
  'Invite these people:\nFred Becker\nAnn Lee',
])('all of %j is the author’s', (text) => {
  expect(parts(text)).toEqual([{ kind: 'own', text }]);
});

test('the heading of a memo is no quote', () => {
  expect(kinds(`TO: All staff\nFROM: Fred\nDATE: 3 May\nSUBJECT: Crates\n\n${NEW}`, 'Crates')).toEqual(['own']);
});

describe('signatures', () => {
  test.each([
    'Kind regards,\nFred',
    'Thanks, Fred',
    '-FB',
    'Freddie',
    'Fred Becker | Acme\nHead of Stores\n+1 212 555 0100\nSchedule a call with me: https://a.example/f',
    '--\nAcme Supply\nwww.a.example',
    'Sent from my iPhone',
    'Get Outlook for Android<https://a.example/x>',
  ])('%j', (signature) => {
    expect(parts(`Hi John,\n\n${NEW}\n\n${signature}`)).toEqual([
      { kind: 'own', text: `Hi John,\n\n${NEW}` },
      { kind: 'signature', text: signature },
    ]);
  });

  test.each(['Fred', 'Tx Fred', 'Regards, Fred B.'])('%j at the end of the last line', (name) => {
    expect(own(`${NEW}  ${name}`)).toBe(NEW);
  });

  test.each(['P.S. Bring Tape', 'Oh, and could you bring tape?'])('%j below one is the author’s', (afterthought) => {
    expect(own(`${NEW}\n\nBest,\nFred\nAcme Supply\n\n${afterthought}`)).toBe(`${NEW}\n\n${afterthought}`);
  });
});

describe('what software adds', () => {
  const LEGAL =
    'This message may contain confidential information. If you received it in error, please notify the sender.';
  test.each([
    `${NEW}\n\n*****\n${LEGAL.replace('please ', 'please\n')}\n*****`,
    `${NEW} ${LEGAL}`,
    `${NEW}\n\n${LEGAL}\n\nAny unauthorised use is prohibited. Please delete it.`,
    `CAUTION: This email originated from outside the organization. Do not click links unless you recognize the sender.\n${NEW}`,
    `[EXTERNAL]\n\nYou don't often get email from fred@a.example. Learn why this is important\n\n${NEW}`,
    `${NEW}\n________\nMicrosoft Teams meeting\nJoin on your computer\nClick here to join the meeting\nMeeting ID: 123 456\n________`,
    `Join Zoom Meeting\nhttps://zoom.example/j/1\n\nMeeting ID: 1\nPasscode: 2\n\n${NEW}`,
  ])('%j', (text) => {
    expect(own(text)).toBe(NEW);
  });
});

test('an answer below a very long quote is found', () => {
  expect(own(`${'> old\n'.repeat(20_000)}\n${NEW}`)).toBe(NEW);
});

test('no visible word is lost or moved', () => {
  const line = fc.constantFrom(
    NEW,
    '',
    `> ${OLD}`,
    'Thanks,',
    'Fred',
    '--',
    'From: Ann',
    'Sent: Monday',
    'Ann wrote:',
    'Yes. If you are not the intended recipient, stop.',
  );
  const words = (text) => text.match(/\w+/g) ?? [];
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      expect(parts(lines.join('\n')).flatMap(({ text }) => words(text))).toEqual(words(lines.join(' ')));
    }),
    { seed: 1 },
  );
});
