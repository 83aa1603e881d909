import { expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { ask } from '../../../server/dialog/dialog.ts';
import { questionsPutForward, reviewQueue } from '../../../server/dialog/review.ts';
import { byRadar } from '../../../server/space.ts';
import { createTask } from '../../../server/tasks/manager.ts';
import { askToConfirm } from '../../../server/trust/confirm.ts';
import { DATABASES, openRadar, proposal, START } from '../harness.ts';

test.each(DATABASES)('on %s, the shortlist puts forward just what the whole queue would', async (database) => {
  const h = await openRadar({ database });
  const other = (tx, key, taskId) =>
    ask(tx, { kind: 'fix-contents', key, taskId, text: 'Which?', choices: [{ id: 'a', label: 'A' }] }, byRadar());
  await h.space.write(async (tx) => {
    await other(tx, 'alone', null);
    for (let index = 0; index < 40; index++) {
      const fields = {
        confidence: 0.5 + (index % 7) / 20,
        priority: index % 3,
        due: index % 5 === 0 ? later(START, (index - 12) * DAY) : null,
        dueOptions: index === 21 ? [later(START, DAY)] : undefined,
        snoozedUntil: index % 6 === 0 ? later(START, DAY) : null,
      };
      const task = await createTask(tx, proposal(fields), byRadar());
      if (index !== 13) await askToConfirm(tx, task, byRadar());
      if (index % 10 === 1) await other(tx, index < 20 ? 'attendees' : 'due', task.id);
    }
  });
  for (const confirmationsPerDay of [0, 1, 4, 9, 20, 50]) {
    await h.space.write(({ account, user }) =>
      account.save({ ...user, settings: { ...user.settings, confirmationsPerDay } }),
    );
    expect(await questionsPutForward(h.read, START)).toEqual((await reviewQueue(h.read, START)).forward);
  }
  expect((await h.read.questions.withTasks({ surest: 2, dueAfter: START })).length).toBeLessThan(20);
});
