import type { Transaction } from '../space.ts';
import { STATE } from './session.ts';

/** Drops what rules have noted, and still ask, about tasks and mail that are no longer kept. It gives how many went. */
export async function forgetDeleted(tx: Transaction): Promise<number> {
  const { memory, waiting, ...rest } = await tx.memory.get(STATE);
  const gone = new Set<string>();
  for (const id of [...Object.keys(memory.things), ...Object.values(waiting).map(({ thing }) => thing.id)]) {
    const [, kind, own = ''] = /^(task|mail):(.+)/.exec(id) ?? [];
    if (kind && !(await (kind === 'task' ? tx.tasks : tx.mail).get(own))) gone.add(id);
  }
  if (gone.size === 0) return 0;
  for (const { id, key } of await tx.questions.ofTask(null))
    if (gone.has(waiting[key]?.thing.id ?? '')) await tx.questions.remove(id);
  await tx.memory.set(STATE, {
    ...rest,
    memory: { ...memory, things: Object.fromEntries(Object.entries(memory.things).filter(([id]) => !gone.has(id))) },
    waiting: Object.fromEntries(Object.entries(waiting).filter(([, { thing }]) => !gone.has(thing.id))),
  });
  return gone.size;
}
