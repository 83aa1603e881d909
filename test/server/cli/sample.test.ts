import { expect, onTestFinished, test } from 'vitest';
import { isFreshSample, sampleConnector } from '../../../connectors/local/sample.ts';
import { DAY, later } from '../../../core/time/instant.ts';
import { approve } from '../../../server/actions/approval.ts';
import { openSample } from '../../../server/cli/sample.ts';
import { storageIn } from '../../../server/cli/storage.ts';
import { localHandlers } from '../../../server/http/routes/local.ts';
import { LAST_READ } from '../../../server/intake/intake.ts';
import { inlineReader } from '../../../server/intake/read-mail.ts';
import { BY_USER } from '../../../server/space.ts';
import { makeReady } from '../../../server/tasks/dispatch.ts';
import { START, scratchFolder } from '../harness.ts';

async function sampleAt(now, zone) {
  // The clock runs, so that a reply comes after the mail that it answers.
  const began = Date.now();
  const radar = await openSample(scratchFolder(), zone, {
    clock: () => later(now, Date.now() - began),
    reader: inlineReader,
  });
  onTestFinished(() => radar.close());
  const [{ id }] = await radar.store.users.all();
  return radar.space(id);
}

test.each([
  ['early on a Monday', '2027-03-08T05:30:00.000Z', 'Europe/London'],
  ['on a Tuesday noon', '2027-06-15T06:15:00.000Z', 'Asia/Kathmandu'],
  ['late on a Wednesday', '2027-10-28T09:50:00.000Z', 'Pacific/Honolulu'],
  ['on the Thursday before the clocks change', '2027-03-11T20:00:00.000Z', 'America/Los_Angeles'],
  ['on a Sunday at the turn of the year', '2028-01-01T22:00:00.000Z', 'Pacific/Auckland'],
])(
  '%s, the sample has a room to book, times to offer, a full morning and a move',
  { timeout: 120_000 },
  async (_, now, zone) => {
    const space = await sampleAt(now, zone);
    const meetings = () => space.read.tasks.list({ show: 'open', type: 'meeting' });
    for (const task of await meetings())
      if (task.state === 'CREATED') await space.write((tx) => makeReady(tx, task, BY_USER));
    await space.radar.runner.settle();

    const found = {};
    for (const { id, originator, sourceId } of await meetings()) {
      expect((await space.read.mail.get(sourceId)).backlog).toBe(false);
      const plan = (await space.read.plans.ofTask(id)).find(({ state }) => state === 'asking');
      found[originator.split(/[.@]/)[0]] =
        plan?.steps[0].action ?? (await space.read.questions.ofTask(id))[0]?.choices[0].label;
    }
    expect(found).toMatchObject({
      wen: { do: 'book', event: { room: 'hearth@tidewell.example' } },
      hugh: { do: 'send', mail: { offered: { length: 3 } } },
      yasmin: expect.stringMatching(/^Shorten it to 45 minutes/),
      teodor: { do: 'move', entry: { subject: 'Budget review' } },
      oskar: { do: 'book' },
      folake: { do: 'book' },
    });
    expect(await space.read.memory.get(LAST_READ)).not.toBeNull();
  },
);

test.each([
  [1, { do: 'book', event: { start: '2027-03-16T14:00:00.000Z' } }],
  [2, { do: 'send', mail: { offered: { length: 3 } } }],
])('suggested reply %i to an offer leads on to %j', { timeout: 120_000 }, async (index, next) => {
  const space = await sampleAt(START, 'UTC');
  const meetings = await space.read.tasks.list({ show: 'open', type: 'meeting' });
  const { id, sourceId } = meetings.find(({ originator }) => originator.startsWith('hugh'));
  const asking = async () => (await space.read.plans.ofTask(id)).find(({ state }) => state === 'asking');
  const offer = await asking();
  await space.write((tx) => approve(tx, offer));
  await space.radar.runner.settle();

  const { awaited } = await localHandlers['GET /sample/replies/:id']({ id: sourceId }, space);
  const body = { from: awaited.people[0].email, text: awaited.suggestions[index] };
  await localHandlers['POST /sample/replies/:id']({ id: awaited.id, body }, space);
  await space.radar.runner.settle();
  expect((await asking()).steps[0].action).toMatchObject(next);
});

test('only someone who got a mail of the user can be played', { timeout: 120_000 }, async () => {
  const space = await sampleAt(START, 'UTC');
  const newest = async (folder) => (await space.read.mail.list({ folder }, { offset: 0, limit: 1 }))[0];
  const reply = ({ id }, from) =>
    localHandlers['POST /sample/replies/:id']({ id, body: { from, text: 'Fine.' } }, space);
  await expect(reply(await newest('inbox'), 'noor@tidewell.example')).rejects.toThrow(/that you sent/);
  await expect(reply(await newest('sent'), 'nobody@else.example')).rejects.toThrow(/no such mail/);
});

test('a sample lasts for its own day and zone', () => {
  const storage = storageIn(scratchFolder());
  expect(isFreshSample(storage, START, 'UTC')).toBe(false);
  sampleConnector(
    storage,
    () => START,
    'UTC',
    async () => {},
  );
  expect(isFreshSample(storage, START, 'UTC')).toBe(true);
  expect(isFreshSample(storage, later(START, DAY), 'UTC')).toBe(false);
  expect(isFreshSample(storage, START, 'Europe/Berlin')).toBe(false);
});
