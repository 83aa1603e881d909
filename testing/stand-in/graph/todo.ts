import type { TodoTask, TodoTaskList } from '@microsoft/microsoft-graph-types';
import { instantAt, written } from './clock-times.ts';
import { removal } from './delta.ts';
import type { Mailbox } from './mailbox.ts';
import { type Call, found, GraphError, newId, page, route } from './route.ts';

export type Item = TodoTask & { id: string };

/** A mailbox's To Do lists, and what the user does to them on a phone. */
export class Todo {
  readonly lists: TodoTaskList[] = [{ id: 'default', displayName: 'Tasks', wellknownListName: 'defaultList' }];
  readonly records = new Map<string, { item: Item; listId: string; changed: number; removed?: boolean }>();

  constructor(private readonly mailbox: Mailbox) {}

  get items(): Item[] {
    return [...this.records.values()].flatMap(({ item, removed }) => (removed ? [] : item));
  }

  add(listId: string, fields: TodoTask): Item {
    const item: Item = { id: newId(), status: 'notStarted' };
    this.records.set(item.id, { item, listId, changed: 0 });
    return this.edit(item, fields);
  }

  edit(item: Item, fields: TodoTask): Item {
    const due = fields.dueDateTime;
    // The time of day is cut off in the zone that was sent, and what is left is read back in UTC.
    const midnight = due && written(instantAt({ ...due, dateTime: `${due.dateTime?.slice(0, 10)}T00:00:00` }));
    found(this.records.get(item.id)).changed = ++this.mailbox.changeNumber;
    return Object.assign(item, fields, midnight && { dueDateTime: midnight });
  }

  tick(item: Item, done = true): void {
    this.edit(item, { status: done ? 'completed' : 'notStarted' });
  }

  remove(item: Item): void {
    found(this.records.get(this.edit(item, {}).id)).removed = true;
  }
}

const listId = ({ mailbox, params }: Call): string => found(mailbox.todo.lists.find(({ id }) => id === params[0])?.id);

const named = ({ mailbox, params }: Call): Item => found(mailbox.todo.items.find(({ id }) => id === params[1]));

function checked(task: TodoTask): TodoTask {
  if ((task.title?.length ?? 0) > 255) throw new GraphError(400, 'invalidRequest');
  return task;
}

const TASK = { takes: 'todoTask', gives: 'todoTask' };

export const todoRoutes = [
  route('GET ~/todo/lists', 'todo', { gives: 'todoTaskList' }, (call) => page(call, call.mailbox.todo.lists)),
  route<TodoTaskList>(
    'POST ~/todo/lists',
    'todo',
    { takes: 'todoTaskList', gives: 'todoTaskList', status: 201 },
    (call) => {
      const list: TodoTaskList = { ...call.body, id: newId(), wellknownListName: 'none' };
      call.mailbox.todo.lists.push(list);
      return list;
    },
  ),
  route('GET ~/todo/lists/*/tasks/delta', 'todo', { gives: 'todoTask' }, (call) =>
    call.graph.deltas.answer(call, (after) =>
      [...call.mailbox.todo.records.values()]
        .filter(
          (record) => record.listId === listId(call) && record.changed > after && !(record.removed && after === 0),
        )
        .map(({ item, removed }) => (removed ? removal(item.id) : { ...item, linkedResources: undefined })),
    ),
  ),
  route('GET ~/todo/lists/*/tasks/*/linkedResources', 'todo', { gives: 'linkedResource' }, (call) =>
    page(call, named(call).linkedResources ?? []),
  ),
  route<TodoTask>('POST ~/todo/lists/*/tasks', 'todo', { ...TASK, status: 201 }, (call) =>
    call.mailbox.todo.add(listId(call), checked(call.body)),
  ),
  route<TodoTask>('PATCH ~/todo/lists/*/tasks/*', 'todo', TASK, (call) =>
    call.mailbox.todo.edit(named(call), checked(call.body)),
  ),
];
