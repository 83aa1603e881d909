import { expect, test } from 'vitest';
import { MINUTE } from '../../core/time/instant.ts';
import { approve } from '../../server/actions/approval.ts';
import { storageIn } from '../../server/cli/storage.ts';
import { requestSync } from '../../server/intake/sync.ts';
import { setPaused } from '../../server/policy/apply.ts';
import { book, doer, send } from '../server/actions/gate.ts';
import { emptySite, restoreTo, save } from '../server/backup/site.ts';
import { literalReader } from '../server/connected.ts';
import { ME, openRadar } from '../server/harness.ts';
import { adminOf } from '../server/policy/set.ts';
import { openPostOffice } from './servers.ts';

test('after a restore, neither a mail nor an invitation goes out by SMTP again', async () => {
  const [office, site] = [await openPostOffice(), await emptySite()];
  const storage = storageIn(site.folder);
  const contents = { actions: [send(), book] };
  const h = await openRadar({
    location: site.location,
    storage,
    reader: literalReader,
    specialists: [{ ...doer, run: (task, trigger) => doer.run({ ...task, contents }, trigger) }],
    connect: ({ id }) => office.ada.connect({ storage, me: { ...ME, id }, clock: h.radar.clock }),
  });
  site.now = h.radar.clock;
  async function agree() {
    await h.wait(MINUTE);
    for (const plan of await h.read.plans.unfinished()) await h.write((tx) => approve(tx, plan));
  }
  await h.write(requestSync);
  const file = await save(site);
  await office.ada.receive({ subject: 'Review', text: 'Please arrange the review', date: new Date(h.space.now) });
  await agree();
  expect(office.taken).toHaveLength(2);

  await restoreTo(site, file, { replace: true });
  await setPaused(adminOf(h), false);
  await agree();
  expect([office.taken.length, (await h.task()).progress]).toEqual([2, 'done']);
  expect(JSON.stringify(await h.read.notices.list())).toMatch(/already sent “[^”]*Review”/);
});
