import { expect, test } from 'vitest';
import { addTask } from '../../../server/tasks/commands.ts';
import { DATABASES, openRadar } from '../harness.ts';

test.each(DATABASES)('on %s, a task has the replies to its mail even before that mail is read', async (database) => {
  const h = await openRadar({ database });
  const { id } = await h.write((tx) => addTask(tx, { type: 'plan', description: 'Move office' }));
  await h.write((tx) => tx.correspondence.tieMessage(id, '<ours@corp.example>'));
  const reply = await h.receive({ references: ['<ours@corp.example>'] });
  const other = await h.receive({ subject: 'Lunch' });
  expect(await h.read.tasks.inThreadOf(reply.id)).toMatchObject([{ id }]);
  expect(await h.read.tasks.inThreadOf(other.id)).toEqual([]);

  const ours = await h.receive({ messageId: '<ours@corp.example>', folder: 'sent' });
  expect(await h.read.correspondence.of(id)).toMatchObject([{ id: ours.id }, { id: reply.id }]);
});
