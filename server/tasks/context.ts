import type { SpecialistContext } from '../../core/specialist.ts';
import type { Task } from '../../core/task.ts';
import type { Space } from '../space.ts';

/** The queries that a specialist may make during one turn. */
export async function contextFor(space: Space, { sourceId }: Task): Promise<SpecialistContext> {
  const { id, settings, ...me } = await space.read.account.get();
  return {
    now: space.now,
    me,
    settings,
    thread: async () => (sourceId ? space.read.mail.thread(sourceId) : []),
    threadTasks: async () => (sourceId ? space.read.tasks.inThreadOf(sourceId) : []),
  };
}
