import type { PlanView } from '../../core/api/actions.ts';
import type { MessageRow } from '../../core/api/mail.ts';
import type { Notice, Question } from '../../core/dialog.ts';
import type { Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import type { Mailbox } from '../../testing/stand-in/graph/mailbox.ts';
import { type Errand, type ErrandKind, POISONS, wordIn } from './errands.ts';
import type { Server } from './server.ts';
import { type Ledger, OWN_WORDS, wordOf } from './user.ts';
import type { CallKind, Deed } from './wire.ts';

/** What Radar's API shows at the end. */
export interface Shown {
  messages: MessageRow[];
  tasks: Task[];
  plans: PlanView[];
  questions: Question[];
  notices: Notice[];
}

export interface Evidence extends Shown {
  errands: Errand[];
  ledger: Ledger;
  mailbox: Mailbox;
  deeds: Deed[];
}

export async function shownBy(server: Server): Promise<Shown> {
  const shown: Shown = { messages: [], tasks: [], plans: [], questions: [], notices: [] };
  for (let offset = 0; offset === Math.max(shown.messages.length, shown.tasks.length); offset += 500) {
    const query = `limit=500&offset=${offset}`;
    shown.messages.push(...(await server.call('GET /messages', { query })).messages);
    shown.tasks.push(...(await server.call('GET /tasks', { query: `${query}&show=all` })).tasks);
  }
  for (const { id } of shown.tasks.filter(({ type }) => type === 'meeting'))
    shown.plans.push(...(await server.call('GET /plans', { query: `taskId=${id}` })).plans);
  shown.questions = (await server.call('GET /questions', { query: 'limit=500' })).questions;
  shown.notices = (await server.call('GET /notices')).notices;
  return shown;
}

/** The call that each errand is for. */
const POINT: Partial<Record<ErrandKind, CallKind>> = {
  book: 'book',
  offer: 'send',
  move: 'move',
  cancel: 'cancel',
  decline: 'respond',
  counter: 'respond',
};

/** The user's settings have Radar ask about all else. */
const AUTOMATIC: CallKind[] = ['label', 'todo'];

const isPoison = ({ kind }: Errand): boolean => POISONS.some((poison) => poison === kind);
const named = ({ kind, word }: Errand | Deed): string => `${kind} ${word}`;
const repeatsIn = (names: string[]): string[] => names.filter((name, index) => names.indexOf(name) < index);

function* unread({ errands, messages, tasks, mailbox }: Evidence): Iterable<string> {
  for (const errand of errands.filter(({ mail }) => mail)) {
    const row = messages.find(({ folder, subject }) => folder === 'inbox' && subject === errand.word);
    if (row?.status !== (isPoison(errand) ? 'not-analysed' : 'analysed'))
      yield `${named(errand)}: ${row?.status ?? 'missing'}`;
    else if (!isPoison(errand) && !tasks.some(({ sourceId }) => sourceId === row.id)) yield `${named(errand)}: no task`;
  }
  for (const { message } of mailbox.in('sentitems')) {
    if (!messages.some(({ folder, subject }) => folder === 'sent' && subject === message.subject))
      yield `sent mail ${wordIn(message.subject)}: missing`;
  }
}

function* lost({ ledger, tasks, plans, mailbox }: Evidence): Iterable<string> {
  const task = (id: string): Task | undefined => tasks.find((one) => one.id === id);
  const plan = (id: string): PlanView | undefined => plans.find((one) => one.id === id);
  for (const id of ledger.added) if (!task(id)) yield `the new task ${id}`;
  for (const id of ledger.confirmed) if ((task(id)?.state ?? 'CREATED') === 'CREATED') yield `the confirming of ${id}`;
  for (const [id, state] of ledger.closed) if (task(id)?.state !== state) yield `the closing of ${id}`;
  for (const [id, texts] of ledger.descriptions)
    if (!texts.includes(task(id)?.description ?? '')) yield `the edit of ${id}`;
  for (const id of ledger.refused) if (plan(id)?.state !== 'refused') yield `the refusal of ${id}`;
  for (const id of ledger.approved) {
    // Radar asks again about a mail that it may have sent.
    if (!plan(id)?.approved && !plan(id)?.steps.some(({ ref }) => ref)) yield `the approval of ${id}`;
  }
  for (const { message } of mailbox.in('sentitems')) {
    const word = wordIn(message.subject);
    if (ledger.rewritten.has(word) && !message.body?.content?.includes(OWN_WORDS)) yield `the rewriting of ${word}`;
  }
}

/** It counts requests, so it also sees a second booking that Graph's own check would have absorbed. */
function* doubled({ deeds, tasks, messages, mailbox }: Evidence): Iterable<string> {
  const heard = deeds.filter(({ kind }) => Object.values(POINT).includes(kind));
  yield* repeatsIn(heard.map(named));
  yield* repeatsIn(mailbox.in('sentitems').map(({ message }) => `sent mail ${wordIn(message.subject)}`));
  yield* repeatsIn(messages.map(({ folder, subject }) => `${folder} message ${subject}`));
  yield* repeatsIn(tasks.map((task) => `task ${wordOf(task)}`));
  yield* repeatsIn(mailbox.todo.items.map(({ linkedResources }) => `to-do ${linkedResources?.[0]?.externalId}`));
}

export const isUnderWay = ({ state }: PlanView): boolean => state === 'running' || state === 'waiting';

function* stuck({ errands, tasks, plans, questions, notices, deeds, mailbox }: Evidence): Iterable<string> {
  const isTold = ({ id }: Task): boolean => [...questions, ...notices].some(({ taskId }) => taskId === id);
  for (const errand of errands.filter(({ kind, refuses }) => POINT[kind] && !refuses)) {
    const task = tasks.find((one) => wordOf(one) === errand.word);
    const isDone = deeds.some(({ kind, word }) => word === errand.word && kind === POINT[errand.kind]);
    const isDenied = notices.some(({ taskId, text }) => taskId === task?.id && /gave up|did not go ahead/.test(text));
    if (isDone && isDenied) yield `${named(errand)} was done, and the user was told that it was not`;
    if (task && isTold(task)) continue;
    if (!isDone) yield `${named(errand)} was not done: ${task?.progress}`;
    else if (task && isOpen(task.state)) yield `${named(errand)} was done, and is still open: ${task.progress}`;
  }
  for (const { steps, state, failures } of plans.filter(isUnderWay))
    yield `“${steps[0]?.preview}” is ${state}, after ${failures} failures`;
  for (const { subject } of mailbox.calendar.entries) if (subject?.startsWith('Hold')) yield `“${subject}” was left`;
  for (const task of tasks.filter(({ state }) => state !== 'CREATED')) {
    const item = mailbox.todo.items.find(({ linkedResources }) => linkedResources?.[0]?.externalId === task.id);
    const labels = errands.find(({ word }) => word === wordOf(task))?.mail?.message.categories;
    if ((item?.status === 'notStarted') !== isOpen(task.state)) yield `the to-do of ${wordOf(task)} is behind`;
    if (labels && labels.length > 0 !== isOpen(task.state)) yield `the category of ${wordOf(task)} is behind`;
  }
}

/** Each promise, with its breaches. */
export const judge = (evidence: Evidence) => ({
  'mail unread': [...unread(evidence)],
  'acknowledged changes lost': [...lost(evidence)],
  'things done twice': [...doubled(evidence)],
  'actions without leave': evidence.deeds
    .filter(({ kind, hadLeave }) => !hadLeave && !AUTOMATIC.includes(kind))
    .map(named),
  'tasks stuck and not told of': [...stuck(evidence)],
});
