import { taskLine } from '../../tasks/lines.ts';
import { show, taskInWords, warn } from '../output.ts';
import { type OwnerOptions, withOwnerOfData } from '../owner.ts';

export const listTasks = (options: OwnerOptions & { all?: boolean }): Promise<void> =>
  withOwnerOfData(options, async ({ read }) => {
    const { timeZone } = await read.account.get();
    const tasks = await read.tasks.list({ show: options.all ? 'all' : 'open' });
    for (const task of tasks) await show(options.json, taskLine(task, timeZone), (line) => taskInWords(line, timeZone));
    if (tasks.length === 0) warn('No tasks.');
  });
