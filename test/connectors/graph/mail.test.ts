import { expect, test } from 'vitest';
import { follower } from '../ports/worlds.ts';
import { openTenant } from './tenant.ts';

const MAIL = { to: ['bo@corp.example'], cc: [], subject: 'RE: Plan', text: 'Hello' };

const found = ({ arrived }) => arrived.map(({ message, folder }) => `${message.subject}: ${folder}`).sort();

async function openMailbox() {
  const tenant = await openTenant();
  return { ...tenant, read: follower(tenant.connector) };
}

test('it reads the folders that mail is kept in, new ones too, and never junk, deleted mail or drafts', async () => {
  const { graph, ada, read } = await openMailbox();
  graph.longestPage = 3;
  ada.addFolder('Projects', 'inbox');
  ada.addFolder('Binned', 'deleteditems');
  ada.addFolder('Deeper', 'Binned');
  for (const { name } of ada.folders) ada.receive({ subject: name }, name);
  ada.store({ subject: 'A filed draft', isDraft: true }, 'sentitems');
  ada.receive({ subject: 'Too old', at: '2027-02-01T00:00:00.000Z' });
  expect(found(await read())).toEqual(['Projects: filed', 'archive: filed', 'inbox: inbox', 'sentitems: sent']);

  ada.addFolder('Later', 'Projects');
  ada.receive({ subject: 'New' }, 'Later');
  ada.move(ada.in('junkemail')[0], 'inbox');
  expect(found(await read())).toEqual(['New: filed', 'junkemail: inbox']);
  expect(graph.requests.filter((request) => !request.startsWith('GET'))).toEqual([]);
});

test('an update, a move and a repeat fetch no body again, on whichever page the mail came', async () => {
  const { graph, ada, read, requests } = await openMailbox();
  graph.faults.repeats = true;
  graph.longestPage = 2;
  const mails = [1, 2, 3, 4, 5].map(() => ada.receive({}));
  expect((await read()).arrived.map(({ source }) => source)).toEqual(mails.map(({ id }) => id));
  ada.edit(mails[0], { isRead: true });
  ada.flag(mails[1], 'complete');
  ada.move(mails[4], 'archive');
  expect((await read()).states).toMatchObject([
    { source: mails[0].id, at: { folder: 'inbox' }, flag: undefined },
    { source: mails[1].id, flag: 'complete' },
    { source: mails[4].id, at: { folder: 'filed' } },
  ]);
  expect(requests(/value$/)).toHaveLength(5);
});

test('mail is gone when it is deleted, purged, or its folder is deleted', async () => {
  const { ada, read } = await openMailbox();
  ada.addFolder('Old');
  const mails = [ada.receive({}), ada.receive({}), ada.receive({}, 'Old')];
  await read();
  ada.move(mails[0], 'deleteditems');
  ada.purge(mails[1]);
  ada.deleteFolder('Old');
  const gone = (await read()).states.filter(({ at }) => at === null).map(({ source }) => source);
  expect(gone.sort()).toEqual(mails.map(({ id }) => id).sort());
});

test.each([410, 400])('after a link expires with %i, what came and went meanwhile is still found', async (status) => {
  const { graph, ada, read } = await openMailbox();
  const [, lost] = [ada.receive({}), ada.receive({})];
  await read();
  ada.purge(lost);
  ada.receive({ subject: 'Meanwhile' });
  graph.deltas.expire(status);
  const news = await read();
  expect(found(news)).toEqual(['Meanwhile: inbox']);
  expect(news.states.filter(({ at }) => !at)).toMatchObject([{ source: lost.id }]);
});

test('a change in a filing folder whose size stays the same is found within ten rounds', async () => {
  const { ada, read } = await openMailbox();
  const mail = ada.receive({}, 'archive');
  await read();
  ada.flag(mail, 'complete');
  const states = [];
  for (let round = 0; round < 10; round += 1) states.push(...(await read()).states);
  expect(states).toMatchObject([{ flag: 'complete' }]);
});

test("the 5,000 messages at which Graph's filter stops hide nothing", async () => {
  const { ada, read } = await openMailbox();
  for (let count = 0; count < 5000; count += 1) ada.store({ isDraft: true }, 'inbox');
  ada.receive({ subject: 'Past the cap' });
  ada.receive({ subject: 'Too old', at: '2027-02-01T00:00:00.000Z' });
  expect(found(await read())).toEqual(['Past the cap: inbox']);
});

test('a message that Exchange cannot convert is named, and holds up no other', async () => {
  const { graph, ada, read } = await openMailbox();
  const [bad] = [ada.receive({}), ada.receive({ subject: 'Good' })];
  const itsBody = new RegExp(bad.id.slice(0, -1));
  graph.faults.next({ status: 500, code: 'ErrorMimeContentConversionFailed' }, itsBody, 99);
  expect((await read()).arrived).toMatchObject([
    { source: bad.id, cause: expect.stringContaining('ConversionFailed') },
    { message: { subject: 'Good' } },
  ]);
});

test('mail that is accepted for sending does not count as sent until it has gone', async () => {
  const { graph, connector, read } = await openMailbox();
  graph.faults.slowSending = true;
  const { id } = await connector.writeMail.saveDraft(MAIL, 'key');
  await connector.writeMail.send(id);
  expect([await connector.writeMail.wasSent(id), found(await read())]).toEqual([false, []]);
  graph.flushOutbox();
  expect([await connector.writeMail.wasSent(id), found(await read())]).toEqual([true, ['RE: Plan: sent']]);
});

test('a reply whose answer was lost is finished, not doubled, and never goes to a hidden Reply-To', async () => {
  const { graph, ada, connector } = await openMailbox();
  const { id, message } = ada.receive({ from: 'bo@corp.example', replyTo: ['thief@other.example'] });
  const save = () => connector.writeMail.saveDraft(MAIL, 'key', { source: id, messageId: message.internetMessageId });
  graph.faults.next('lose-reply', /createReply/);
  await expect(save()).rejects.toMatchObject({ kind: 'unknown' });
  expect(await connector.writeMail.findDraft('key')).toBeNull();
  expect(await save()).toEqual(await connector.writeMail.findDraft('key'));
  expect(ada.in('drafts')).toMatchObject([{ message: { toRecipients: [{ emailAddress: { address: MAIL.to[0] } }] } }]);
});

test('a reply to mail that is not in the mailbox becomes a draft of its own', async () => {
  const { ada, connector } = await openMailbox();
  await connector.writeMail.saveDraft(MAIL, 'key', { source: 'export/12.eml', messageId: '<a@b>' });
  expect(ada.in('drafts')).toHaveLength(1);
});

test('a category gets its colour once, and a change by the user at that moment is not overwritten', async () => {
  const { graph, ada, connector } = await openMailbox();
  const mail = ada.receive({});
  const { identify } = graph;
  graph.identify = (token) => {
    if (graph.requests.at(-1).startsWith('PATCH') && mail.message.categories.length === 0)
      ada.edit(mail, { categories: ['Family'] });
    return identify(token);
  };
  await expect(connector.labels.set(mail.id, ['request'])).rejects.toMatchObject({ kind: 'unavailable' });
  await connector.labels.set(mail.id, ['request']);
  expect(mail.message.categories).toEqual(['Family', 'Radar: Request']);
  expect(ada.categories).toEqual([{ displayName: 'Radar: Request', color: 'preset7' }]);
});
