import type { LinkedResource, Message, TodoTask, TodoTaskList } from '@microsoft/microsoft-graph-types';
import type { TodoItem } from '../../core/action.ts';
import type { TodoPort } from '../../core/ports/connector.ts';
import { inZone } from '../../core/time/local-time.ts';
import { type Graph, type Page, path } from './client.ts';
import { orExpired, orMissing } from './failures.ts';
import { nameOfZone } from './times.ts';

const NAME = 'Radar';
const LONGEST_TITLE = 255;

/** How far a list has been read, and the task that each item stands for. It is null for one that the user added. */
interface Index {
  listId?: string;
  link?: string;
  owners: Record<string, string | null>;
}

type Changed = TodoTask & { id: string; '@removed'?: object };

/** By list. Items cannot be searched by their link, and this spares each write a reading of the whole list. */
const indexes = new Map<string, Index>();

function fieldsOf({ title, due, zone }: TodoItem): TodoTask {
  // To Do keeps only the day, which it takes in the zone that is sent.
  const day = due && inZone(due, zone).toPlainDate().toString();
  return {
    title: [...title].slice(0, LONGEST_TITLE).join(''),
    dueDateTime: day ? { dateTime: `${day}T00:00:00`, timeZone: nameOfZone(zone) ?? 'UTC' } : null,
  };
}

export function todo(graph: Graph): TodoPort {
  const findList = async (): Promise<string | undefined> =>
    (await graph.all<TodoTaskList>('~/todo/lists')).find(({ displayName }) => displayName === NAME)?.id;

  async function ownerOf(listId: string, { id, linkedResources }: Changed): Promise<string | null> {
    const address = path`~/todo/lists/${listId}/tasks/${id}/linkedResources`;
    const links = linkedResources ?? (await graph.all<LinkedResource>(address).catch(orMissing));
    return links?.find(({ applicationName }) => applicationName === NAME)?.externalId ?? null;
  }

  /** Brings the index up to date, and gives the items that changed. */
  async function follow(listId: string, index: Index): Promise<Changed[]> {
    const changed: Changed[] = [];
    for (let more = true; more; ) {
      const page = index.link ? await graph.get<Page<Changed>>(index.link, 100).catch(orExpired) : null;
      if (!page) index.owners = {};
      const read = page ?? (await graph.get<Page<Changed>>(path`~/todo/lists/${listId}/tasks/delta`, 100));
      for (const item of read.value) {
        if (item['@removed']) delete index.owners[item.id];
        else if (!(item.id in index.owners)) index.owners[item.id] = await ownerOf(listId, item);
      }
      changed.push(...read.value);
      index.link = read['@odata.nextLink'] ?? read['@odata.deltaLink'];
      more = '@odata.nextLink' in read;
    }
    return changed;
  }

  async function linkFor({ taskId, mailSource }: TodoItem): Promise<LinkedResource> {
    const mail =
      mailSource && graph.may('readMail')
        ? await graph.get<Message>(path`~/messages/${mailSource}?$select=webLink`).catch(orMissing)
        : null;
    const link = { applicationName: NAME, externalId: taskId, displayName: NAME };
    return mail?.webLink ? { ...link, displayName: 'Open the mail', webUrl: mail.webLink } : link;
  }

  return {
    async put(item) {
      const listId = (await findList()) ?? (await graph.post<{ id: string }>('~/todo/lists', { displayName: NAME })).id;
      const index = indexes.get(listId) ?? { owners: {} };
      indexes.set(listId, index);
      await follow(listId, index);

      const tasks = path`~/todo/lists/${listId}/tasks`;
      const fields: TodoTask = { ...fieldsOf(item), status: item.done ? 'completed' : 'notStarted' };
      const known = Object.keys(index.owners).find((id) => index.owners[id] === item.taskId);
      if (known && (await graph.patch(tasks + path`/${known}`, fields).catch(orMissing)) !== null) return known;
      if (known) delete index.owners[known];
      const { id } = await graph.post<{ id: string }>(tasks, { ...fields, linkedResources: [await linkFor(item)] });
      index.owners[id] = item.taskId;
      return id;
    },

    async changes(cursor) {
      const listId = await findList();
      const before: Index | undefined = cursor ? JSON.parse(cursor) : undefined;
      const index = before && before.listId === listId ? before : { listId, owners: {} };
      const done = new Map<string, boolean>();
      for (const { id, status } of listId ? await follow(listId, index) : []) {
        const taskId = index.owners[id];
        if (taskId && status) done.set(taskId, status === 'completed');
      }
      return { items: [...done].map(([taskId, done]) => ({ taskId, done })), cursor: JSON.stringify(index) };
    },
  };
}
