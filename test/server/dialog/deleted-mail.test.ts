import { expect, test } from 'vitest';
import { HOUR } from '../../../core/time/instant.ts';
import { openConnected } from '../connected.ts';
import { asker } from './asker.ts';

async function received(options) {
  const connected = await openConnected(options);
  const { h, ada, start, poll, fromBo } = connected;
  const mail = fromBo('Please call');
  await start();
  return {
    h,
    async moveTo(...folders) {
      for (const folder of folders) {
        ada.move(mail, folder);
        await poll();
      }
      await h.wait(HOUR);
      return { task: await h.task(), questions: await h.read.questions.list() };
    },
  };
}

const UNSURE = { settings: { threshold: 'always' } };
const RETIRED = { task: { retired: true, progress: 'Retired, as its mail was deleted' }, questions: [] };

test('an unconfirmed task retires with its mail, unless the mail is filed or soon restored', async () => {
  const { moveTo } = await received(UNSURE);
  const asked = { task: { state: 'CREATED' }, questions: [{ kind: 'confirm-task' }] };
  expect(await moveTo('archive')).toMatchObject(asked);
  expect(await moveTo('deleteditems', 'inbox')).toMatchObject(asked);
  expect(await moveTo('deleteditems')).toMatchObject(RETIRED);
});

test('a confirmed task outlives its mail, unless it is still asking about it', async () => {
  const quiet = await received({ specialists: [asker] });
  expect(await quiet.moveTo('deleteditems')).toMatchObject({ task: { state: 'RUNNING' } });

  const effects = [{ kind: 'ask', key: 'when', text: 'When?', choices: [{ id: 'now', label: 'Now' }] }];
  const asking = await received({ specialists: [{ ...asker, run: async () => ({ effects }) }] });
  expect(await asking.moveTo('deleteditems')).toMatchObject(RETIRED);
});
