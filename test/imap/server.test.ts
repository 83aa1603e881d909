import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../core/time/instant.ts';
import { approve } from '../../server/actions/approval.ts';
import { storageIn } from '../../server/cli/storage.ts';
import { ImapMailboxes } from '../../server/imap/mailboxes.ts';
import { watchMailboxes } from '../../server/imap/watches.ts';
import { requestSync } from '../../server/intake/sync.ts';
import { noteMailCame } from '../../server/intake/wake.ts';
import { gate, send } from '../server/actions/gate.ts';
import { DATABASES, emptyLocation, openRadar } from '../server/harness.ts';
import { openPostOffice, relayTo, scratchFolder } from './servers.ts';

test('a mail whose fate is unknown goes again when the user says so, and only then', async () => {
  const office = await openPostOffice();
  const relay = await relayTo(office.port);
  office.ada.account.smtp.port = relay.port;
  office.onMail = relay.cut;
  const { writeMail } = office.ada.connect();
  const g = await gate({ autonomy: 'auto', adapt: (all) => ({ ...all, writeMail }) });
  await g.want([send()]);
  await g.h.wait(12 * MINUTE);
  expect(office.taken).toHaveLength(1);
  office.onMail = () => {};
  const plan = await g.plan();
  await g.h.write((tx) => approve(tx, plan));
  expect([office.taken.length, await g.ending()]).toEqual([2, 'done']);
});

test('after a refused login, news from a connection that is still open causes no other', async () => {
  const { ada } = await openPostOffice();
  let logins = 0;
  async function account() {
    logins += 1;
    return { ...ada.account, imap: { ...ada.account.imap, password: 'changed' } };
  }
  const h = await openRadar({ connect: () => ada.connect({ account }) });
  await h.write(requestSync);
  await h.write(noteMailCame);
  expect(logins).toBe(1);
  await h.wait(10 * MINUTE);
  expect(logins).toBe(2);
});

test.each(DATABASES.slice(1))('on %s, one server watches a mailbox for all', async (database) => {
  const { ada } = await openPostOffice();
  const relay = await relayTo(ada.account.imap.port);
  const [location, storage] = [await emptyLocation(database), storageIn(scratchFolder())];
  const servers = [await openRadar({ location }), await openRadar({ location })];
  const account = { ...ada.account, imap: { ...ada.account.imap, port: relay.port } };
  await new ImapMailboxes(servers[0].radar, storage).connect(servers[0].space.userId, account);
  const watch = ({ radar }) => watchMailboxes(radar, new ImapMailboxes(radar, storage));
  onTestFinished(watch(servers[0]));
  await expect.poll(() => relay.sockets.size, { timeout: 20_000 }).toBe(1);
  onTestFinished(watch(servers[1]));
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(relay.sockets.size).toBe(1);
});
