import { expect, test } from 'vitest';
import { DAY, HOUR, later, MINUTE } from '../../../core/time/instant.ts';
import { carryOn, submit } from '../../../server/actions/gate.ts';
import { LAST_READ } from '../../../server/intake/intake.ts';
import { byRadar } from '../../../server/space.ts';
import { gate, send } from '../actions/gate.ts';
import { openRadar, START } from '../harness.ts';

test('after the clock is set back, what was about to run still is, and a date stays a date', async () => {
  const h = await openRadar();
  const before = later(START, DAY);
  const timers = { due: before, soon: later(before, 10 * MINUTE), dated: later(before, HOUR) };
  await h.write(async (tx) => {
    await tx.memory.set(LAST_READ, before);
    for (const [text, runAt] of Object.entries(timers))
      await tx.work.add({ job: { kind: 'rule-reminder', text, taskId: null }, runAt });
  });
  await h.radar.resume();
  const toldAfter = async (time) => {
    await h.wait(time);
    return (await h.read.notices.list()).length;
  };
  expect([await toldAfter(0), await toldAfter(MINUTE), await toldAfter(9 * MINUTE)]).toEqual([0, 1, 2]);
  expect([await toldAfter(DAY), await toldAfter(HOUR)]).toEqual([2, 3]);
});

test('a retry keeps its pause, however long', async () => {
  const { h, mail } = await gate({ autonomy: 'auto' });
  const before = later(START, DAY);
  await h.write(async (tx) => {
    await tx.memory.set(LAST_READ, before);
    await submit(tx, { taskId: null, specialist: null, key: 'k', actions: [send()] }, byRadar());
    for (const plan of await tx.plans.unfinished()) await carryOn(tx, plan, later(before, 4 * HOUR));
  });
  await h.radar.resume();
  await h.wait(0);
  await h.wait(3 * HOUR);
  expect(mail()).toEqual([]);
  await h.wait(HOUR);
  expect(mail()).toEqual(['sent: Please come.']);
});
