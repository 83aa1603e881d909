import { describe, expect, test } from 'vitest';
import type { Extractor } from '../../core/extractor.ts';
import { blackboard } from '../../extractors/blackboard.ts';
import { categories, responses } from '../../extractors/categories/index.ts';
import { sentences } from '../../extractors/sentences.ts';
import { zones } from '../../extractors/zones/index.ts';
import { johnsContext, sampleMail } from './sample-mail.ts';

const mondays: Extractor = {
  name: 'mondays',
  needs: ['sentence'],
  gives: ['time'],
  read: (board) => ({
    time: board.sentence.flatMap(({ text }, sentence) =>
      text.includes('Monday') ? [{ text: 'Monday', span: { sentence } } as never] : [],
    ),
  }),
};
const reader = blackboard([zones, sentences, categories, responses, mondays]);

function read(
  {
    from = 'fred@a.example',
    headers = {},
    text = 'Please count the crates by Monday.',
    ...fields
  }: Record<string, unknown>,
  context = {},
) {
  const listed = Object.entries(headers).map(([name, value]) => ({ name, value }));
  return reader(sampleMail({ from: { email: from }, headers: listed, text, ...fields } as never), {
    ...johnsContext,
    ...context,
  });
}

const LIST = { 'list-unsubscribe': '<https://l.example/u>' };
const discussion = (address) => ({ ...LIST, precedence: 'list', 'list-post': `<mailto:${address}>` });
const ROBOT = 'no-reply@tool.example';
const PDF = [{ name: 'letter.pdf', type: 'application/pdf', bytes: 9 }];

describe.each([
  [
    'bulk',
    'skipped',
    [
      { headers: LIST },
      { headers: { precedence: 'bulk' } },
      { headers: discussion('users@oss.example') },
      { from: 'news@corp.example', headers: LIST },
      { text: 'Join us on Monday! To unsubscribe, click here.' },
      { text: 'View this email in your browser. Boots are 20% off. Please order by Monday.' },
      { from: 'deals@shop.example', text: 'Last chance! Shop now.' },
      { headers: LIST, text: 'Your exclusive offer needs your confirmation.' },
    ],
  ],
  [
    'personal',
    'analysed',
    [
      {},
      { from: 'dana@corp.example', headers: { ...LIST, precedence: 'list' } },
      { headers: discussion('stores@corp.example') },
      { headers: discussion('wg@standards.example'), text: 'John, can you chair on Monday?' },
      {
        from: 'dana@corp.example',
        text: 'Please proofread the newsletter. The unsubscribe link is broken, and it should say 20% off.',
      },
      { text: 'Could you unsubscribe me from the weekly report?' },
      { subject: 'RE: Lease', text: 'Please sign by Monday.\n\nTo unsubscribe from our mailings, click here.' },
      { subject: 'FW: Offer', text: 'Should we buy?\n\n> Shop now, 20% off. Unsubscribe | Click here' },
      { subject: 'Out of office next week', text: 'I will be out of the office on Monday. Can you cover for me?' },
      { subject: 'Delivery failed', text: 'The pallets were not delivered. Please call the haulier.' },
      { subject: 'Declined: card payment', text: 'Can you call the bank?' },
      { from: 'support@vendor.example', text: 'Please send us the log.' },
    ],
  ],
  [
    'automated',
    'analysed',
    [
      { from: ROBOT, text: 'Please complete the fire course. You are receiving this because you are a warden.' },
      { from: ROBOT, text: 'An expense report is awaiting your approval.' },
      { from: ROBOT, headers: LIST, text: 'Dana requested your review of change 12.' },
      { headers: { 'auto-submitted': 'auto-generated' }, text: 'Please submit your timesheet by Monday.' },
    ],
  ],
  [
    'automated',
    'skipped',
    [
      { from: ROBOT, text: 'Your order has shipped. If you have questions, please respond in the portal.' },
      { from: ROBOT, text: 'Your leave was approved. No action is required.' },
      { text: 'The build passed. This is an automated message.' },
      { subject: 'Read: Pallets', text: 'Your message was read on Monday.' },
    ],
  ],
  [
    'auto-reply',
    'skipped',
    [
      { headers: { 'auto-submitted': 'auto-replied', precedence: 'bulk' } },
      { subject: 'Automatische Antwort: Pallets', text: 'Ich bin bis zum 3. Mai nicht im Büro.' },
      { text: 'Thank you for your email. I am on leave until Monday. For urgent matters, please contact Ann.' },
    ],
  ],
  [
    'bounce',
    'skipped',
    [
      { from: 'postmaster@a.example', subject: 'Undeliverable: Pallets' },
      { headers: { 'content-type': 'multipart/report; report-type=delivery-status' } },
    ],
  ],
  [
    'invitation',
    'skipped',
    [
      { invitation: { method: 'request' } },
      { subject: 'Accepted: Stocktake', text: '' },
      { text: 'When: Monday 9:00 AM-10:00 AM\nWhere: Bay 2\n\n*~*~*~*~*~*~*~*~*~*' },
    ],
  ],
])('%s mail is %s', (category, status, mails) => {
  test.each(mails)('%j', async (mail) => {
    expect(await read(mail)).toMatchObject({ category, status });
  });
});

test('an automatic reply keeps its times, and bulk mail stops before them', async () => {
  expect((await read({ subject: 'Automatic reply: Pallets' })).sentences[0].times).toHaveLength(1);
  expect((await read({ headers: LIST })).sentences[0].times).toEqual([]);
});

test('the user’s own mail is never bulk', async () => {
  expect(await read({ headers: LIST }, { own: true })).toMatchObject({ category: 'personal', status: 'analysed' });
});

test.each([
  { encrypted: true },
  { text: '-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----' },
  { attachments: [{ name: 'message_v2.rpmsg', type: 'application/octet-stream', bytes: 9 }] },
])('%j is encrypted', async (mail) => {
  expect(await read(mail)).toMatchObject({ status: 'not-analysed', reason: expect.stringContaining('encrypted') });
});

test.each([
  'Bitte den Vertrag bis Freitag unterschreiben.',
  'Hallo John,\n\nkannst du mir das Angebot schicken?\n\nDanke',
  'Bonjour John, pouvez-vous signer le devis ?',
  'Hola John, ¿puedes enviarme el informe?',
  'Preciso da fatura até amanhã.',
  'Puoi mandarmi il contratto entro domani?',
  'Kun je het rapport morgen sturen?',
  'Kan du skicka rapporten i morgon?',
  'Czy możesz wysłać raport do piątku?',
  'Vui lòng gửi báo cáo trước thứ sáu.',
  'Пришлите отчёт до пятницы.',
  '请在周五之前发送 report。',
])('%j is another language', async (text) => {
  expect(await read({ text })).toMatchObject({ status: 'not-analysed', reason: expect.stringContaining('language') });
});

test.each([
  'ok',
  'Thoughts?',
  'FYI',
  'pls fwd Q3 P&L asap',
  'Call José de la Peña re her résumé',
  'Merci! Send it Monday.',
  'Ping 王伟 re invoice',
  'ETA on LA / DE die cast PO?',
  'do u c y',
  'SEND EST TO AL AT LA OFFICE',
  'Los Angeles, Las Vegas, El Paso',
])('%j is English enough', async (text) => {
  expect(await read({ text })).toMatchObject({ status: 'analysed', reason: undefined });
});

test('a mail in two languages is read, and says that a part was not', async () => {
  const text = 'Could you send me the signed lease by Monday?\n\nKönnen Sie mir bitte den Vertrag bis Montag schicken?';
  expect(await read({ text })).toMatchObject({ status: 'analysed', reason: expect.stringContaining('language') });
});

test('a mail that only points to an attachment says that it was not read', async () => {
  const reason = expect.stringContaining('attachment');
  expect(await read({ text: 'Hi John,\n\nPlease see attached.\n\nFred', attachments: PDF })).toMatchObject({
    status: 'not-analysed',
    reason,
  });
  expect(await read({ subject: 'RE: Lease', text: 'Attached.', attachments: PDF })).toMatchObject({
    status: 'analysed',
    reason,
  });
  expect(await read({ text: '', attachments: PDF })).toMatchObject({ status: 'analysed', reason });
  expect((await read({ text: 'Please sign the attached.', attachments: PDF })).reason).toBeUndefined();
});
