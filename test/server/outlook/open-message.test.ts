import { expect, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { ME, message, openRadar, START } from '../harness.ts';
import { serve } from '../http/client.ts';

const ASK = 'Could you send me the floor plan by Friday?';
const KEY = { messageId: '<plan@corp.example>', from: 'Bo@Corp.example' };
const FIELDS = {
  messageId: KEY.messageId,
  subject: 'Floor plan',
  from: { name: 'Bo Tran', email: KEY.from },
  to: [{ email: ME.email }],
  cc: [],
  sentAt: START,
  html: `<p>${ASK}</p>`,
  attachments: [],
};
const EML = `Message-ID: ${KEY.messageId}\r\nFrom: ${KEY.from}\r\nTo: ${ME.email}\r\nSubject: Floor plan\r\n\r\n${ASK}`;

async function started(options) {
  const h = await openRadar(options);
  const { call } = await serve(h);
  const send = async (open) => h.read.mail.get((await call('POST /outlook/messages', open)).body.id);
  return { h, call, send };
}

test.each([
  ['EML', { eml: btoa(EML) }],
  ['fields', FIELDS],
])('a message handed over as %s makes its task once, and is then found by its Message-ID', async (_, open) => {
  const { h, call, send } = await started();
  expect((await call('POST /outlook/open', KEY)).body).toEqual({ found: 'send-it' });
  const { id } = await send(open);
  await send(FIELDS);
  await h.radar.runner.settle();
  expect((await call('POST /outlook/open', KEY)).body).toEqual({ found: 'yes', id });
  expect(await h.tasks()).toMatchObject([{ type: 'request', sourceId: id, evidence: [ASK] }]);
  expect((await call('GET /status')).body.lastReadAt).toBe(START);
});

test("mail from the user's address is their own, unless the headers show it forged", async () => {
  const { send } = await started();
  const own = { ...FIELDS, from: { email: ME.email } };
  const headers = 'Authentication-Results: mx; dmarc=fail\r\nIn-Reply-To: <first@corp.example>\r\n';
  expect(await send(own)).toMatchObject({ folder: 'sent' });
  expect(await send({ ...own, messageId: '<other@corp.example>', headers })).toMatchObject({
    folder: 'inbox',
    forged: true,
    references: ['<first@corp.example>'],
  });
});

test('an old message is backlog, and one without a Message-ID keeps one id', async () => {
  const { send } = await started();
  const old = { ...FIELDS, messageId: undefined, sentAt: later(START, -30 * DAY) };
  const first = await send(old);
  expect(first.backlog).toBe(true);
  expect((await send(old)).id).toBe(first.id);
});

test('what is too large or no message is refused with its cause', async () => {
  const { call } = await started();
  expect((await call('POST /outlook/messages', { eml: 'A'.repeat(9_000_000) })).status).toBe(413);
  expect((await call('POST /outlook/messages', { eml: 'not base64!' })).status).toBe(400);
  expect((await call('POST /outlook/messages', { eml: btoa(EML + ' '.repeat(5_000_000)) })).status).toBe(200);
});

test('a connected mailbox takes nothing from the pane', async () => {
  const readMail = { changes: async () => ({ arrived: [], cursor: '', more: false }) };
  const { h, call } = await started({ connect: () => ({ readMail }) });
  expect((await call('POST /outlook/open', KEY)).body).toEqual({ found: 'no' });
  expect((await call('POST /outlook/messages', FIELDS)).status).toBe(409);
  expect(await h.read.mail.count({})).toBe(0);
});

test('a connected mailbox is asked at once, and a failure to ask is not taken for "no"', async () => {
  const arrived = [{ message: message({ messageId: KEY.messageId, text: ASK }), folder: 'inbox', source: 'AAk=' }];
  let down = true;
  async function fetch({ itemId }) {
    if (down) throw new PortFailure('unavailable', 'Exchange is busy.');
    return { arrived, states: [{ source: itemId, at: { folder: 'inbox', place: 'inbox' } }] };
  }
  const { h, call } = await started({ connect: () => ({ readMail: { fetch } }) });
  const open = () => call('POST /outlook/open', { ...KEY, itemId: 'AAk=' });
  expect(await open()).toMatchObject({ status: 503, body: { error: { message: expect.stringContaining('busy') } } });
  down = false;
  const { id } = (await open()).body;
  expect(await h.read.mail.get(id)).toMatchObject({ source: 'AAk=' });
});

test("a draft's promises and asks are read, and nothing is stored", async () => {
  const { h, call } = await started();
  const before = await h.read.events.lastNumber();
  const html = "<p>I'll send you the budget tomorrow.</p><p>Could you send me the signed contract by Monday?</p>";
  const { body } = await call('POST /outlook/draft', {
    subject: 'Budget',
    to: [{ email: 'bo@corp.example' }],
    cc: [],
    html,
  });
  expect(body.proposals.map(({ type }) => type).sort()).toEqual(['commitment', 'waiting']);
  expect([await h.read.mail.count({}), await h.tasks(), await h.read.events.lastNumber()]).toEqual([0, [], before]);
});
