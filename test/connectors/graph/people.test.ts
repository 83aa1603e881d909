import { expect, test } from 'vitest';
import { openTenant } from './tenant.ts';

test('an alias finds its colleague, and a guest is an outsider', async () => {
  const { graph, connector } = await openTenant();
  graph.addUser({ email: 'cy@corp.example', name: "Cy O'Neil", aliases: ['c@corp.example'], office: 'North 2' });
  graph.addUser({ email: 'di@other.example', name: "Di O'Neil", guest: true });
  const cy = { email: 'cy@corp.example', aliases: ['c@corp.example'], office: 'North 2' };
  expect(await connector.directory.person('c@corp.example')).toMatchObject(cy);
  expect(await connector.directory.person('di@other.example')).toBeNull();
  expect(await connector.directory.search("O'N")).toMatchObject([cy]);
});

test('someone is away until their automatic replies end', async () => {
  const { bo, connector } = await openTenant();
  const until = '2027-03-15T08:00:00.000Z';
  for (const away of [undefined, {}, { until }]) {
    bo.owner.away = away;
    expect(await connector.directory.awayUntil(bo.owner.email)).toBe(away?.until ?? null);
  }
});

test('every page of rooms is read, less those that cannot be booked', async () => {
  const { graph, connector } = await openTenant();
  for (let number = 0; number < 205; number += 1) {
    const bookingType = number === 0 ? 'reserved' : 'standard';
    graph.addRoom({ emailAddress: `r${number}@corp.example`, bookingType, videoDeviceName: 'Camera' });
  }
  const rooms = await connector.rooms.list();
  expect(rooms).toHaveLength(204);
  expect(rooms.at(-1)).toMatchObject({ email: 'r204@corp.example', features: ['video'] });
});
