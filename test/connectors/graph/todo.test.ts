import { expect, test } from 'vitest';
import { openTenant } from './tenant.ts';

const ITEM = { taskId: 'a', title: 'Send the plan', due: null, zone: 'UTC', done: false };

test("an item is due on the user's own day, and links back to its mail", async () => {
  const { ada, connector } = await openTenant();
  const mailSource = ada.receive({}).id;
  // 07:00 on the 9th in Tokyo.
  await connector.todo.put({
    ...ITEM,
    title: 'x'.repeat(300),
    due: '2027-03-08T22:00:00.000Z',
    zone: 'Asia/Tokyo',
    mailSource,
  });
  expect(ada.todo.items).toMatchObject([
    {
      dueDateTime: { dateTime: '2027-03-08T15:00:00.0000000', timeZone: 'UTC' },
      linkedResources: [{ externalId: 'a', webUrl: expect.stringContaining(encodeURIComponent(mailSource)) }],
    },
  ]);
  await connector.todo.put(ITEM);
  expect(ada.todo.items).toMatchObject([{ dueDateTime: null }]);
});

test('lost answers and an expired link double neither the list nor the item', async () => {
  const { graph, ada, connector } = await openTenant();
  for (const request of [/POST.*lists$/, /POST.*tasks$/]) {
    graph.faults.next('lose-reply', request);
    await expect(connector.todo.put(ITEM)).rejects.toMatchObject({ kind: 'unknown' });
  }
  graph.deltas.expire();
  await connector.todo.put(ITEM);
  expect([ada.todo.lists.length, ada.todo.items.length]).toEqual([2, 1]);
});

test("a tick outlasts an expired link, and the user's own items are not reported", async () => {
  const { graph, ada, connector } = await openTenant();
  const before = await connector.todo.changes(null);
  expect(ada.todo.lists).toHaveLength(1);
  await connector.todo.put(ITEM);
  const { cursor } = await connector.todo.changes(before.cursor);
  ada.todo.tick(ada.todo.items[0]);
  ada.todo.tick(ada.todo.add(ada.todo.lists[1].id, { title: 'Buy milk' }));
  graph.deltas.expire();
  expect((await connector.todo.changes(cursor)).items).toEqual([{ taskId: 'a', done: true }]);
});
