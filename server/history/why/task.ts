import { isDeepStrictEqual } from 'node:util';
import { doerOf } from '../../../core/agenda.ts';
import type { Explanation, Reason } from '../../../core/api/history.ts';
import { partyOf, type Task, typeInWords } from '../../../core/task.ts';
import { isOpen } from '../../../core/task-states.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import type { UserTables } from '../../store/store.ts';
import { changedFields, type Entry, recordOf } from '../record.ts';
import { asReason, evidenceIn, explainEvent, fromMail, missing } from './event.ts';

/** The fields that can be asked about. Any field of a task's contents can be too. */
const FIELDS = new Map<string, (task: Task, zone: string) => string>([
  ['description', ({ description }) => `It is called “${description}”`],
  ['type', ({ type }) => `Its type is “${typeInWords(type)}”`],
  ['due', ({ due }, zone) => (due ? `It is due ${spokenTime(due, zone)}` : 'It has no due date')],
  ['originator', (task) => `The other party is ${partyOf(task)}`],
  ['pinned', ({ pinned }) => (pinned ? 'It is pinned' : 'It is not pinned')],
  ['level', ({ level = 'normal' }) => `Its priority is ${level}`],
  ['chased', ({ chased }) => (chased ? 'It has been asked for again' : 'It has not been asked for again')],
]);

const valueIn = (task: Task | undefined, field: string): unknown =>
  new Map(Object.entries((FIELDS.has(field) ? task : task?.contents) ?? {})).get(field);

export async function explainField(read: UserTables, task: Task, field: string, zone: string): Promise<Explanation> {
  const record = await recordOf(read, task.id);
  const setter =
    record.findLast((entry) => !isDeepStrictEqual(valueIn(entry.before, field), valueIn(entry.task, field))) ??
    record[0];
  if (!setter || (!FIELDS.has(field) && valueIn(task, field) === undefined)) throw missing();
  const text = FIELDS.get(field)?.(task, zone) ?? `Its details under “${field}”`;
  const step = await asReason(read, setter, zone);
  if (setter.type !== 'task.created' || setter.actor === 'user')
    return { text, because: [...step, ...(setter.mail && !step[0]?.mailId ? [fromMail(setter.mail)] : [])] };
  const isUnset = field === 'due' && !task.due;
  const assumed = field === 'due' || !FIELDS.has(field) ? (setter.task?.assumed ?? []) : [];
  return {
    text,
    because: [
      ...(isUnset ? [{ text: 'Radar found no deadline in the mail.' }] : []),
      ...evidenceIn(setter),
      ...assumed.map((words) => ({ text: `Radar assumed: ${words}` })),
      ...step,
    ],
  };
}

function basisOf({ id, due, originator, sourceId }: Task, basis?: string): Omit<Reason, 'text'> {
  if (basis === undefined) return {};
  if (basis === 'person') return { id: `person:${originator}` };
  // Without a due date, the date that counts is one that the mail names.
  return basis === 'mail' || (basis === 'due' && !due)
    ? { mailId: sourceId ?? undefined }
    : { id: `field:${id}:${basis}` };
}

export async function explainRank(read: UserTables, task: Task): Promise<Explanation> {
  const list = await read.tasks.list({ show: 'active' });
  const place = list.findIndex(({ id }) => id === task.id) + 1;
  if (place === 0)
    return {
      text: 'It is not on your list',
      because: [{ text: isOpen(task.state) ? 'It is snoozed' : 'It is closed', id: `standing:${task.id}` }],
    };
  const because = (task.grounds ?? []).map(({ words, points, basis }) => ({
    text: `${words} (${points < 0 ? '−' : '+'}${Math.abs(points).toFixed(1)} points)`,
    ...basisOf(task, basis),
  }));
  return {
    text: `It is number ${place} of ${list.length} on your list, with ${task.priority.toFixed(1)} points`,
    because: because.length > 0 ? because : [{ text: task.rankedFor ?? 'It has not been ranked yet.' }],
  };
}

const TURNS = { user: 'It is your move', radar: 'Radar is working on it', others: 'It is someone else’s move' };

const wasHeldBack = ({ type, plan }: Entry): boolean =>
  type === 'plan.ended' && Boolean(plan?.specialist) && plan?.state !== 'done' && plan?.state !== 'dropped';

/** Why is it not done, or why is it closed? */
export async function explainStanding(read: UserTables, task: Task, zone: string): Promise<Explanation> {
  const record = await recordOf(read, task.id);
  const lastChange = (field: string): Entry | undefined =>
    record.findLast((entry) => changedFields(entry).includes(field));
  const reasonsIn = async (...entries: (Entry | undefined | null | false | '')[]): Promise<Reason[]> => {
    const distinct = [...new Set(entries)].flatMap((entry) => entry || []);
    return (await Promise.all(distinct.map((entry) => asReason(read, entry, zone)))).flat();
  };
  if (!isOpen(task.state)) return { text: 'It is closed', because: await reasonsIn(lastChange('state')) };

  const questions = await read.questions.ofTask(task.id);
  const lastPlan = record.findLast(({ plan }) => plan?.specialist);
  const because = [
    ...questions.map(({ id, text }) => ({ text: `Radar waits for your answer: ${text}`, id: `question:${id}` })),
    ...(await reasonsIn(
      task.snoozedUntil && lastChange('snoozedUntil'),
      task.state === 'SUSPENDED' && lastChange('state'),
      lastPlan && wasHeldBack(lastPlan) && lastPlan,
      questions.length === 0 && task.state !== 'SUSPENDED' && doerOf(task) !== 'user' && lastChange('progress'),
    )),
  ];
  return {
    text: questions.length > 0 ? TURNS.user : TURNS[doerOf(task)],
    because:
      because.length > 0 ? because : [{ text: 'This is for you to do. Radar watches for signs that it is done.' }],
  };
}

/** Why it became a task, and what else can be asked about it. */
export async function explainTask(read: UserTables, task: Task, zone: string): Promise<Explanation> {
  const [created, ...later] = await recordOf(read, task.id);
  if (!created) throw missing();
  const { id, due, state } = task;
  const also = [
    { text: due ? 'Why this due date?' : 'Why no due date?', id: `field:${id}:due` },
    { text: 'Why this type?', id: `field:${id}:type` },
    { text: 'Why this description?', id: `field:${id}:description` },
    ...(isOpen(state) ? [{ text: 'Why this place on my list?', id: `rank:${id}` }] : []),
    { text: isOpen(state) ? 'Why is it not done yet?' : 'Why is it closed?', id: `standing:${id}` },
  ];
  const { text, because } = await explainEvent(read, created, zone);
  for (const fired of later.filter(({ type }) => type === 'rule.fired'))
    because.push(...(await asReason(read, fired, zone)));
  return { text, because, also };
}
