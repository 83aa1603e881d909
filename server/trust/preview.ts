import type { ThresholdPreview } from '../../core/api/account.ts';
import { DAY, later } from '../../core/time/instant.ts';
import type { Space } from '../space.ts';
import { REMEMBERED_ANSWERS } from './judge.ts';

const VALUES = [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1];

/** What each threshold would have meant for the last 30 days' tasks, at the confidence that they had then. */
export async function previewThresholds({ read, now }: Space): Promise<ThresholdPreview> {
  const since = later(now, -30 * DAY);
  const tasks = (await read.tasks.list({ show: 'all' })).filter(
    ({ created, sourceId, confidence }) => created >= since && sourceId && confidence < 1,
  );
  const kept = new Map((await read.judgements.recent(REMEMBERED_ANSWERS)).map(({ taskId, kept }) => [taskId, kept]));
  return {
    tasks: tasks.length,
    judged: tasks.filter(({ id }) => kept.has(id)).length,
    values: VALUES.map((threshold) => ({
      threshold,
      questions: tasks.filter(({ confidence }) => confidence < threshold).length,
      mistakes: tasks.filter(({ id, confidence }) => confidence >= threshold && kept.get(id) === false).length,
    })),
  };
}
