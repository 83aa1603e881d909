import { taskLine } from '../../tasks/lines.ts';
import { hasData, openDataFolder, ownerOfData } from '../data-folder.ts';
import { show, taskInWords, warn } from '../output.ts';

export async function listTasks(options: {
  data: string;
  me?: string[];
  all?: boolean;
  json?: boolean;
}): Promise<void> {
  if (!hasData(options.data))
    throw new Error(`There is no Radar data in ${options.data}. Read mail in with "radar import PATH".`);
  const radar = await openDataFolder(options.data);
  try {
    const { id, timeZone } = await ownerOfData(radar, options.me);
    const tasks = await radar.space(id).read.tasks.list({ show: options.all ? 'all' : 'open' });
    for (const task of tasks) await show(options.json, taskLine(task, timeZone), (line) => taskInWords(line, timeZone));
    if (tasks.length === 0) warn('No tasks.');
  } finally {
    await radar.close();
  }
}
