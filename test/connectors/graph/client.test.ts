import { expect, test } from 'vitest';
import { Graph } from '../../../connectors/graph/client.ts';
import { FEATURES, graphConnector } from '../../../connectors/graph/index.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import { FAULTS } from '../../../testing/stand-in/graph/faults.ts';
import { follower, march, meeting } from '../ports/worlds.ts';
import { openTenant } from './tenant.ts';

const MAIL = { to: ['bo@corp.example'], cc: [], subject: 'Plan', text: 'Hello' };

test('a port is offered only with its permission, and works with no more than that', async () => {
  const { ada, connect } = await openTenant();
  const mail = ada.receive({});
  const least = (feature) => connect(ada, { granted: [FEATURES[feature].delegated] });
  expect(Object.keys(least('readMail'))).toEqual(['pollEvery', 'readMail']);
  expect(least('writeMail').writeMail.send).toBeUndefined();
  expect(least('calendar').writeCalendar).toBeUndefined();
  expect(connect(ada, { granted: ['https://graph.microsoft.com/mail.readwrite'] }).readMail).toBeDefined();

  expect((await follower(least('readMail'))()).arrived).toHaveLength(1);
  await least('writeMail').writeMail.saveDraft(MAIL, 'key');
  await least('writeMail').labels.set(mail.id, ['request']);
  await least('writeCalendar').writeCalendar.create(meeting(march(8, 9)), 'hold', 'key');
  expect(await least('calendar').calendar.entries(march(8, 9))).toMatchObject([{ status: 'hold' }]);
  expect(await least('directory').directory.person('bo@corp.example')).toEqual({
    email: 'bo@corp.example',
    name: 'Bo Tran',
  });
  expect(await least('rooms').rooms.list()).toEqual([]);
  await least('todo').todo.put({ taskId: 'a', title: 'A', due: null, zone: 'UTC', done: false, mailSource: mail.id });
  expect([ada.in('drafts').length, mail.message.categories, ada.todo.items.length]).toEqual([1, ['Radar: Request'], 1]);
});

test("the app alone reads a mailbox by its user's id", async () => {
  const { bo, connect } = await openTenant();
  bo.receive({ subject: 'For Bo' });
  const { arrived } = await follower(connect('app', { mailbox: bo.id }))();
  expect(arrived).toMatchObject([{ message: { subject: 'For Bo' } }]);
  const nobody = follower(connect('app', { mailbox: 'nobody' }));
  await expect(nobody()).rejects.toMatchObject({
    kind: 'rejected',
    message: expect.stringContaining('MailboxNotEnabled'),
  });
});

test('a mailbox never has more than four requests at once, from however many connectors', async () => {
  const { graph, ada, connect } = await openTenant();
  graph.faults.latency = 30;
  const connectors = [connect(ada), connect(ada), connect('app', { mailbox: ada.id })];
  await Promise.all(connectors.flatMap(({ calendar }) => [1, 2, 3, 4, 5, 6].map((id) => calendar.get(`${id}`))));
  expect(ada.load.peak).toBeGreaterThan(1);
  expect(ada.load.peak).toBeLessThanOrEqual(4);
});

test.each(FAULTS)('a read gets past the fault "%s"', async (fault) => {
  const { graph, connector, requests } = await openTenant();
  graph.faults.next(fault, /calendarView/, 2);
  expect(await connector.calendar.entries(march(8, 9))).toEqual([]);
  expect(requests(/calendarView/)).toHaveLength(3);
});

test('a long Retry-After is handed on, to the millisecond', async () => {
  const { graph, connector } = await openTenant();
  graph.faults.next({ status: 429, code: 'ApplicationThrottled', retryAfter: 90.5 });
  await expect(connector.rooms.list()).rejects.toMatchObject({ kind: 'unavailable', retryAfter: 90_500 });
  expect(graph.requests).toHaveLength(1);
});

test.each([
  ['timeout', 'unknown', true],
  ['lose-reply', 'unknown', true],
  ['unavailable', 'unknown', false],
  ['throttle', 'unavailable', false],
])('a send that meets "%s" is not repeated, and fails as %s', async (fault, kind, sent) => {
  const { graph, bo, connector, requests } = await openTenant();
  const { id } = await connector.writeMail.saveDraft(MAIL, 'key');
  graph.faults.next(fault, /send$/);
  await expect(connector.writeMail.send(id)).rejects.toMatchObject({ kind });
  expect(requests(/send$/)).toHaveLength(1);
  expect([await connector.writeMail.wasSent(id), bo.in('inbox').length]).toEqual([sent, Number(sent)]);
});

test('a refused token, a withdrawn permission and no token at all each ask for sign-in', async () => {
  const { url, graph, ada, connect } = await openTenant();
  const tokens = [
    async () => 'expired',
    async () => graph.tokenFor(ada, []),
    () => Promise.reject(new PortFailure('sign-in', 'Sign in again.')),
  ];
  for (const getToken of tokens) {
    await expect(connect(ada, { getToken }).rooms.list()).rejects.toMatchObject({ kind: 'sign-in' });
  }
  const plain = graphConnector({
    baseUrl: url.replace('https', 'http'),
    mailbox: 'me',
    getToken: tokens[0],
    granted: ['Place.Read.All'],
  });
  await expect(plain.rooms.list()).rejects.toThrow('only over HTTPS');
});

test('a link to another host is not followed', async () => {
  const [home, other] = [await openTenant(), await openTenant()];
  const graph = new Graph({ baseUrl: home.url, mailbox: 'me', getToken: async () => 'secret', granted: [] });
  await expect(graph.get(`${other.url}/v1.0/me/messages`)).rejects.toMatchObject({ kind: 'rejected' });
  expect(other.graph.requests).toEqual([]);
});
