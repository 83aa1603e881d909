import { expect, test } from 'vitest';
import { PortFailure } from '../../../core/ports/failure.ts';
import { HOUR } from '../../../core/time/instant.ts';
import { alerter } from '../../../server/admin/alerts.ts';
import { tidyUser } from '../../../server/admin/leftovers.ts';
import { requestSync } from '../../../server/intake/sync.ts';
import { ADA, office, UMA, WIM } from '../../specialists/office.ts';
import { openConnected } from '../connected.ts';
import { openRadar } from '../harness.ts';

test('the admin hears once of a mailbox that stays unreadable, again if that alert is lost, and when it is over', async () => {
  let [isDown, isLost] = [true, true];
  const changes = async () => {
    if (isDown) throw new PortFailure('unavailable', 'It is down.');
    return { arrived: [], cursor: '', more: false };
  };
  const h = await openRadar({ connect: () => ({ readMail: { changes } }) });
  const sent = [];
  const check = alerter(h.radar, async (text) => {
    if (isLost) throw new Error('Lost');
    sent.push(text);
  });
  await h.write(requestSync);
  await check();
  await expect(check()).rejects.toThrow('Lost');
  isLost = false;
  await check();
  await check();
  isDown = false;
  await h.wait(HOUR);
  await check();
  expect(sent).toEqual([expect.stringContaining('failing for 1 of 1 users'), 'Radar is working again for everyone.']);
});

test('what Radar left in a mailbox is counted, and removed on request', async () => {
  const o = await office({ settings: { autonomy: { draft: 'auto', send: 'ask', hold: 'auto' } } });
  await o.mail(ADA, 'Prices', 'Could you send me your price list?', { to: [UMA] });
  await o.wait('P6D');
  await o.say('no');
  await o.mail(WIM, 'Lease', 'Can we meet next week about the lease? Please send me some times.');
  expect(await o.say('yes')).toMatchObject({ drafts: [{}], calendar: [{}, {}, {}] });
  const { radar, userId } = await o.space();
  const tidy = (remove) => tidyUser({ radar, actor: 'admin' }, userId, remove);

  expect(await tidy(false)).toEqual({ holds: 3, drafts: 1, categories: 0 });
  await tidy(true);
  expect(await o.wait('PT1M')).toMatchObject({ drafts: [], calendar: [] });
  expect(await tidy(false)).toEqual({ holds: 0, drafts: 0, categories: 0 });
});

test('its categories are taken off the mail', async () => {
  const { h, fromBo, start } = await openConnected({ settings: { autonomy: { label: 'auto' } } });
  const { message } = fromBo('Please call', { subject: 'Hello' });
  await start();
  expect(message.categories).toEqual(['Radar: Request']);
  expect(await tidyUser({ radar: h.radar, actor: 'admin' }, h.space.userId, true)).toMatchObject({ categories: 1 });
  await h.wait(HOUR / 60);
  expect(message.categories).toEqual([]);
});
