import type { Explanation, Reason } from '../../../core/api/history.ts';
import { Refusal } from '../../../core/errors.ts';
import { why } from '../../history/why/why.ts';
import type { UserTables } from '../../store/store.ts';
import { show } from '../output.ts';
import { type OwnerOptions, withOwnerOfData } from '../owner.ts';

const ONE_PAGE = { offset: 0, limit: 1 };

/** Words name the first task that has them, or else the newest mail. */
async function subjectOf(read: UserTables, words: string[]): Promise<string> {
  const search = words.join(' ');
  if (/^[a-z]+:\S+$/.test(search)) return search;
  const task = (await read.tasks.get(search)) ?? (await read.tasks.list({ show: 'all', search }, ONE_PAGE))[0];
  if (task) return `task:${task.id}`;
  const [mail] = await read.mail.list({ search }, ONE_PAGE);
  if (!mail) throw new Refusal('not-found', `No task or mail has the words "${search}".`);
  return `mail:${mail.id}`;
}

const line = ({ text, id }: Reason): string => `  - ${text}${id ? `  (radar why ${id})` : ''}`;

const inWords = ({ text, because, also = [] }: Explanation): string =>
  [text, ...because.map(line), ...(also.length > 0 ? ['You can also ask:', ...also.map(line)] : [])].join('\n');

export const explain = (words: string[], options: OwnerOptions): Promise<void> =>
  withOwnerOfData(options, async (space) =>
    show(options.json, await why(space, await subjectOf(space.read, words)), inWords),
  );
